"""Leaving annotators out of gold and agreement, which deletes nothing."""

from __future__ import annotations

import sqlalchemy as sa

from ..errors import WordpathError
from .schema import annotators


def left_out_names(connection: sa.Connection) -> frozenset[str]:
    query = sa.select(annotators.c.name).where(annotators.c.left_out_of_gold)
    return frozenset(connection.scalars(query))


def set_left_out(connection: sa.Connection, name: str, left_out: bool) -> None:
    change = annotators.update().where(annotators.c.name == name).values(left_out_of_gold=left_out)
    if not connection.execute(change).rowcount:
        raise WordpathError(f'Nobody called "{name}" has labelled here. Check the spelling.')


def ensure_annotator(connection: sa.Connection, name: str, *, is_model: bool) -> int:
    """The annotator's key, after adding them if they are new."""
    query = sa.select(annotators.c.key).where(annotators.c.name == name)
    if connection.scalar(query) is None:
        values = {"name": name, "is_model": is_model, "left_out_of_gold": False}
        connection.execute(annotators.insert().values(values))
    key: int = connection.execute(query).scalar_one()
    return key

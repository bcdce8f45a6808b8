"""Who may come in: annotators' personal links, and the organiser's sign-ins.

A visitor holds one random secret, of which only a hash is stored. The password is not stored.
"""

from __future__ import annotations

import hashlib
import hmac
import secrets
import threading
import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache

import sqlalchemy as sa

from ..errors import WordpathError
from .adjudications import ADJUDICATOR
from .annotators import annotator_name as annotator_name
from .annotators import ensure_annotator, is_stored, stored_spellings
from .database import Database
from .items import StoredItem
from .schema import access_links, annotators, opened_collections, organiser_sign_ins
from .settings import Settings

SIGN_IN_LASTS = timedelta(days=30)
_SECONDS_A_GUESS = 1.0
# One guess at a time, or many connections would wait out their pauses side by side.
_GUESSING = threading.Lock()


@dataclass(frozen=True)
class Visitor:
    is_organiser: bool
    name: str | None
    """Whom their labels are saved under. An organiser has none until they give one."""


@dataclass(frozen=True)
class Link:
    annotator: str
    made: datetime
    revoked: datetime | None


class Access:
    """Where `password` is asked for, it is the organiser's; an empty one lets no organiser in."""

    def __init__(self, database: Database, uuid: str) -> None:
        self._database, self._uuid = database, uuid

    def annotator(self, typed: str) -> str:
        """Whom a typed name means. A new name is stored at once, so its first spelling stays."""
        name = annotator_name(typed, "Your name")
        with self._database.read() as connection:
            if is_stored(connection, spelt := stored_spellings(connection, [name])[name]):
                return spelt
        with self._database.write() as connection:
            spelt = stored_spellings(connection, [name])[name]
            ensure_annotator(connection, spelt, is_model=False)
        return spelt

    def visitor(self, secret: str, password: str) -> Visitor | None:
        """Who holds this secret, if it is still good."""
        by_link = (
            sa.select(annotators.c.name)
            .join_from(access_links, annotators)
            .where(access_links.c.secret_hash == _hash(secret), access_links.c.revoked.is_(None))
        )
        # A look-up's time can tell of the hash at most, which says nothing of a random secret.
        with self._database.read() as connection:
            if (name := connection.scalar(by_link)) is not None:
                return Visitor(is_organiser=False, name=name)
            if not password:
                return None
            row = connection.execute(
                organiser_sign_ins.select().where(
                    organiser_sign_ins.c.secret_hash == self._sealed(secret, password),
                    organiser_sign_ins.c.expires > datetime.now(UTC),
                )
            ).first()
        return None if row is None else Visitor(is_organiser=True, name=row.annotator)

    def sign_in(self, typed: str, password: str) -> str:
        """A new secret for the organiser, which is good for as long as the password stays."""
        with _GUESSING:
            if not (password and hmac.compare_digest(_hash(typed), _hash(password))):
                time.sleep(_SECONDS_A_GUESS)
                raise WordpathError("That is not the organiser's password. Try again.")
        secret, now = secrets.token_urlsafe(24), datetime.now(UTC)
        row = {"secret_hash": self._sealed(secret, password), "expires": now + SIGN_IN_LASTS}
        with self._database.write() as connection:
            expired = organiser_sign_ins.c.expires < now
            connection.execute(organiser_sign_ins.delete().where(expired))
            connection.execute(organiser_sign_ins.insert().values(row))
        return secret

    def sign_out(self, secret: str, password: str) -> None:
        """End an organiser's sign-in. A link stays good until it is revoked."""
        theirs = organiser_sign_ins.c.secret_hash == self._sealed(secret, password)
        with self._database.write() as connection:
            connection.execute(organiser_sign_ins.delete().where(theirs))

    def name_organiser(self, secret: str, password: str, name: str | None) -> None:
        theirs = organiser_sign_ins.c.secret_hash == self._sealed(secret, password)
        with self._database.write() as connection:
            connection.execute(organiser_sign_ins.update().where(theirs).values(annotator=name))

    def make_link(self, name: str) -> str:
        """The secret of a new link, which takes the place of any that the annotator had."""
        name = annotator_name(name, "The annotator's name")
        if name == ADJUDICATOR:
            raise WordpathError(
                f'"{name}" is the name under which your own decisions on gold are stored. '
                "Give the annotator another."
            )
        secret, now = secrets.token_urlsafe(24), datetime.now(UTC)
        with self._database.write() as connection:
            key = ensure_annotator(connection, name, is_model=False)
            connection.execute(access_links.delete().where(_link_of(name)))
            row = {"secret_hash": _hash(secret), "annotator_key": key, "time": now}
            connection.execute(access_links.insert().values(row))
        return secret

    def revoke(self, name: str) -> None:
        """The annotator's labels stay, and a new link lets them go on."""
        revoking = access_links.update().where(_link_of(name), access_links.c.revoked.is_(None))
        with self._database.write() as connection:
            connection.execute(revoking.values(revoked=datetime.now(UTC)))

    def links(self) -> list[Link]:
        query = sa.select(annotators.c.name, access_links.c.time, access_links.c.revoked)
        with self._database.read() as connection:
            rows = connection.execute(query.join_from(access_links, annotators))
            return sorted((Link(*row) for row in rows), key=lambda link: link.annotator.casefold())

    def may_see(self, stored: StoredItem) -> bool:
        """Whether the campaign lets annotators at this item today."""
        named = Settings(self._database).campaign(stored.item.kind).collection
        return named in (None, stored.collection)

    def may_label(self, annotator: str, stored: StoredItem) -> bool:
        """A label can wait in a browser for days, while the campaign moves on. It still counts."""
        if self.may_see(stored):
            return True
        with self._database.read() as connection:
            return _has_opened(connection, annotator, stored.item.kind, stored.collection)

    def note_opened(self, annotator: str, kind: str, collection: str) -> None:
        """Record, before they are sent any, that an annotator is given a collection's items."""
        with self._database.read() as connection:
            if _has_opened(connection, annotator, kind, collection):
                return
        # The editor asks again, and should say meanwhile that it is waiting.
        with self._database.write(patience=2) as connection:
            if not _has_opened(connection, annotator, kind, collection):
                row = {"annotator": annotator, "kind": kind, "collection": collection}
                connection.execute(opened_collections.insert().values(row))

    def _sealed(self, secret: str, password: str) -> str:
        return hmac.new(_stretched(password, self._uuid), _bytes(secret), "sha256").hexdigest()


def _has_opened(connection: sa.Connection, annotator: str, kind: str, collection: str) -> bool:
    query = opened_collections.select().filter_by(
        annotator=annotator, kind=kind, collection=collection
    )
    return connection.execute(query).first() is not None


def _link_of(name: str) -> sa.ColumnElement[bool]:
    key = sa.select(annotators.c.key).where(annotators.c.name == name)
    return access_links.c.annotator_key == key.scalar_subquery()


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def _hash(secret: str) -> str:
    return hashlib.sha256(_bytes(secret)).hexdigest()


@lru_cache(maxsize=4)
def _stretched(password: str, salt: str) -> bytes:
    """Slow, so that a stolen cookie and a backup together do not give the password away."""
    return hashlib.scrypt(_bytes(password), salt=_bytes(salt), n=2**14, r=8, p=1)

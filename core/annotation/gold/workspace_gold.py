"""A workspace's gold, and the organiser's own decisions on it."""

from __future__ import annotations

import uuid

from ...errors import WordpathError
from ...records import Kind, Label, Record
from ...records.label import ADJUDICATOR, Adjudication
from ...workspace import Workspace
from ...workspace.corpus.adjudications import store_adjudication
from ...workspace.corpus.label_revisions import checked_label
from .rules import deciding_origin, gold_records


def read_gold(
    workspace: Workspace, kind: Kind | None = None, collection: str | None = None
) -> list[Record]:
    """The items that have gold, each with that one label. The sample counts only if it is named."""
    return gold_records(workspace.labels.current(kind, collection))


def count_gold(
    workspace: Workspace,
    kind: Kind | None = None,
    collection: str | None = None,
    campaign: str | None = None,
) -> int:
    """The length of `read_gold`, without reading it, or of what one campaign's labels give."""
    votes, decisions = workspace.labels.outcomes(kind, collection, campaign)
    has_gold = {key: deciding_origin(cast) is not None for key, cast in votes.items()}
    has_gold |= {key: outcome == "answer" for key, outcome in decisions.items()}
    return sum(has_gold.values())


def adjudicate(workspace: Workspace, item_key: int, answer: Label) -> None:
    """Make a copy of an answer the item's gold. With the outcome "none", it has no gold."""
    if answer.outcome == "skip":
        raise WordpathError("A skip is no answer, so it cannot be gold. Choose an answer.")
    # An answer from a review comes without the candidates that training ranks it against.
    shown = (one.shown for one in workspace.labels.history(item_key) if one.id == answer.id)
    decision = Adjudication(
        id=uuid.uuid4().hex,
        annotator=ADJUDICATOR,
        outcome=answer.outcome,
        path=answer.path,
        keep=answer.keep,
        text=answer.text,
        shown=next(shown, answer.shown),
        dropped=answer.dropped,
    )
    label = checked_label(workspace.items.get(item_key).item, decision)
    with workspace.database.write() as connection:
        store_adjudication(connection, item_key, label, imported=False)

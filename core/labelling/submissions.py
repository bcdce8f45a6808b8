"""Turning what a browser sent into checked, stored labels."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..errors import WordpathError
from ..formats import Label
from ..workspace import DatabaseError, Workspace
from .task import Answer, Json, material_for, task_for

_LARGEST_KEY = 2**31 - 1
_LONGEST_SECONDS = 7 * 24 * 3600
_LONGEST_COMMENT = 2000
# Shorter than the editor's pause before it sends again, so that it learns of a lock.
_PATIENCE_SECONDS = 1.0


@dataclass
class Receipt:
    """What became of some submissions. One that it does not name must be sent again."""

    stored: list[str] = field(default_factory=list)
    """Ids of labels that are in the database, since now or since earlier."""
    refused: dict[str, str] = field(default_factory=dict)
    """Why each of the labels with these ids will never be stored."""
    trouble: str | None = None
    """Why the database could not take the rest."""


def store_submissions(
    workspace: Workspace, annotator: str, submissions: Iterable[Json], *, confined: bool = False
) -> Receipt:
    """Store labels of any task in the order given, as `annotator`'s whatever they say.

    A failure of the database ends the run, so that no revision overtakes the label it revises.
    One who is `confined` may label only what a campaign has given them.
    """
    receipt = Receipt()
    for submission in submissions:
        try:
            if not receipt.stored:
                workspace.queue.assignments.check_writable(_PATIENCE_SECONDS)
            workspace.labels.add(*_checked(workspace, annotator, submission, confined))
        except DatabaseError as error:
            receipt.trouble = str(error)
            break
        except WordpathError as error:
            receipt.refused[submission["id"]] = str(error)
        else:
            receipt.stored.append(submission["id"])
    return receipt


def _checked(
    workspace: Workspace, annotator: str, submission: Json, confined: bool
) -> tuple[int, Label]:
    key, seconds = submission.get("item"), submission.get("seconds")
    if type(key) is not int or not 0 <= key <= _LARGEST_KEY:
        raise WordpathError("The label names no item. Reload the page and label it again.")
    if not isinstance(seconds, int | float) or not 0 <= seconds <= _LONGEST_SECONDS:
        raise WordpathError("The label's time is not a duration. Label the item again.")
    stored = workspace.items.get(key)
    if confined and not workspace.access.may_label(annotator, stored):
        raise WordpathError("The item is not among those you were given. Tell the organiser.")
    item = stored.item
    # A workspace restored from a backup may have given the number to another item since.
    if submission.get("name") != item.id:
        raise WordpathError("The label was made on an item that this workspace no longer has.")
    task, material = task_for(item.kind), material_for(workspace, annotator, item)
    outcome = next((legal for legal in task.outcomes if legal == submission.get("outcome")), None)
    if outcome is None:
        raise WordpathError(f"A label on a {item.kind} is one of: {', '.join(task.outcomes)}.")
    answered, shown = outcome == "answer", submission.get("shown")
    answer = task.read_answer(material, submission.get("answer")) if answered else Answer()
    # An item that could not be prepared is skipped unseen.
    seen = None if outcome == "skip" and shown is None else task.read_shown(material, shown)
    return key, Label(
        id=submission["id"],
        annotator=annotator,
        outcome=outcome,
        text=answer.text,
        keep=answer.keep,
        path=answer.path,
        dropped=answer.dropped if answered else tuple((seen or {}).get("dropped", ())),
        seconds=float(seconds),
        flagged=submission.get("flagged") is True,
        comment=_comment(submission.get("comment")),
        shown=seen,
    )


def _comment(sent: object) -> str:
    """A stray character in a comment must not cost the label."""
    text = sent[:_LONGEST_COMMENT] if isinstance(sent, str) else ""
    return text.replace("\0", "").encode(errors="replace").decode()

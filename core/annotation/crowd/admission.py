"""Letting a worker in. Their id is no secret, so it is bound to the browser that first claims it.

A `browser` is a random secret that only that browser holds.
"""

from __future__ import annotations

import hashlib
import re
import secrets
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from ...errors import WordpathError
from ...workspace import Connection, Workspace
from ...workspace.people.annotators import is_stored
from ...workspace.people.crowds import (
    Worker,
    count_workers,
    insert_worker,
    read_workers,
    update_worker,
)
from ..queue import has_work
from .links import Crowd

LINK_PARAMETER, RELEASE_PARAMETER = "crowd", "release"
ID_PARAMETERS = ("PROLIFIC_PID", "workerId")
DETAILS = ("STUDY_ID", "SESSION_ID", "assignmentId", "hitId")
PREVIEW = "ASSIGNMENT_ID_NOT_AVAILABLE"
"""The `assignmentId` of a Mechanical Turk task that has not been accepted."""

# A platform gives the place of one who has gone to another, whom the link must then let in.
_GRACE = timedelta(minutes=30)
# Most saves then cost no write for it.
_SEEN_EVERY = timedelta(minutes=2)
_PATIENCE_SECONDS = 1.0
_ID = re.compile(r"[A-Za-z0-9][\w.@-]{0,254}", re.ASCII)
_ELSEWHERE = (
    "This id was first used in another browser, and its work can be opened only there. If you "
    "have changed device or cleared your cookies, message the researcher, who can send you a "
    "link that moves your work here."
)


class PlaceLostError(WordpathError):
    def __init__(self) -> None:
        super().__init__(
            "This study filled up before you could finish, so it has no items for you now. Your "
            "answers so far are saved. Open your link again later, in case a place comes free, or "
            "message the researcher on the platform that sent you."
        )


def is_id(text: str) -> bool:
    """A placeholder that nothing replaced, such as {{%PROLIFIC_PID%}}, is none."""
    return bool(_ID.fullmatch(text)) and text.lower() not in {
        word.lower() for word in (*ID_PARAMETERS, *DETAILS, PREVIEW, "null", "undefined", "none")
    }


def returning_worker(
    workspace: Workspace, crowd: Crowd, worker_id: str, browser: str, release: str = ""
) -> Worker | None:
    """None if the id is new. Another browser's is refused, unless `release` moves it, once."""
    with workspace.database.read() as connection:
        found = read_workers(connection, crowd.campaign.id, worker_id=worker_id)
    if not found or found[0].browser_hash == _hash(browser):
        return next(iter(found), None)
    if release:
        with workspace.database.write() as connection:
            (worker,) = read_workers(connection, crowd.campaign.id, worker_id=worker_id)
            if worker.release_hash == _hash(release):
                moved = {"browser_hash": _hash(browser), "release_hash": ""}
                update_worker(connection, worker.annotator, **moved)
        return returning_worker(workspace, crowd, worker_id, browser)
    raise WordpathError(_ELSEWHERE)


def places_taken(workspace: Workspace, crowd: Crowd) -> int:
    """On the link. One who went away before the end takes none."""
    with workspace.database.read() as connection:
        return count_workers(connection, crowd.campaign.id, _GRACE)


def check_room(workspace: Workspace, crowd: Crowd) -> None:
    """Raise WordpathError if the link takes no new worker now."""
    if not (crowd.is_open and crowd.campaign.state == "open" and crowd.collection):
        raise _turned_away("closed")
    full = places_taken(workspace, crowd) >= crowd.settings.most_workers
    if full or not has_work(workspace, "", crowd.campaign.id, crowd.collection):
        raise _turned_away("full")


def check_batches_left(connection: Connection, crowd: Crowd) -> None:
    """One who comes back after their place went to another gets no items beyond the cap."""
    taken = count_workers(connection, crowd.campaign.id, _GRACE, newcomers=False)
    if taken >= crowd.settings.most_workers:
        raise PlaceLostError


def keep_place(workspace: Workspace, crowd: Crowd, worker: Worker) -> None:
    """Note that they are at their batch. One who had gone needs a free place again."""
    if datetime.now(UTC) - worker.seen < _SEEN_EVERY:
        return
    with workspace.database.write(_PATIENCE_SECONDS) as connection:
        (worker,) = read_workers(connection, worker.campaign, annotator=worker.annotator)
        now = datetime.now(UTC)
        if now - worker.seen >= _GRACE and not worker.excused:
            check_batches_left(connection, crowd)
        update_worker(connection, worker.annotator, seen=now)


def enrol(
    workspace: Workspace, crowd: Crowd, worker_id: str, browser: str, details: Mapping[str, str]
) -> Worker:
    """Take a place on the link, once any consent is given. Doing so again changes nothing."""
    if not is_id(worker_id):
        raise WordpathError("That is no worker's id. Copy yours from the platform that sent you.")
    if known := returning_worker(workspace, crowd, worker_id, browser):
        return known
    check_room(workspace, crowd)
    with workspace.database.write() as connection:
        if not read_workers(connection, crowd.campaign.id, worker_id=worker_id):
            if count_workers(connection, crowd.campaign.id, _GRACE) >= crowd.settings.most_workers:
                raise _turned_away("full")
            while is_stored(connection, name := f"worker-{secrets.token_hex(4)}"):
                pass
            worker = Worker(
                annotator=name,
                campaign=crowd.campaign.id,
                worker_id=worker_id,
                details={key: details[key] for key in DETAILS if is_id(details.get(key, ""))},
                consent=crowd.settings.consent,
                arrived=(now := datetime.now(UTC)),
                seen=now,
                code=f"WP{secrets.token_hex(5).upper()}",
                browser_hash=_hash(browser),
            )
            insert_worker(connection, worker)
    return enrol(workspace, crowd, worker_id, browser, details)


def find_worker(workspace: Workspace, crowd: Crowd, worker_id: str) -> Worker:
    """For the organiser."""
    with workspace.database.read() as connection:
        if is_id(worker_id):
            for worker in read_workers(connection, crowd.campaign.id, worker_id=worker_id):
                return worker
    raise WordpathError(f'No worker "{worker_id}" has come by this link. Check the id.')


def release_worker(workspace: Workspace, worker: Worker) -> str:
    """A secret that moves them to another browser, once. The id alone still opens nothing."""
    secret = secrets.token_urlsafe(18)
    with workspace.database.write() as connection:
        update_worker(connection, worker.annotator, release_hash=_hash(secret))
    return secret


def _turned_away(state: str) -> WordpathError:
    return WordpathError(
        f"This study is {state}, so it takes no new workers. Please return it on the platform "
        "that sent you."
    )


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()

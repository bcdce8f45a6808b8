"""Giving each item to as many different people as its campaign wants, and to no more.

An item has that many places. A person's judgement in that campaign fills one, and a hold fills one
until it expires. Neither does once the person is left out or their link is revoked. Holds only
decide what is offered: saving a label never asks for one.
"""

from __future__ import annotations

import math
import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import islice
from weakref import WeakKeyDictionary

from ...records import SAMPLE
from ...workspace import Connection, Workspace
from ...workspace.database import DatabaseError
from ...workspace.people.crowds import known_keys
from ...workspace.queue import absent_names, read_holds, replace_holds
from ...workspace.settings import queue_edition
from ..campaign_settings import Campaign, get_campaign
from .coverage import AnnotatorProgress, Coverage, Terms
from .vote_coverage import VoteCoverage

HOLD = timedelta(minutes=10)
# Holds are renewed and topped up now and then, so that most saves cost one write and not two.
_RENEW_AFTER = timedelta(minutes=2)
_TOP_UP_AT = 0.8
# An acknowledgement waits behind a hold, so only someone with nothing to do waits longer.
_PATIENCE_SECONDS, _IDLE_PATIENCE_SECONDS = 0.1, 0.5
# An editor asks for many items ahead. Taking an item's last place shuts others out, so one
# person takes at most this part of what is free, and a small collection is shared.
_SHARE_OF_LAST_PLACES = 0.25


_COVERAGES: WeakKeyDictionary[Workspace, tuple[threading.Lock, dict[tuple[str, str], Coverage]]]
_COVERAGES = WeakKeyDictionary()


@dataclass(frozen=True)
class Assignment:
    """An annotator's part of a collection."""

    held: list[int]
    """Keys of the items to label next."""
    progress: AnnotatorProgress
    """Its total leaves out the items that others finished without them."""
    held_by_others: int
    """How many of the remaining items are theirs only if someone else abandons them."""
    open_skips: frozenset[int]
    """Keys of the items that they skipped and that still have a free place."""
    trouble: str | None = None
    """Why no items could be held, if they have none."""


@dataclass(frozen=True)
class CampaignProgress:
    items: int
    finished: int
    """Items that have all the people wanted."""
    places_filled: int
    held: int
    by_annotator: dict[str, AnnotatorProgress]
    """People with a judgement."""
    absent: list[str]
    """Those of them whose places are filled again."""


def assign_items(
    workspace: Workspace,
    annotator: str,
    campaign_id: str,
    collection: str,
    count: int,
    *,
    whole: bool = False,
) -> Assignment:
    """Renew the annotator's holds, and add to them up to `count`.

    While nothing can be written, the earlier holds are returned. One who is paid for a `whole`
    batch gets it even if that takes the last places.
    """
    campaign = get_campaign(workspace, campaign_id)
    with (
        workspace.database.read() as connection,
        _coverage(workspace, connection, campaign, collection) as coverage,
    ):
        places = _Places(connection, coverage, annotator)
        kept, planned = places.kept(), places.planned(count, whole)
        if collection == SAMPLE:
            return places.assignment(planned)
        earlier = places.assignment(kept)
        short = len(kept) < len(planned) and len(kept) <= _TOP_UP_AT * count
        if not (short or places.outdated()):
            return earlier
    patience = _PATIENCE_SECONDS if kept else _IDLE_PATIENCE_SECONDS
    try:
        with workspace.database.write(patience) as connection:
            with _coverage(workspace, connection, campaign, collection) as coverage:
                places = _Places(connection, coverage, annotator)
                renewed = places.assignment(places.planned(count, whole))
            replace_holds(connection, campaign.id, annotator, places.own, renewed.held, HOLD)
    except DatabaseError as error:
        return earlier if kept else replace(earlier, trouble=str(error))
    return renewed


def hold_batch(
    workspace: Workspace, annotator: str, campaign_id: str, collection: str, owed: list[int]
) -> list[int]:
    """Hold the items that a crowd worker has yet to answer, and give the keys of those held.

    An item whose places others have taken gives way to a new one, as long as there are any.
    """
    campaign = get_campaign(workspace, campaign_id)
    with (
        workspace.database.read() as connection,
        _coverage(workspace, connection, campaign, collection) as coverage,
    ):
        places = _Places(connection, coverage, annotator)
        intact = places.refilled(owed) == owed
        if collection == SAMPLE or (intact and places.holds_just(owed)):
            return owed
    try:
        patience = _PATIENCE_SECONDS if intact else _IDLE_PATIENCE_SECONDS
        with workspace.database.write(patience) as connection:
            with _coverage(workspace, connection, campaign, collection) as coverage:
                places = _Places(connection, coverage, annotator)
                held = places.refilled(owed)
            replace_holds(connection, campaign.id, annotator, places.own, held, HOLD)
    except DatabaseError:
        if intact:
            return owed
        raise
    return held


def campaign_progress(workspace: Workspace, campaign_id: str, collection: str) -> CampaignProgress:
    campaign = get_campaign(workspace, campaign_id)
    with (
        workspace.database.read() as connection,
        _coverage(workspace, connection, campaign, collection) as coverage,
    ):
        reserved, wanted = coverage.terms.reserved, coverage.terms.wanted
        judges = [names for key, names in coverage.judges.items() if key not in reserved]
        return CampaignProgress(
            items=coverage.size - len(reserved),
            finished=sum(len(names) >= wanted for names in judges),
            places_filled=sum(int(min(len(names), wanted)) for names in judges),
            held=len(_Places(connection, coverage, "").taken),
            by_annotator={name: coverage.progress(name) for name in sorted(coverage.people)},
            absent=sorted(coverage.people & coverage.terms.absent),
        )


def has_work(workspace: Workspace, annotator: str, campaign_id: str, collection: str) -> bool:
    """Whether an item that is new to them needs more people. Nothing is held for them."""
    campaign = get_campaign(workspace, campaign_id)
    with (
        workspace.database.read() as connection,
        _coverage(workspace, connection, campaign, collection) as coverage,
    ):
        return coverage.remaining(annotator) > 0


@contextmanager
def _coverage(
    workspace: Workspace, connection: Connection, campaign: Campaign, collection: str
) -> Iterator[Coverage]:
    terms = Terms(
        campaign.id,
        campaign.kind,
        collection,
        wanted=math.inf if collection == SAMPLE else campaign.settings.annotators_per_item,
        # Revoking the links after a campaign has ended undoes none of its progress.
        absent=absent_names(connection, revoked_too=campaign.state != "closed"),
        edition=queue_edition(connection),
        reserved=known_keys(connection, campaign.id, collection),
    )
    lock, coverages = _COVERAGES.setdefault(workspace, (threading.Lock(), {}))
    with lock:
        coverage = coverages.get((campaign.id, collection))
        if coverage is None or coverage.terms != terms:
            coverage = VoteCoverage(terms) if campaign.is_vote else Coverage(terms)
            coverages[campaign.id, collection] = coverage
        coverage.catch_up(connection)
        yield coverage


class _Places:
    """What is free for one annotator at this moment."""

    def __init__(self, connection: Connection, coverage: Coverage, annotator: str) -> None:
        self._coverage, self._annotator = coverage, annotator
        self._now = datetime.now(UTC)
        self._connection, self._waits = connection, partial(coverage.awaits, annotator)
        self.own: dict[int, datetime] = {}
        self.taken: Counter[int] = Counter()
        holds = [*read_holds(connection, coverage.terms.campaign)]
        coverage.look_up(connection, (key for key, *_ in holds))
        for key, name, expires, in_batch in holds:
            # A crowd worker's skip only puts the item off.
            put_off = in_batch and key in coverage.skipped[name]
            if key in coverage.ranks and name == annotator:
                self.own[key] = expires
            elif name in coverage.terms.absent:
                continue
            elif expires > self._now and (put_off or coverage.awaits(name, key)):
                self.taken[key] += 1
        self._full = sum(self._waits(key) and self._free(key) <= 0 for key in self.taken)

    def kept(self) -> list[int]:
        """A late label, or a lower number wanted, can leave a hold without its place."""
        return self._sorted(key for key in self.own if self._waits(key) and self._free(key) > 0)

    def outdated(self) -> bool:
        due = self._now + HOLD - _RENEW_AFTER
        return any(
            self._waits(key) and (expires < due or self._free(key) <= 0)
            for key, expires in self.own.items()
        )

    def planned(self, count: int, whole: bool) -> list[int]:
        held, remaining = self.kept(), self._coverage.remaining(self._annotator)
        last_places = math.ceil((1 if whole else _SHARE_OF_LAST_PLACES) * (remaining - self._full))
        last_places -= sum(self._free(key) == 1 for key in held)
        for key in self._coverage.waiting(self._connection, self._annotator):
            if key in self.own or self._free(key) <= 0:
                continue
            if len(held) >= count or (self._free(key) == 1 and last_places <= 0):
                break
            last_places -= self._free(key) == 1
            held.append(key)
        return self._sorted(held)

    def refilled(self, owed: list[int]) -> list[int]:
        # The place that their own label fills, as from another tab, is not lost.
        labelled = self._coverage.labelled[self._annotator]
        kept = [key for key in owed if self._free(key) > 0 or key in labelled]
        waiting = self._coverage.waiting(self._connection, self._annotator)
        new = (key for key in waiting if key not in owed and self._free(key) > 0)
        return [*kept, *islice(new, len(owed) - len(kept))]

    def holds_just(self, owed: list[int]) -> bool:
        """Whether these are held for a good while yet, and no other that is unanswered."""
        due = self._now + HOLD - _RENEW_AFTER
        others = self.own.keys() - owed - self._coverage.labelled[self._annotator]
        return not others and all(self.own.get(key, self._now) >= due for key in owed)

    def assignment(self, held: list[int]) -> Assignment:
        skips = self._coverage.skipped[self._annotator]
        open_skips = frozenset(key for key in skips if self._free(key) > 0)
        return Assignment(held, self._coverage.progress(self._annotator), self._full, open_skips)

    def _free(self, key: int) -> float:
        return self._coverage.places(key) - self.taken[key]

    def _sorted(self, keys: Iterable[int]) -> list[int]:
        return sorted(keys, key=self._coverage.order)

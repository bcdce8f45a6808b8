"""Storing records: all of them or none, and nothing twice."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import groupby

from ...errors import WordpathError
from ...files import read_sample
from ...garbage import rare_collections
from ...progress import StepProgress, no_progress
from ...records import SAMPLE, Analyzer, Item, Record, topic_sentence
from ...text.characters import check_name
from ...workspace import Workspace
from ...workspace.corpus.label_revisions import checked_label
from ...workspace.corpus.removal import removed_collections, show_collection
from .matching import Incoming
from .own_exports import recognised
from .plan import Plan
from .report import ImportReport
from .stored_topics import StoredTopics, was_cut_on_reading

_SENTENCES_A_PART = 10_000


def import_records(
    workspace: Workspace,
    records: Iterable[Record],
    collection: str | None = None,
    *,
    jobs: int = 1,
    replacing: bool = False,
    progress: StepProgress = no_progress,
) -> ImportReport:
    """Store records with their labels in one transaction, in `collection` or else each in its own.

    A stored item takes corrected references. An id that comes with other text than before raises
    WordpathError, and then nothing is stored. A topic also queues the sentences that are worth
    annotating, and a sentence brings its topic. `progress` hears each step's name and share done.

    When `replacing`, the collections' other items are removed, and an id may get other text.
    """
    # All that can be is done before the lock, so that annotators can go on saving.
    plan = Plan(workspace, replacing, "Nothing was imported")
    with rare_collections():
        for number, given in enumerate(_given(workspace, records, collection, replacing)):
            if any(each.collection == SAMPLE for each in given):
                _restore_sample(workspace)
            # Over several parts, it is the reading that tells how far the import is.
            heard = no_progress if number else progress
            plan.add(given, partial(_sentences_to_queue, jobs=jobs, progress=heard))
        with workspace.database.write() as connection:
            return plan.store(connection, partial(progress, "Storing"))


def import_sample(workspace: Workspace) -> ImportReport:
    return import_records(workspace, read_sample())


def preview_import(
    workspace: Workspace | None,
    records: Iterable[Record],
    collection: str | None = None,
    *,
    replacing: bool = False,
) -> ImportReport:
    """What an import would add and remove, apart from labels and the sentences that topics queue.

    It raises the errors that the import would. None stands for a new workspace.
    """
    plan = Plan(workspace, replacing, "Nothing can be imported")
    for given in _given(workspace, records, collection, replacing):
        plan.add(given)
    return plan.report()


def _restore_sample(workspace: Workspace) -> None:
    """Under another name, a removed sample would be trained on once it is restored."""
    with workspace.database.write() as connection:
        if any(one.name == SAMPLE for one in removed_collections(connection)):
            show_collection(connection, SAMPLE)


def _parts(records: Iterable[Record]) -> Iterator[list[Record]]:
    """A topic's sentences stay together, and so does all from an export's first record on."""
    part: list[Record] = []
    size, remaining = 0, iter(records)
    for record in remaining:
        if size >= _SENTENCES_A_PART and not (record.topic and record.topic is part[-1].topic):
            yield part
            part, size = [], 0
        part.append(record)
        size += sum(map(len, record.item.documents))
        if record.exported:
            part += remaining
    yield part


def _given(
    workspace: Workspace | None, records: Iterable[Record], collection: str | None, replacing: bool
) -> Iterator[list[Incoming]]:
    """In parts. A replacement is one, since any record can be any stored item under a new id."""
    checked = cache(lambda name: check_name(name, "The collection's name"))
    if collection is not None:
        collection = checked(collection.strip())
    if collection == SAMPLE:
        raise WordpathError(
            f'The collection "{SAMPLE}" is reserved for the built-in sample, which training '
            "and export leave out. Choose another name."
        )

    @cache
    def stored_topics(name: str) -> StoredTopics:
        return StoredTopics(
            one.item for one in (workspace.items.all("topic", name) if workspace else ())
        )

    for part in [list(records)] if replacing else _parts(records):
        given = []
        for name, group in groupby(
            _recognised(workspace, part, collection),
            lambda one: checked(collection or one.collection or ""),
        ):
            run = list(group)
            if workspace and not replacing and any(map(was_cut_on_reading, run)):
                run = list(stored_topics(name).as_stored(run))
            given += [Incoming(name, _with_checked_labels(record)) for record in run]
        yield given


def _recognised(
    workspace: Workspace | None, records: list[Record], collection: str | None
) -> list[Record]:
    if not (workspace and (exported := [record for record in records if record.exported])):
        return records
    with workspace.database.read() as connection:
        as_stored = iter(recognised(connection, workspace.uuid, exported, collection))
    return [next(as_stored) if record.exported else record for record in records]


def _with_checked_labels(record: Record) -> Record:
    if not record.labels:
        return record
    return replace(
        record, labels=tuple(checked_label(record.item, label) for label in record.labels)
    )


def _sentences_to_queue(
    topics: Sequence[Incoming], jobs: int, progress: StepProgress
) -> Iterator[Incoming]:
    given = [topic.record.item for topic in topics]
    ranked: Iterable[list[Item]] = map(_to_annotate, given)
    if jobs > 1 and len(given) > 1:
        from joblib import Parallel, delayed

        work = map(delayed(_to_annotate), given)
        ranked = Parallel(min(jobs, len(given)), return_as="generator")(work)
    for done, (topic, sentences) in enumerate(zip(topics, ranked, strict=True), start=1):
        progress("Choosing the topics' sentences", done / len(topics))
        for rank, sentence in enumerate(sentences):
            yield Incoming(topic.collection, Record(sentence), rank)


def _to_annotate(item: Item) -> list[Item]:
    from ...summary import sentences_to_annotate

    topic = Analyzer(tagged=False).topic(item)
    return [topic_sentence(item, *topic.places[index]) for index in sentences_to_annotate(topic)]

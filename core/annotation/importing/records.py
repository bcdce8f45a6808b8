"""Storing records: all of them or none, and nothing twice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import groupby

from ...errors import WordpathError
from ...files import read_sample
from ...progress import StepProgress, no_progress
from ...records import SAMPLE, Analyzer, Item, Record, topic_sentence
from ...text.characters import check_name
from ...workspace import Connection, Workspace
from ...workspace.corpus.item_revisions import store_corrections
from ...workspace.corpus.items import encode_item, find_items, insert_items, item_keys
from ...workspace.corpus.label_revisions import NewLabel, checked_label
from ...workspace.corpus.rows import Identity
from .corrected_items import corrections
from .labels import adopt_rules, import_labels
from .own_exports import recognised
from .report import ImportReport, listed
from .stored_topics import StoredTopics, was_cut_on_reading


@dataclass(frozen=True)
class _Incoming:
    collection: str
    record: Record
    rank: int = 0

    @property
    def identity(self) -> Identity:
        return self.collection, self.record.item.kind, self.record.item.id


def import_records(
    workspace: Workspace,
    records: Iterable[Record],
    collection: str | None = None,
    *,
    jobs: int = 1,
    progress: StepProgress = no_progress,
) -> ImportReport:
    """Store records with their labels in one transaction, in `collection` or else each in its own.

    A stored item takes corrected references. An id that comes with other text than before raises
    WordpathError, and then nothing is stored. A topic also queues the sentences that are worth
    annotating, and a sentence brings its topic. `progress` hears each step's name and share done.
    """
    # All that can be is done before the lock, so that annotators can go on saving.
    given = _given(workspace, records, collection)
    incoming = [*_implied_topics(given), *given]
    held = _stored(workspace, incoming)
    _refuse_conflicts(incoming, held)
    corrected = _corrections(workspace, incoming, held)
    # Other references make other sentences worth annotating.
    changed = [_Incoming(identity[0], Record(item)) for identity, item in corrected.items()]
    topics = [each for each in _new(incoming, held) + changed if each.record.item.kind == "topic"]
    sentences = list(_sentences_to_queue(topics, jobs, progress))
    held |= _stored(workspace, sentences)
    # Sentences go first, so that one that is also among the records keeps its rank.
    incoming = [*sentences, *incoming]
    _refuse_conflicts(incoming, held)
    rows = {
        each.identity: encode_item(each.collection, each.record.item, each.rank)
        for each in _new(incoming, held)
    }
    labelled = [each for each in given if each.record.labels]
    with workspace.database.write() as connection:
        if meanwhile := find_items(connection, rows):
            held |= meanwhile
            _refuse_conflicts(incoming, held)
        waiting = [row for identity, row in rows.items() if identity not in held]
        insert_items(connection, waiting, partial(progress, "Storing"))
        store_corrections(connection, corrected)
        entries = _entries(connection, labelled)
        rules = adopt_rules(connection, entries)
        labels = import_labels(connection, entries)
    return replace(_outcome(given, incoming, held, corrected), labels=labels, rules=rules)


def import_sample(workspace: Workspace) -> ImportReport:
    return import_records(workspace, read_sample())


def preview_import(
    workspace: Workspace | None, records: Iterable[Record], collection: str | None = None
) -> ImportReport:
    """What an import would add, apart from labels and the sentences that topics queue.

    It raises the errors that the import would. None stands for a new workspace.
    """
    given = _given(workspace, records, collection)
    incoming = [*_implied_topics(given), *given]
    held = _stored(workspace, incoming) if workspace else {}
    _refuse_conflicts(incoming, held, "Nothing can be imported")
    corrected = _corrections(workspace, incoming, held) if workspace else {}
    return _outcome(given, incoming, held, corrected)


def _given(
    workspace: Workspace | None, records: Iterable[Record], collection: str | None
) -> list[_Incoming]:
    checked = cache(lambda name: check_name(name, "The collection's name"))
    if collection is not None:
        collection = checked(collection.strip())
    if collection == SAMPLE:
        raise WordpathError(
            f'The collection "{SAMPLE}" is reserved for the built-in sample, which training '
            "and export leave out. Choose another name."
        )
    records = list(records)
    if workspace and (exported := [record for record in records if record.exported]):
        with workspace.database.read() as connection:
            as_stored = iter(recognised(connection, workspace.uuid, exported, collection))
        records = [next(as_stored) if record.exported else record for record in records]
    given = []
    for name, group in groupby(records, lambda one: checked(collection or one.collection or "")):
        run = list(group)
        if workspace and any(map(was_cut_on_reading, run)):
            stored = workspace.items.all("topic", name)
            run = list(StoredTopics(one.item for one in stored).as_stored(run))
        given += [_Incoming(name, _with_checked_labels(record)) for record in run]
    return given


def _stored(workspace: Workspace, incoming: Sequence[_Incoming]) -> dict[Identity, Item]:
    with workspace.database.read() as connection:
        return find_items(connection, (each.identity for each in incoming))


def _corrections(
    workspace: Workspace, incoming: Sequence[_Incoming], stored: dict[Identity, Item]
) -> dict[Identity, Item]:
    """An item's first record counts, as it does for a new item."""
    firsts = {each.identity: each.record for each in reversed(incoming) if each.identity in stored}
    with workspace.database.read() as connection:
        return corrections(connection, dict(reversed(firsts.items())), stored)


def _new(incoming: Sequence[_Incoming], stored: dict[Identity, Item]) -> list[_Incoming]:
    """The first record of each item that is not stored."""
    firsts: dict[Identity, _Incoming] = {}
    for each in incoming:
        if each.identity not in stored:
            firsts.setdefault(each.identity, each)
    return list(firsts.values())


def _with_new(incoming: Sequence[_Incoming], stored: dict[Identity, Item]) -> dict[Identity, Item]:
    return stored | {each.identity: each.record.item for each in _new(incoming, stored)}


def _outcome(
    given: Sequence[_Incoming],
    incoming: Sequence[_Incoming],
    stored: dict[Identity, Item],
    corrected: dict[Identity, Item],
) -> ImportReport:
    held = _with_new(incoming, stored) | corrected
    differing = (
        item.id
        for each in given
        if (item := each.record.item) is not held[each.identity]
        and item != replace(held[each.identity], documents=item.documents)
    )
    return ImportReport(
        items=Counter(item.kind for identity, item in held.items() if identity not in stored),
        labels=0,
        known=len(given) - len(_new(given, stored)),
        corrected=tuple(item.id for item in corrected.values()),
        differing=tuple(dict.fromkeys(differing)),
    )


def _with_checked_labels(record: Record) -> Record:
    if not record.labels:
        return record
    return replace(
        record, labels=tuple(checked_label(record.item, label) for label in record.labels)
    )


def _implied_topics(given: Sequence[_Incoming]) -> list[_Incoming]:
    # A topic's sentences share one object, and hashing its text for each of them would be slow.
    topics = {
        (each.collection, id(topic)): Record(topic, exported=each.record.exported)
        for each in given
        if (topic := each.record.topic)
    }
    return [_Incoming(collection, topic) for (collection, _), topic in topics.items()]


def _sentences_to_queue(
    topics: Sequence[_Incoming], jobs: int, progress: StepProgress
) -> Iterator[_Incoming]:
    given = [topic.record.item for topic in topics]
    ranked: Iterable[list[Item]] = map(_to_annotate, given)
    if jobs > 1 and len(given) > 1:
        from joblib import Parallel, delayed

        work = map(delayed(_to_annotate), given)
        ranked = Parallel(min(jobs, len(given)), return_as="generator")(work)
    for done, (topic, sentences) in enumerate(zip(topics, ranked, strict=True), start=1):
        progress("Choosing the topics' sentences", done / len(topics))
        for rank, sentence in enumerate(sentences):
            yield _Incoming(topic.collection, Record(sentence), rank)


def _to_annotate(item: Item) -> list[Item]:
    from ...summary import sentences_to_annotate

    topic = Analyzer(tagged=False).topic(item)
    return [topic_sentence(item, *topic.places[index]) for index in sentences_to_annotate(topic)]


def _refuse_conflicts(
    incoming: Sequence[_Incoming],
    stored: dict[Identity, Item],
    result: str = "Nothing was imported",
) -> None:
    held = _with_new(incoming, stored)
    unfit = (each.identity for each in incoming if not _fits(each.record, held[each.identity]))
    if not (conflicts := dict.fromkeys(unfit)):
        return
    named = [f'{kind} "{id}" in "{collection}"' for collection, kind, id in conflicts]
    raise WordpathError(
        f"{result}, because one id stands for two different texts: {listed(named)}. "
        "Give the new text another id, or import it into another collection."
    )


def _fits(record: Record, held: Item) -> bool:
    """Labels need the very same tokens. Without them, another tokeniser's cuts do no harm."""
    if record.labels:
        return record.item.documents == held.documents
    return record.item.documents == held.documents or _texts(record.item) == _texts(held)


def _texts(item: Item) -> list[str]:
    if item.kind == "topic":
        return [" ".join(sentence.text for sentence in document) for document in item.documents]
    return [sentence.text for sentence in item.sentences]


def _entries(connection: Connection, incoming: Sequence[_Incoming]) -> list[NewLabel]:
    keys = item_keys(connection, (each.identity for each in incoming))
    return [
        NewLabel(keys[each.identity], each.collection, each.record.item.kind, label)
        for each in incoming
        for label in each.record.labels
    ]

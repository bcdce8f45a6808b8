"""Turning labelled records into what each learner learns from."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from ..annotation.gold.rules import choose_gold, judgements
from ..compression import CrfExample, DocumentContext, document_frequencies
from ..fusion import LabelledGraph, PathSettings, WordGraph, project
from ..fusion.candidates.faults import is_sound
from ..fusion.search.network import Nodes
from ..progress import Progress
from ..records import Analyzer, Item, Kind, Label, Record
from ..records.label import Adjudication
from ..records.record import stands_in
from ..summary import GuidedSettings, TopicExample, derived_masks
from ..systems.results import Preset
from ..text import Position, Sentence, untagged
from ..text.pipelines import is_fetched

# More than the paper's corpus has, and few enough to train on in seconds.
_MOST_DERIVED = 2000
_CLUSTERS_KEPT, _SENTENCES_KEPT, _TOPICS_KEPT = 1000, 4000, 100

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Instance:
    """An item to learn from, and its gold. Without a label, its references are the gold."""

    record: Record
    label: Label | None
    sentences: tuple[Instance, ...] = ()
    """Of a topic: its labelled sentences."""

    @property
    def origin(self) -> str:
        return self.label.origin if self.label else "derived"


@dataclass(frozen=True)
class Prepared:
    instance: Instance
    example: Any
    """None if nothing can be learned from the instance."""
    exact: bool = True
    trimmed: bool = False
    """A sound sentence that leaves out part of a source. It is exact for learners that go by its
    words, while those that need the graph's edges take the nearest path."""

    @property
    def labels(self) -> list[Label | None]:
        """The labels behind the example, with None for each that was derived."""
        if not isinstance(self.example, TopicExample):
            return [self.instance.label]
        given = [one.label for one in self.instance.sentences]
        return given or [None] * len(self.example.masks)


def instances_in(
    records: Iterable[Record], kind: Kind, preset: Preset = "default"
) -> list[Instance]:
    """One instance for each item of a kind that has gold, or cluster that has only references.

    Of several labels, `choose_gold` takes one. Where they name no rule, the paper's preset takes
    the shortest compression. A topic needs references, and brings its labelled sentences.
    """
    if kind == "topic":
        return _topic_instances(list(records), preset)
    by_item: dict[tuple[str | None, Item], tuple[Record, list[Label]]] = {}
    for record in records:
        if record.item.kind == kind:
            _, labels = by_item.setdefault((record.collection, record.item), (record, []))
            labels += record.labels
    instances = []
    for record, labels in by_item.values():
        judged = judgements(labels) or any(isinstance(one, Adjudication) for one in labels)
        as_published = (
            preset == "paper" and kind == "sentence" and not any(one.rule for one in labels)
        )
        if gold := choose_gold(record.item, labels, "shortest" if as_published else None):
            instances.append(Instance(record, gold))
        elif kind == "cluster" and record.item.references and not judged:
            instances.append(Instance(record, None))
    return instances


def _topic_instances(records: Sequence[Record], preset: Preset) -> list[Instance]:
    topics: dict[tuple[str | None, str], dict[Item, list[Instance]]] = {}
    for record in records:
        topic = record.item if record.item.kind == "topic" else record.topic
        if topic and topic.references:
            topics.setdefault((record.collection, topic.id), {}).setdefault(topic, [])
    for instance in instances_in(records, "sentence", preset):
        item = instance.record.item
        if item.place and instance.label and any(instance.label.keep):
            named = topics.get((instance.record.collection, item.place.topic), {})
            for topic, sentences in named.items():
                sentences += [instance] * stands_in(item, topic)
    return [
        Instance(Record(topic, collection=collection), None, tuple(sentences))
        for (collection, _), named in topics.items()
        for topic, sentences in named.items()
    ]


class _Memo(dict[Any, Any]):
    """Values that are made once, in the order of their last use."""

    def __init__(self, kept: int) -> None:
        self._kept = kept

    def recall(self, key: Hashable, make: Callable[[], _Value]) -> _Value:
        value: _Value = self.pop(key) if key in self else make()
        self[key] = value
        return value

    def trim(self) -> None:
        for key in list(self)[: -self._kept]:
            del self[key]


def analysis_key(item: Item) -> Hashable:
    """What to keep an item's analysis under: fetching its language's pipeline changes it."""
    return item, is_fetched(item.language)


class Examples:
    """Makes examples, and keeps what learners, folds and later trainings share.

    A graph remembers its own features.
    """

    def __init__(self, analyzer: Analyzer) -> None:
        self.analyzer = analyzer
        self._graphs, self._paths = _Memo(_CLUSTERS_KEPT), _Memo(_CLUSTERS_KEPT)
        self._sentences, self._analysed = _Memo(_SENTENCES_KEPT), _Memo(_SENTENCES_KEPT)
        self._analysed_topics, self._contexts = _Memo(_TOPICS_KEPT), _Memo(_TOPICS_KEPT)

    def trim(self) -> None:
        """Forget all but the last used. Call it between trainings, each of which reuses all."""
        for memo in (
            self._graphs,
            self._paths,
            self._sentences,
            self._analysed,
            self._analysed_topics,
            self._contexts,
        ):
            memo.trim()

    def analyse(self, items: Iterable[Item], progress: Progress | None = None) -> None:
        """Tag the new items in batches. Even finding that an item is tagged takes a while."""
        new = [item for item in items if analysis_key(item) not in self._analysed]
        self.analyzer.prepare(new, progress)
        self._analysed.update(dict.fromkeys(map(analysis_key, new)))

    def graph(self, item: Item) -> WordGraph:
        return self._graphs.recall(
            analysis_key(item), lambda: WordGraph(self.analyzer.cluster(item))
        )

    def sentence(self, item: Item) -> Sentence:
        return self._sentences.recall(analysis_key(item), partial(self.analyzer.sentence, item))

    def prepare(self, instances: Sequence[Instance], settings: Any) -> list[Prepared]:
        if isinstance(settings, GuidedSettings):
            return self._topics(instances, settings)
        # By identity, since hashing a topic for each of its sentences would read all of its text.
        topics = {id(one.record.topic): one.record.topic for one in instances}
        contexts = {
            key: self._contexts.recall(topic, partial(_context, topic))
            for key, topic in topics.items()
            if topic
        }
        return [
            self._path(instance, settings)
            if instance.record.item.kind == "cluster"
            else self._deletion(instance, contexts.get(id(instance.record.topic)))
            for instance in instances
        ]

    def _topics(self, instances: Sequence[Instance], settings: GuidedSettings) -> list[Prepared]:
        """Labels are derived only where no topic has a labelled sentence."""
        labelled = any(instance.sentences for instance in instances)
        derive = settings.derive and settings.crf is not None and not labelled
        prepared = []
        for instance in instances:
            item = instance.record.item
            topic = self._analysed_topics.recall(
                analysis_key(item), partial(self.analyzer.topic, item)
            )
            masks = {
                topic.places.index((place.document, place.position)): one.label.keep
                for one in instance.sentences
                if one.label and (place := one.record.item.place)
            }
            if derive:
                masks = derived_masks(topic, max(_MOST_DERIVED // len(instances), 1))
            prepared.append(Prepared(instance, TopicExample(topic, masks)))
        return prepared

    def _path(self, instance: Instance, settings: PathSettings) -> Prepared:
        item, label = instance.record.item, instance.label
        if label and label.dropped:
            item, label = _without_dropped(item, label)

        def projected() -> tuple[LabelledGraph | None, bool, bool]:
            graph = self.graph(item).merged_by(settings.merging)
            gold = project(graph, label.path if label else None)
            example = LabelledGraph(graph, gold, _shown(graph, label)) if gold else None
            exact = gold is not None and gold.exact
            trimmed = label and not exact and is_sound(graph, graph.nodes_at(label.path))
            return example, exact, bool(trimmed)

        key = analysis_key(item), label and (label.path, repr(label.shown)), settings.merging
        return Prepared(instance, *self._paths.recall(key, projected))

    def _deletion(self, instance: Instance, context: DocumentContext | None) -> Prepared:
        assert instance.label is not None
        item, keep = instance.record.item, instance.label.keep
        if not any(keep):
            return Prepared(instance, None)
        return Prepared(instance, CrfExample(self.sentence(item), keep, context))


def _context(topic: Item) -> DocumentContext:
    documents = [[untagged(one, topic.language) for one in doc] for doc in topic.documents]
    return DocumentContext(document_frequencies(documents))


def _without_dropped(item: Item, label: Label) -> tuple[Item, Label]:
    """The cluster that the annotator kept, and the label with its sentences numbered anew.

    An imported path may use a sentence that it drops, which then stays.
    """
    gone = set(label.dropped) - {number for number, _ in label.path}
    kept = [number for number in range(len(item.sentences)) if number not in gone]
    anew = {number: place for place, number in enumerate(kept)}

    def moved(path: Iterable[Position]) -> tuple[Position, ...]:
        return tuple((anew[number], index) for number, index in path)

    try:
        shown = [moved(one) for one in label.shown["candidates"] if gone.isdisjoint(dict(one))]
    except (TypeError, KeyError, ValueError):
        shown = []
    return (
        replace(item, documents=(tuple(item.sentences[number] for number in kept),)),
        replace(label, path=moved(label.path), shown={"candidates": shown}, dropped=()),
    )


def _shown(graph: WordGraph, label: Label | None) -> list[Nodes]:
    """The candidates that the annotator saw. An imported label may hold anything there."""
    try:
        return [graph.nodes_at(path) for path in label.shown["candidates"]] if label else []
    except (TypeError, KeyError, IndexError, ValueError):
        return []

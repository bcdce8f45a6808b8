"""Turning labelled records into what each learner learns from."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..compression import CrfExample, DocumentContext, document_frequencies
from ..formats import Label, Record
from ..formats.label import Adjudication
from ..formats.record import stands_in
from ..fusion import LabelledGraph, PathSettings, WordGraph, project
from ..fusion.network import Nodes
from ..summary import GuidedSettings, TopicExample, derived_masks
from ..text import Analyzer, Item, Kind, Position, untagged
from ..workspace.gold import choose_gold, judgements

# More than the paper's corpus has, and few enough to train on in seconds.
_MOST_DERIVED = 2000


@dataclass(frozen=True)
class Lesson:
    """An item to learn from, and its gold. Without a label, its references are the gold."""

    record: Record
    label: Label | None
    sentences: tuple[Lesson, ...] = ()
    """Of a topic: its labelled sentences."""

    @property
    def origin(self) -> str:
        return self.label.origin if self.label else "derived"


@dataclass(frozen=True)
class Prepared:
    lesson: Lesson
    example: Any
    """None if nothing can be learned from the lesson."""
    exact: bool = True

    @property
    def labels(self) -> list[Label | None]:
        """The labels behind the example, with None for each that was derived."""
        if not isinstance(self.example, TopicExample):
            return [self.lesson.label]
        given = [one.label for one in self.lesson.sentences]
        return given or [None] * len(self.example.masks)


def lessons_in(records: Iterable[Record], kind: Kind) -> list[Lesson]:
    """One lesson for each item of a kind that has gold, or cluster that has only references.

    Of several labels, `choose_gold` takes one by the default rule. A topic needs references, and
    brings its labelled sentences.
    """
    if kind == "topic":
        return _topic_lessons(list(records))
    by_item: dict[tuple[str | None, Item], tuple[Record, list[Label]]] = {}
    for record in records:
        if record.item.kind == kind:
            _, labels = by_item.setdefault((record.collection, record.item), (record, []))
            labels += record.labels
    lessons = []
    for record, labels in by_item.values():
        judged = judgements(labels) or any(isinstance(one, Adjudication) for one in labels)
        if gold := choose_gold(record.item, labels):
            lessons.append(Lesson(record, gold))
        elif kind == "cluster" and record.item.references and not judged:
            lessons.append(Lesson(record, None))
    return lessons


def _topic_lessons(records: Sequence[Record]) -> list[Lesson]:
    topics: dict[tuple[str | None, str], dict[Item, list[Lesson]]] = {}
    for record in records:
        topic = record.item if record.item.kind == "topic" else record.topic
        if topic and topic.references:
            topics.setdefault((record.collection, topic.id), {}).setdefault(topic, [])
    for lesson in lessons_in(records, "sentence"):
        item = lesson.record.item
        if item.place and lesson.label and any(lesson.label.keep):
            named = topics.get((lesson.record.collection, item.place.topic), {})
            for topic, sentences in named.items():
                sentences += [lesson] * stands_in(item, topic)
    return [
        Lesson(Record(topic, collection=collection), None, tuple(sentences))
        for (collection, _), named in topics.items()
        for topic, sentences in named.items()
    ]


class Examples:
    """Makes examples, and keeps the graphs and counts that several learners or folds share."""

    def __init__(self, analyzer: Analyzer) -> None:
        self.analyzer = analyzer
        self._graphs: dict[Item, WordGraph] = {}
        self._paths: dict[tuple[Item, object, str], tuple[LabelledGraph | None, bool]] = {}
        self._contexts: dict[int, tuple[Item, DocumentContext]] = {}

    def graph(self, item: Item) -> WordGraph:
        if item not in self._graphs:
            self._graphs[item] = WordGraph(self.analyzer.cluster(item))
        return self._graphs[item]

    def prepare(self, lessons: Sequence[Lesson], settings: Any) -> list[Prepared]:
        if isinstance(settings, GuidedSettings):
            return self._topics(lessons, settings)
        return [
            self._path(lesson, settings)
            if lesson.record.item.kind == "cluster"
            else self._deletion(lesson)
            for lesson in lessons
        ]

    def _topics(self, lessons: Sequence[Lesson], settings: GuidedSettings) -> list[Prepared]:
        """Labels are derived only where no topic has a labelled sentence."""
        derive = settings.crf is not None and not any(lesson.sentences for lesson in lessons)
        prepared = []
        for lesson in lessons:
            topic = self.analyzer.topic(lesson.record.item)
            masks = {
                topic.places.index((place.document, place.position)): one.label.keep
                for one in lesson.sentences
                if one.label and (place := one.record.item.place)
            }
            if derive:
                masks = derived_masks(topic, max(_MOST_DERIVED // len(lessons), 1))
            prepared.append(Prepared(lesson, TopicExample(topic, masks)))
        return prepared

    def _path(self, lesson: Lesson, settings: PathSettings) -> Prepared:
        item, label = lesson.record.item, lesson.label
        if label and label.dropped:
            item, label = _without_dropped(item, label)
        key = item, label and label.path, settings.merging
        if key not in self._paths:
            graph = self.graph(item).merged_by(settings.merging)
            gold = project(graph, label.path if label else None)
            example = LabelledGraph(graph, gold, _shown(graph, label)) if gold else None
            self._paths[key] = example, gold is not None and gold.exact
        return Prepared(lesson, *self._paths[key])

    def _deletion(self, lesson: Lesson) -> Prepared:
        assert lesson.label is not None
        if not any(lesson.label.keep):
            return Prepared(lesson, None)
        sentence = self.analyzer.sentence(lesson.record.item)
        context = self._context(lesson.record.topic) if lesson.record.topic else None
        return Prepared(lesson, CrfExample(sentence, lesson.label.keep, context))

    def _context(self, topic: Item) -> DocumentContext:
        # By identity, since hashing a topic for each of its sentences would read all of its text.
        if id(topic) not in self._contexts:
            documents = [[untagged(one, topic.language) for one in doc] for doc in topic.documents]
            self._contexts[id(topic)] = topic, DocumentContext(document_frequencies(documents))
        return self._contexts[id(topic)][1]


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

"""Turning labelled records into what each learner learns from."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ..compression import CrfExample, DocumentContext, document_frequencies
from ..formats import Label, Record
from ..fusion import LabelledGraph, PathSettings, WordGraph, project
from ..fusion.network import Nodes
from ..text import Analyzer, Item, Kind, untagged


@dataclass(frozen=True)
class Lesson:
    """An item to learn from, and its gold. Without a label, its references are the gold."""

    record: Record
    label: Label | None

    @property
    def origin(self) -> str:
        return self.label.origin if self.label else "derived"


@dataclass(frozen=True)
class Prepared:
    lesson: Lesson
    example: Any
    """None if nothing can be learned from the lesson."""
    exact: bool = True


def lessons_in(records: Iterable[Record], kind: Kind) -> list[Lesson]:
    """One lesson for each item of a kind that has an answer or, for a cluster, references.

    Of several annotators' compressions the shortest is gold, as in Li et al.; of several paths,
    the last.
    """
    by_item: dict[tuple[str | None, Item], tuple[Record, list[Label]]] = {}
    for record in records:
        if record.item.kind == kind:
            _, labels = by_item.setdefault((record.collection, record.item), (record, []))
            labels += [label for label in record.labels if label.outcome == "answer"]
    lessons = []
    for record, labels in by_item.values():
        if labels:
            gold = (
                min(labels, key=lambda label: sum(label.keep)) if kind == "sentence" else labels[-1]
            )
            lessons.append(Lesson(record, gold))
        elif kind == "cluster" and record.item.references:
            lessons.append(Lesson(record, None))
    return lessons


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
        return [
            self._path(lesson, settings)
            if lesson.record.item.kind == "cluster"
            else self._deletion(lesson)
            for lesson in lessons
        ]

    def _path(self, lesson: Lesson, settings: PathSettings) -> Prepared:
        item, label = lesson.record.item, lesson.label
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


def _shown(graph: WordGraph, label: Label | None) -> list[Nodes]:
    """The candidates that the annotator saw. An imported label may hold anything there."""
    try:
        return [graph.nodes_at(path) for path in label.shown["candidates"]] if label else []
    except (TypeError, KeyError, IndexError, ValueError):
        return []

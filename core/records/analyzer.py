"""Items to the analysed values that systems compute on."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from ..progress import Progress
from ..text import Cluster, Reference, Sentence, Topic, split_sentences, untagged
from ..text.analysis import SentenceAnalyzer
from .item import Item


class Analyzer(SentenceAnalyzer):
    def cluster(self, item: Item) -> Cluster:
        return Cluster(self.sentences(item.sentences, item.language), _references(item))

    def topic(self, item: Item) -> Topic:
        sentences = iter(self.sentences(item.sentences, item.language))
        documents = tuple(tuple(islice(sentences, len(document))) for document in item.documents)
        return Topic(documents, _references(item))

    def sentence(self, item: Item) -> Sentence:
        return self.sentences(item.sentences, item.language)[0]

    def prepare(self, items: Iterable[Item], progress: Progress | None = None) -> None:
        """Tag many items ahead of their use."""
        self.tag_ahead(((item.sentences, item.language) for item in items), progress)


def _references(item: Item) -> tuple[Reference, ...]:
    return tuple(
        Reference(
            text,
            tuple(untagged(part, item.language) for part in split_sentences(text, item.language)),
        )
        for text in item.references
    )

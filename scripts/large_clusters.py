"""Stand-ins for large clusters with references, which no corpus has in a `train` split."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.corpora import analyzer, load
from core.fusion import WordGraph
from core.fusion.support import support_of
from core.records import Item, Record
from core.text import Sentence, Tokenized

_ASPECTS = 30
_FEWEST_OPINIONS, _MOST_OPINIONS = 10, 100
_REFERENCES = 2
_FEWEST_HEADLINES, _MOST_HEADLINES = 5, 20


def large_clusters(corpora: Path) -> Iterator[Record]:
    """A product's reviews, the opinions of one aspect, and a story's headlines."""
    for name in ("amazon", "yelp"):
        topics = load(corpora, f"topics/fewsum-{name}-train")
        yield from map(_reviews, topics)
        yield from _opinions(name, topics)
    yield from _stories(load(corpora, "clusters/uci-headlines"))


def _reviews(record: Record) -> Record:
    """A fusion is one sentence, so each sentence of a summary is a reference of its own."""
    summaries = analyzer().topic(record.item).references
    references = [one.text for summary in summaries for one in summary.sentences]
    return _cluster(record.item.id, record.item.sentences, references)


def _opinions(name: str, topics: Sequence[Record]) -> Iterator[Record]:
    """All that reviews say of one noun, such as "service", against what their summaries say."""
    said: list[tuple[Tokenized, set[str]]] = []
    summed_up: list[Sentence] = []
    for record in topics:
        topic = analyzer().topic(record.item)
        said += zip(record.item.sentences, map(_nouns, topic.sentences), strict=True)
        summed_up += [one for reference in topic.references for one in reference.sentences]
    counts = Counter(noun for one in summed_up for noun in sorted(_stems(one)))
    nouns = Counter(noun for _, of_sentence in said for noun in of_sentence)
    aspects = [noun for noun, _ in counts.most_common() if nouns[noun] >= _FEWEST_OPINIONS]
    for noun in aspects[:_ASPECTS]:
        sentences = [text for text, of_sentence in said if noun in of_sentence]
        references = [one.text for one in summed_up if noun in _stems(one)]
        yield _cluster(f"{name}:{noun}", sentences[:_MOST_OPINIONS], references)


def _stories(records: Sequence[Record]) -> Iterator[Record]:
    """A story's headlines, with those that say most of what the rest say held out as references."""
    for record in records:
        cluster = analyzer().cluster(record.item)
        cluster = replace(cluster, sentences=cluster.sentences[:_MOST_HEADLINES])
        central = support_of(WordGraph(cluster)).central
        held_out, rest = central[:_REFERENCES], sorted(central[_REFERENCES:])
        if len(rest) >= _FEWEST_HEADLINES:
            references = [cluster.sentences[number].text for number in held_out]
            yield _cluster(record.item.id, [record.item.sentences[at] for at in rest], references)


def _cluster(name: str, sentences: Sequence[Tokenized], references: Sequence[str]) -> Record:
    return Record(Item("cluster", name, (tuple(sentences),), tuple(references)))


def _nouns(sentence: Sentence) -> set[str]:
    return {token.stem for token in sentence.tokens if token.pos == "NOUN"}


def _stems(sentence: Sentence) -> set[str]:
    return {token.stem for token in sentence.tokens}

"""What a topic's text says about how likely each of its bigrams is to be in a summary."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import log

from ...compression import DocumentFrequencies
from ...compression.frequencies import Bigram
from ...grammar.marks import quoted_positions
from ...grammar.standalone import speaks_personally
from ...text import Sentence, Token, Topic

# With this share of sentences in the first or second person, a topic is wholly personal.
_PERSONAL_SHARE = 0.2
_LATEST = 3
_DEEPEST = 5


def concept_features(
    topic: Topic, frequencies: DocumentFrequencies
) -> dict[Bigram, dict[str, float]]:
    """For each stemmed bigram: its counts, and the mean of what is true of its occurrences."""
    traits: defaultdict[Bigram, Counter[str]] = defaultdict(Counter)
    words: dict[Bigram, tuple[Token, Token]] = {}
    mentions: Counter[Bigram] = Counter()
    for sentence, (_, position) in zip(topic.sentences, topic.places, strict=True):
        for first, second, names in _occurrences(sentence, position, frequencies):
            bigram = first.stem, second.stem
            traits[bigram].update(names)
            mentions[bigram] += 1
            words.setdefault(bigram, (first, second))
    return {
        bigram: {name: count / mentions[bigram] for name, count in traits[bigram].items()}
        | _counts(*words[bigram], mentions[bigram], frequencies)
        for bigram in traits
    }


def personal_register(topic: Topic) -> float:
    """From 0 for reports to 1 for reviews and the like, whose summaries keep other things."""
    share = sum(map(speaks_personally, topic.sentences)) / len(topic.sentences)
    return min(share / _PERSONAL_SHARE, 1.0) ** 2


def _counts(
    first: Token, second: Token, mentions: int, frequencies: DocumentFrequencies
) -> dict[str, float]:
    count = frequencies.bigrams[first.stem, second.stem]
    shape = "".join("s" if token.is_stop else "c" for token in (first, second))
    left, right = (log(frequencies.unigrams[token.stem]) for token in (first, second))
    return {
        "bias": 1.0,
        "log documents": log(frequencies.documents),
        "log frequency": log(count),
        "log mentions a document": log(mentions / count),
        f"shape={shape}": 1.0,
        f"log frequency, shape={shape}": log(count),
        f"left log frequency, shape={shape}": left,
        f"right log frequency, shape={shape}": right,
        f"lower log frequency, shape={shape}": min(left, right),
        f"left={first.stem}": 1.0,
        f"right={second.stem}": 1.0,
        f"pair={first.stem} {second.stem}": 1.0,
    }


def _occurrences(
    sentence: Sentence, position: int, frequencies: DocumentFrequencies
) -> Iterator[tuple[Token, Token, list[str]]]:
    tokens = sentence.tokens
    quoted = quoted_positions(sentence)
    shared = [frequencies.unigrams[token.stem] > 1 for token in tokens if token.is_content]
    of_sentence = [
        f"position={min(position, _LATEST)}",
        f"shared fifths={5 * sum(shared) // max(len(shared), 1)}",
        f"personal={speaks_personally(sentence)}",
    ]
    words = [index for index, token in enumerate(tokens) if token.is_word]
    for number, (left, right) in enumerate(pairwise(words)):
        first, second = tokens[left], tokens[right]
        names = [
            *of_sentence,
            f"sixes before={min(number // 6, 5)}",
            f"quoted={left in quoted}",
            f"between={tokens[left + 1].lower if right > left + 1 else ''}",
        ]
        if sentence.tagged:
            names += [
                f"tags={first.tag} {second.tag}",
                f"left relation={first.dep}",
                f"right relation={second.dep}",
                f"entities={first.entity} {second.entity} {second.continues_entity}",
                f"linked={first.head == right} {second.head == left} {first.head == second.head}",
                f"depth={min(sentence.depths[left], sentence.depths[right], _DEEPEST)}",
            ]
        yield first, second, names

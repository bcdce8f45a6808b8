"""A cluster's keyphrases, as Boudin and Morin (2013) find them to rerank paths."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np

from ..text import Cluster, Sentence, Token

Phrase = tuple[str, ...]

_DAMPING = 0.85
_CONVERGED = 1e-6
_MOST_ITERATIONS = 200
_LONGEST = 6
"""A longer run of nouns is a list, or untagged text, and is cut into phrases of this length."""


def keyphrases(cluster: Cluster) -> dict[Phrase, float]:
    """Runs of nouns and adjectives with their scores: the words' TextRank over the length plus 1.

    Of a phrase and the shorter ones made of its words, only the best is kept. In untagged text
    every content word counts as a noun.
    """
    runs = [_runs(sentence) for sentence in cluster.sentences]
    ranks = text_rank([[token.lower for run in row for token in run] for row in runs])
    phrases = dict.fromkeys(
        tuple(token.lower for token in run[start : start + _LONGEST])
        for row in runs
        for run in row
        if any(token.pos != "ADJ" for token in run)
        for start in range(0, len(run), _LONGEST)
    )
    scores = {one: sum(ranks[word] for word in one) / (len(one) + 1) for one in phrases}
    best = dict.fromkeys(max(group, key=scores.__getitem__) for group in _groups(phrases))
    inside_another = {part for phrase in best for part in _parts(phrase) if part != phrase}
    return {phrase: scores[phrase] for phrase in best if phrase not in inside_another}


def keyphrase_score(scores: dict[Phrase, float], words: Phrase) -> float:
    """The sum over the keyphrases in a sentence, plus 1 so that one with none can be ranked."""
    return 1 + sum(scores.get(part, 0.0) for part in _parts(words))


def text_rank(sentences: Sequence[Sequence[str]]) -> dict[str, float]:
    """TextRank (Mihalcea and Tarau 2004), where a link weighs the sentences that two words share.

    The links are never listed, since a long sentence has quadratically many.
    """
    numbers: dict[str, int] = {}
    members = [
        (row, numbers.setdefault(word, len(numbers)))
        for row, sentence in enumerate(sentences)
        for word in dict.fromkeys(sentence)
    ]
    if not members:
        return {}
    rows, words = np.array(members).T

    def from_neighbours(values: np.ndarray) -> np.ndarray:
        return np.bincount(words, np.bincount(rows, values[words])[rows] - values[words])

    ranks = np.ones(len(numbers))
    degrees = np.maximum(from_neighbours(ranks), 1)
    for _ in range(_MOST_ITERATIONS):
        before, ranks = ranks, 1 - _DAMPING + _DAMPING * from_neighbours(ranks / degrees)
        if np.abs(ranks - before).max() < _CONVERGED:
            break
    return dict(zip(numbers, ranks.tolist(), strict=True))


def _runs(sentence: Sentence) -> list[list[Token]]:
    def is_candidate(token: Token) -> bool:
        return token.is_content and token.pos in ("NOUN", "PROPN", "ADJ", "")

    return [list(run) for wanted, run in groupby(sentence.tokens, is_candidate) if wanted]


def _groups(phrases: Iterable[Phrase]) -> list[list[Phrase]]:
    """Each phrase joins every longer one that has all of its words, or else starts a group."""
    groups: list[list[Phrase]] = []
    groups_with: defaultdict[str, set[int]] = defaultdict(set)
    for phrase in sorted(phrases, key=len, reverse=True):
        homes = set.intersection(*sorted((groups_with[word] for word in phrase), key=len))
        for home in homes:
            groups[home].append(phrase)
        if not homes:
            for word in phrase:
                groups_with[word].add(len(groups))
            groups.append([phrase])
    return groups


def _parts(words: Phrase) -> Iterable[Phrase]:
    """Each run of words that is short enough to be a keyphrase, once."""
    return dict.fromkeys(
        words[start : start + length]
        for start in range(len(words))
        for length in range(1, _LONGEST + 1)
    )

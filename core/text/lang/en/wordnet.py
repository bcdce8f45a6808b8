"""How near two English words are in WordNet 3.0's hierarchies of nouns and verbs."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import Any

from .tables import read_table

# WordNet's own rules for undoing regular inflection, as "ending>replacement".
_ENDINGS = {
    "noun": "s> ses>s ves>f xes>x zes>z ches>ch shes>sh men>man ies>y",
    "verb": "s> ies>y es>e es> ed>e ed> ing>e ing>",
}


def path_similarity(first: str, second: str) -> float:
    """1 / (1 + the links between the closest senses of two lower-case words, via a hypernym).

    It is 1 for synonyms, and 0 for words with no hypernym in common or not in WordNet.

    >>> path_similarity("dog", "cat")
    0.2
    """
    above_first, above_second = _hypernyms(first), _hypernyms(second)
    shared = above_first.keys() & above_second.keys()
    return max((1 / (1 + above_first[one] + above_second[one]) for one in shared), default=0.0)


@cache
def _table() -> Any:
    return read_table("wordnet")


@lru_cache(maxsize=20_000)
def _hypernyms(word: str) -> dict[int, int]:
    """The word's senses and all that lie above them, each with its least distance."""
    distances = {sense: 0 for part in _ENDINGS for sense in _senses(word, part)}
    queue = list(distances)
    for sense in queue:
        for parent in _table()["hypernyms"][sense]:
            if parent not in distances:
                distances[parent] = distances[sense] + 1
                queue.append(parent)
    return distances


def _senses(word: str, part: str) -> list[int]:
    rules = (rule.split(">") for rule in _ENDINGS[part].split())
    lemmas = _table()["irregular"][part].get(word) or [
        word.removesuffix(ending) + base for ending, base in rules if word.endswith(ending)
    ]
    return [sense for lemma in (word, *lemmas) for sense in _table()["senses"][part].get(lemma, ())]

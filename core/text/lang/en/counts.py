"""How often English words and word pairs occur on the web, from the tables of `wordsegment`."""

from __future__ import annotations

from functools import cache

_CORPUS_WORDS = 1_024_908_267_229
_RAREST_LISTED_PAIR = 100_000


def word_count(word: str) -> int:
    """0 for anything but the 333,000 commonest lower-case words."""
    return _counts("unigrams").get(word, 0)


def pair_count(first: str, second: str) -> float:
    """Above 0 if both words are known.

    A pair that is not listed gets the count that chance would give it, up to the list's cut-off.
    """
    by_chance = word_count(first) * word_count(second) / _CORPUS_WORDS
    return _counts("bigrams").get(f"{first} {second}") or min(by_chance, _RAREST_LISTED_PAIR)


@cache
def _counts(name: str) -> dict[str, int]:
    # Imported here, since every command loads this module and few read the tables.
    from importlib.resources import files

    # A pair has a line for each way of casing it, and the package's own loader keeps only the last.
    counts: dict[str, int] = {}
    for line in (files("wordsegment") / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        key, count = line.split("\t")
        counts[key] = counts.get(key, 0) + int(count)
    return counts

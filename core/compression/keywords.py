"""Finding the words that a user wants kept."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..text import Sentence
from ..text.languages import fold


def find_phrases(sentence: Sentence, phrases: Iterable[str]) -> set[int]:
    """The positions of each word or phrase, wherever it occurs and in any case.

    It is the text that is searched, so "don't" and "well-known" are found however they were cut
    into tokens. Part of a word is no match.

    >>> sorted(find_phrases(untagged(tokenize("Art in New York is smart")), ["art", "new york"]))
    [0, 2, 3]
    """
    text = ""
    owners: list[int] = []
    edges = set()
    for index, token in enumerate(sentence.tokens):
        edges |= {len(text), len(text) + len(token.lower)}
        text += token.lower + " " * token.space
        owners += [index] * (len(text) - len(owners))
    edges |= {edge for mark in re.finditer(r"\W", text) for edge in mark.span()}
    found: set[int] = set()
    for phrase in filter(str.strip, phrases):
        pieces = (
            " ?".join(map(re.escape, re.findall(r"\w+|\W", word))) for word in fold(phrase).split()
        )
        # A lookahead finds occurrences that overlap.
        for match in re.finditer(f"(?=({' '.join(pieces)}))", text):
            if edges.issuperset(match.span(1)):
                found.update(owners[slice(*match.span(1))])
    return found

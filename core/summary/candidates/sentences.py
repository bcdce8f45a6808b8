"""Which of a topic's sentences a summary may draw on."""

from __future__ import annotations

from ...text import Topic, spelling_of

FEWEST_WORDS = 5


def distinct_sentences(topic: Topic, budget: int | None = None) -> list[int]:
    """Indices into `topic.sentences`, without repeats and those that have no word.

    Given a budget, those under five words are left out as in the paper, unless no other fits it.
    """
    first: dict[tuple[str, ...], int] = {}
    for number, sentence in enumerate(topic.sentences):
        if words := spelling_of(sentence.tokens):
            first.setdefault(words, number)
    if budget is not None and any(FEWEST_WORDS <= len(words) <= budget for words in first):
        return [number for words, number in first.items() if len(words) >= FEWEST_WORDS]
    return list(first.values())

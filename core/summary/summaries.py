"""A summary, whose every sentence knows where its words came from."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from ..grammar import Sources
from ..grammar.standalone import opening_clutter
from ..text import Position, Token, Topic, count_words, write

Wording = tuple[Position, ...]
"""A sentence for a summary: for each token, an index into `topic.sentences` and one into that."""

_ENDS = (".", "!", "?", "…", "。", "！", "？", "।", "؟")
_CLOSERS = "\"'”’»)]"


@dataclass(frozen=True)
class Source:
    document: int
    sentence: int
    """Its position in that document."""
    kept: tuple[int, ...]
    """The positions of the tokens that were taken from it."""


@dataclass(frozen=True)
class SummarySentence:
    text: str
    words: int
    sources: tuple[Source, ...]
    """One for a whole or compressed sentence, and several for a fused one."""
    refusal: str = ""
    """Why the guards would refuse it. Only the baselines and the paper's preset write such."""


@dataclass(frozen=True)
class Summary:
    sentences: tuple[SummarySentence, ...]
    """Empty if nothing fits the budget."""
    exact: bool = True

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)


def whole(topic: Topic, number: int) -> Wording:
    return tuple((number, index) for index in range(len(topic.sentences[number])))


def tokens_of(topic: Topic, wording: Iterable[Position]) -> list[Token]:
    return [topic.sentences[number].tokens[index] for number, index in wording]


def summary_of(topic: Topic, wordings: Sequence[Wording], *, exact: bool = True) -> Summary:
    return Summary(tuple(summary_sentence(topic, wording) for wording in wordings), exact)


def summary_sentence(topic: Topic, wording: Wording, stop: str = ".") -> SummarySentence:
    tokens = tokens_of(topic, wording)
    text = write(tokens)
    sources = tuple(
        Source(document, sentence, tuple(index for _, index in positions))
        for (document, sentence), positions in groupby(
            sorted(set(wording)), key=lambda position: topic.places[position[0]]
        )
    )
    # Without a stop, a headline would run into the sentence after it.
    ended = text.rstrip(_CLOSERS).endswith(_ENDS)
    text += "" if ended else stop
    return SummarySentence(text, count_words(tokens), sources, refusal_of(topic, wording))


def refusal_of(topic: Topic, wording: Wording) -> str:
    """Why the guards refuse a sentence, or "" if they do not. A dateline may always go."""
    used = list(dict.fromkeys(number for number, _ in wording))
    sources = Sources([topic.sentences[number] for number in used])
    positions = tuple((used.index(number), index) for number, index in wording)
    if not (refusal := sources.refusal(positions)):
        return ""
    clutter = min(opening_clutter(topic.sentences[used[0]]), positions[0][1])
    return sources.refusal((*((0, at) for at in range(clutter)), *positions)) and refusal

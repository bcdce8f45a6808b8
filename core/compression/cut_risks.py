"""How likely a cut is to break a sentence, by the words on either side of each of its ends.

The rules go by the parse, and so cannot see where the parser has slipped, nor that "a free agent"
is no kind of agent. The weights are fitted by scripts/train_cut_risks.py.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import exp

from ..grammar.tree import is_time, is_title
from ..text import Sentence

Facts = list[str]


def cut_risks(sentence: Sentence, weights: Mapping[str, float]) -> list[tuple[float, float]]:
    """Before each token, the risk of starting a cut there and that of ending one.

    Punctuation may fall on either side, so all places between two words have the same risks.
    """
    risks = [(0.0, 0.0)] * len(sentence)
    for (left, right), both in gap_facts(sentence):
        start, end = (min(exp(sum([weights.get(fact, 0.0) for fact in one])), 1.0) for one in both)
        risks[left + 1 : right + 1] = [(start, end)] * (right - left)
    return risks


def gap_facts(sentence: Sentence) -> Iterator[tuple[tuple[int, int], tuple[Facts, Facts]]]:
    """For each gap between two words, the facts of starting a cut there, and of ending one."""
    words = [index for index, token in enumerate(sentence.tokens) if token.is_word]
    spans = _spans(sentence)
    for left, right in pairwise(words):
        start = _facts(sentence, spans, "start", left, right, words[-1])
        yield (left, right), (start, _facts(sentence, spans, "end", right, left, words[0]))


def _spans(sentence: Sentence) -> list[list[int]]:
    """The first and last word of each token's phrase."""
    spans = [[index, index] for index in range(len(sentence))]
    for index in reversed(sentence.top_down[1:]):
        if sentence.tokens[index].is_word or sentence.children[index]:
            above = spans[sentence.tokens[index].head]
            above[:] = min(above[0], spans[index][0]), max(above[1], spans[index][1])
    return spans


def _facts(
    sentence: Sentence,
    spans: Sequence[Sequence[int]],
    side: str,
    kept: int,
    cut: int,
    outermost: int,
) -> Facts:
    """`top` heads the largest phrase that the cut can take from this end."""
    tokens, above = sentence.tokens, sentence.ancestry(kept)
    top = next((at for at in reversed(sentence.ancestry(cut)) if at not in above), cut)
    inner, outer, phrase, head = tokens[cut], tokens[kept], tokens[top], tokens[tokens[top].head]
    beyond = tokens[min(max(kept + (1 if kept > cut else -1), 0), len(tokens) - 1)]
    marked = "mark" if abs(kept - cut) > 1 else "bare"
    reach = "outer" if outermost in spans[top] else "inner"
    size = min((spans[top][1] - spans[top][0] + 1).bit_length(), 3)
    beside = "behind" if (phrase.head < kept) == (kept < cut) else "over"
    place = "here" if phrase.head == kept else beside
    named = [
        "",
        f"{reach} size={size}",
        f"{reach} phrase={phrase.relation}",
        f"phrase={phrase.relation} head={head.pos}",
        f"phrase={phrase.relation} head={head.relation}",
        f"phrase={phrase.relation} {place} {phrase.pos}",
        f"time={is_time(sentence, top)} title={is_title(sentence, top)}",
        f"length={min(len(tokens) // 15, 4)}",
        f"kept in {tokens[above[-2]].relation if above[1:] else ''} depth={min(len(above), 6)}",
        f"beyond={beyond.pos}",
        f"kept={outer.tag}",
        f"kept={outer.relation}",
        f"cut={inner.tag}",
        f"cut={inner.relation}",
        f"tags={outer.pos} {inner.pos}",
        f"names={outer.entity_kind} {inner.entity_kind}",
        f"kept word={outer.lower}",
        f"cut word={inner.lower}",
        f"head word={head.lemma}",
    ]
    return [side, *(f"{side} {marked} {fact}" for fact in named)]

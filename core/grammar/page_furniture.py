"""Telling an article's own sentences from the headlines, captions and credits scraped with it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..text import Sentence
from ..text.marks import DOUBLE_QUOTES
from .marks import quoted_positions
from .standalone import (
    cites_a_source,
    clause_faults,
    dateline,
    is_ended,
    is_personal,
    opening_clutter,
    reads_as_edited,
)
from .tree import ARGUMENTS, children_of, words_of

ASIDE = "the writer's aside"
OUTSIDE_THE_TEXT = ("a caption", "a headline")
"""The article runs on past these, as if they were not there."""

_CREDIT = r"\((?:[A-Z][^()]*)\)"
_ENDS_IN_CREDIT = re.compile(rf"[.…][\"”’]? ?{_CREDIT}\W*$")
_OPENS_WITH_CREDIT = re.compile(rf"{_CREDIT}\W*$|\([A-Z][^()]*/[^()]*\)")
_RUN_TOGETHER = re.compile(r"[a-z\d]{2}[.!?][\"”]?[A-Z][a-z]|[a-z]{2}[.!?][\"”’] [A-Z]")
_SHOUTED = re.compile(r"^[A-Z]{5,}\b\S* [A-Z]|\b[A-Z]{4,} [A-Z]{2,} [A-Z]{3,}")
_SIGNS_A_POST = re.compile(r"[—–-] ?[^()]{1,50}\(@")
_FULL_DATE = re.compile(r"day, [A-Z][a-z]+\.? \d\d?, (19|20)\d\d\b")
_LONGEST_QUOTATION = 6
_LONGEST_NOTICE = 8
_LATEST_START = 8
_LONGEST_LABEL = 12
_YEAR = re.compile(r"\d, (19|20)\d\d\b")


def furniture(document: Sequence[Sentence]) -> list[str]:
    """For each sentence, what it is if it is not the article's prose, or else ""."""
    # Where few lines end in a stop, as in notes, its absence says nothing.
    punctuated = 2 * sum(map(is_ended, document)) > len(document)
    kinds, quoted = [], set(_inside_quotations(document))
    for at, sentence in enumerate(document):
        tokens = sentence.tokens[opening_clutter(sentence) :]
        text = "".join(token.text + " " * token.space for token in tokens)
        after = document[at + 1].text if at + 1 < len(document) else ""
        found = {
            "a caption": _ENDS_IN_CREDIT.search(text)
            or _OPENS_WITH_CREDIT.match(after)
            or _SIGNS_A_POST.match(after)
            or _FULL_DATE.search(text)
            or (tells_a_scene(sentence) and _YEAR.search(text)),
            "a headline": punctuated and not is_ended(sentence),
            "boilerplate": any(words_of(sentence).prose.page_furniture.find(tokens))
            or _SHOUTED.search(text)
            or text.startswith(("(", "[", "•", "*")),
            "part of a quotation": at in quoted
            or _is_edited_quotation(sentence)
            or (at and _belongs_to(sentence, document[at - 1])),
            ASIDE: _addresses_reader(sentence),
            "run together": _RUN_TOGETHER.search(text),
        }
        kinds.append(next((kind for kind, present in found.items() if present), ""))
    for at in range(1, len(kinds) - 1):
        if kinds[at - 1] == kinds[at + 1] == "a caption":
            kinds[at] = "a caption"
    start = _start(document)
    kinds[:start] = [kind or "a headline" for kind in kinds[:start]]
    # A short page that mostly speaks to its reader is a site's notice.
    if len(kinds) <= _LONGEST_NOTICE and 2 * kinds.count(ASIDE) >= len(kinds) > 2:
        return [kind or "boilerplate" for kind in kinds]
    return kinds


def _start(document: Sequence[Sentence]) -> int:
    """An article starts at its dateline, or else at its first full sentence."""
    top = list(enumerate(document[:_LATEST_START]))
    full = (at for at, one in top if not _is_label(one))
    return next((at for at, one in top if _is_datelined(one)), next(full, 0))


def _is_label(sentence: Sentence) -> bool:
    short = sentence.word_count <= _LONGEST_LABEL
    return short and "a fragment" in clause_faults(sentence, range(len(sentence)))


def _is_datelined(sentence: Sentence) -> bool:
    """Whether it opens with a place in capitals, and not with a "FILE -" or an "UPDATE -"."""
    head = sentence.tokens[: dateline(sentence.tokens)]
    placed = any(one.entity_kind == "place" or one.text == ")" for one in head)
    return placed and head[0].text.isupper() and reads_as_edited(sentence)


def _inside_quotations(document: Sequence[Sentence]) -> Iterator[int]:
    """The sentences between one that opens a quotation and one that closes it."""
    opened = None
    for at, sentence in enumerate(document):
        if marks := [one for one in sentence.tokens if one.text in DOUBLE_QUOTES]:
            closes = marks[0].attachment != "right"
            if opened is not None and closes and at - opened <= _LONGEST_QUOTATION:
                yield from range(opened + 1, at)
            opened = at if marks[-1].attachment == "right" else None


def _belongs_to(sentence: Sentence, before: Sentence) -> bool:
    """Whether it follows a colon, or only says who spoke: '"Why not?" Venn wrote on her blog.'"""
    if before.tokens[-1].text not in DOUBLE_QUOTES:
        return before.text.endswith(":")
    return cites_a_source(sentence) and not children_of(sentence, sentence.root, *ARGUMENTS)


def _is_edited_quotation(sentence: Sentence) -> bool:
    """An editor's square brackets show a quotation, though its marks are in other sentences."""
    quoted, tokens = quoted_positions(sentence), sentence.tokens
    return any(
        one.text == "[" and at not in quoted and any(map(str.isalpha, following.text))
        for at, (one, following) in enumerate(pairwise(tokens))
    )


def _addresses_reader(sentence: Sentence) -> bool:
    quoted = quoted_positions(sentence)
    return (_is_an_order(sentence) and sentence.root not in quoted) or any(
        (is_personal(token, sentence.language) or token.relation == "interjection")
        and at not in quoted
        and token.pos != "PROPN"
        for at, token in enumerate(sentence.tokens)
    )


def _is_an_order(sentence: Sentence) -> bool:
    """Such as "Check out the map" and "Just ask Venn"."""
    if not sentence.parsed:
        return False
    root, before = sentence.tokens[sentence.root], sentence.tokens[: sentence.root]
    plain = root.is_verb and root.lower == root.lemma
    return plain and all(one.pos in ("ADV", "CCONJ", "INTJ") for one in before)


def tells_a_scene(sentence: Sentence) -> bool:
    """Whether it tells an action in the simple present, as a caption does."""
    language = words_of(sentence)
    if not (sentence.parsed and language.style):
        return False
    verb = sentence.tokens[sentence.root]
    first = sentence.tokens[
        min(children_of(sentence, sentence.root, "auxiliary", "passive"), default=sentence.root)
    ]
    return (
        verb.is_verb
        and not children_of(sentence, sentence.root, "auxiliary")
        and first.tag in language.parser.finite_tags - language.parser.past_tags
        and verb not in words_of(sentence).prose.timeless_verbs
        and verb.lemma not in language.style.speech_verbs
    )

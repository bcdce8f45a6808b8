"""Telling an article's own sentences from the headlines, captions and credits scraped with it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..text import Sentence
from .marks import final_stops, quoted_positions
from .standalone import is_personal, opening_clutter
from .tree import children_of, words_of

_CREDIT = r"\((?:[A-Z][^()]*)\)"
_ENDS_IN_CREDIT = re.compile(rf"[.…][\"”’]? ?{_CREDIT}\W*$")
_OPENS_WITH_CREDIT = re.compile(rf"{_CREDIT}\W*$|\([A-Z][^()]*/[^()]*\)")
_RUN_TOGETHER = re.compile(r"[a-z\d]{2}[.!?][\"”]?[A-Z][a-z]|[a-z]{2}[.!?][\"”’] [A-Z]")
_SHOUTED = re.compile(r"^[A-Z]{5,}\b\S* [A-Z]|\b[A-Z]{4,} [A-Z]{2,} [A-Z]{3,}")
_YEAR = re.compile(r"\d, (19|20)\d\d\b")


def furniture(document: Sequence[Sentence]) -> list[str]:
    """For each sentence, what it is if it is not the article's prose, or else ""."""
    # Where few lines end in a stop, as in notes, its absence says nothing.
    punctuated = 2 * sum(bool(final_stops(one)) for one in document) > len(document)
    kinds = []
    for at, sentence in enumerate(document):
        tokens = sentence.tokens[opening_clutter(sentence) :]
        text = "".join(token.text + " " * token.space for token in tokens)
        after = document[at + 1].text if at + 1 < len(document) else ""
        found = {
            "a caption": _ENDS_IN_CREDIT.search(text)
            or _OPENS_WITH_CREDIT.match(after)
            or (tells_a_scene(sentence) and _YEAR.search(text)),
            "a headline": punctuated and not final_stops(sentence),
            "boilerplate": any(words_of(sentence).prose.page_furniture.find(tokens))
            or _SHOUTED.search(text)
            or text.startswith(("(", "[", "•", "*")),
            "the writer's aside": _addresses_reader(sentence),
            "run together": _RUN_TOGETHER.search(text),
        }
        kinds.append(next((kind for kind, present in found.items() if present), ""))
    return kinds


def _addresses_reader(sentence: Sentence) -> bool:
    quoted = quoted_positions(sentence)
    return any(
        is_personal(token, sentence.language) and at not in quoted
        for at, token in enumerate(sentence.tokens)
    )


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

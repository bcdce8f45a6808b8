"""Which needs are only cautions: kept by default, but open to a model that labels have taught.

Many rules keep a modifier in case the parser has slipped, or in case a claim is a general one.
Such a deletion is usually harmless, and an annotator who makes it a habit has judged it so.
"""

from __future__ import annotations

from ...text import Sentence
from ...text.marks import BRACKETS
from ..marks import paired_marks
from ..tree import is_negation, is_set_off, is_time, opener_of, words_of
from .adjuncts import completes_verb
from .needs import Need, Reason

_QUALIFIERS = (Reason.NEGATION, Reason.DENIAL, Reason.CONDITION, Reason.EXCEPTION, Reason.SOURCE)
_DETAILS = ("adjective", "adverb", "compound", "apposition", "relative", "comment", "adverbial")


def is_caution(sentence: Sentence, need: Need) -> bool:
    position, other, reason = need
    words, token = words_of(sentence), sentence.tokens[other]
    if position is None or reason in (*_QUALIFIERS, Reason.ORDER):
        return False
    if reason is Reason.LIMIT:
        return token.lower in words.mildly_limiting
    if _is_bracketed(sentence, other, apart_from=position):
        return True
    if reason is Reason.SCOPE:
        return not _narrows_strictly(sentence, position)
    if token.head != position or not token.is_word:
        return False
    if token.relation == "phrase":
        governed = opener_of(sentence, other) in words.completing_prepositions
        figure = reason is Reason.OWNER or token.pos == "NUM"
        loose = (is_time(sentence, other) and not governed) or is_set_off(sentence, other)
        return (loose or not (governed or figure)) and not completes_verb(sentence, other)
    head = sentence.tokens[position]
    # "About 40", and "pleaded guilty".
    bound = head.pos == "NUM" or (head.is_verb and token.pos == "ADJ" and position < other)
    return token.relation in _DETAILS and not (bound or completes_verb(sentence, other))


def _narrows_strictly(sentence: Sentence, cue: int) -> bool:
    """Under these words a wider claim is false outright, and not only bolder."""
    words, token = words_of(sentence), sentence.tokens[cue]
    starts = (
        one[0]
        for kind in (words.conditions, words.exceptions)
        for one in kind.find(sentence.tokens)
    )
    return (
        is_negation(sentence, cue)
        or cue in starts
        or any(token in kind for kind in (words.universals, words.negative_verbs, words.denials))
        or token.lower in words.inverted_conditions
        or token in words.contrasts
        or token.tag in words.parser.superlative_tags
    )


def _is_bracketed(sentence: Sentence, index: int, *, apart_from: int) -> bool:
    return any(
        start <= index <= end and not start <= apart_from <= end
        for start, end in paired_marks(sentence)
        if sentence.tokens[start].text in BRACKETS
    )

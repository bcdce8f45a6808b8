"""The parts of an edited sentence that punctuation sets off, and that it is whole without."""

from __future__ import annotations

from collections.abc import Iterator

from ..text import Sentence, Token, count_words
from ..text.marks import DASHES, is_separator
from .marks import final_stops, paired_marks, quoted_positions
from .standalone import opening_clutter
from .tree import children_of, dependants_of, is_finite, is_noun, is_set_off, phrase_start, words_of

_FEWEST_LEFT = 10
_SHORTEST_CLAUSE = 4


def asides(sentence: Sentence) -> Iterator[range]:
    """Brackets, remarks between commas or dashes, an "also" and a last clause, each with its
    marks. None opens the sentence or cuts into a quotation.
    """
    if not sentence.parsed:
        return
    tokens, quoted, first = sentence.tokens, quoted_positions(sentence), opening_clutter(sentence)
    for span in dict.fromkeys((*brackets_in(sentence), *_links(sentence), *_set_off(sentence))):
        # Without its "police said", a claim would read as a fact.
        cites = any(_cites(sentence, at) for at in span)
        left = count_words((*tokens[first : span.start], *tokens[span.stop :]))
        whole = quoted.isdisjoint((span.start, span.stop - 1))
        if span.start > first and left >= _FEWEST_LEFT and whole and not cites:
            yield span


def brackets_in(sentence: Sentence) -> list[range]:
    return [range(a, b + 1) for a, b in paired_marks(sentence) if sentence.tokens[a].text == "("]


def _cites(sentence: Sentence, index: int) -> bool:
    """Whether a word gives the source of what stands outside its own phrase."""
    token, language = sentence.tokens[index], words_of(sentence)
    speaks = language.style is not None and token.lemma in language.style.speech_verbs
    own = children_of(sentence, index, "clause", "object")
    return (speaks and not own) or token in language.prose.source_links


def _links(sentence: Sentence) -> Iterator[range]:
    """An "also" or a ", however," of the main verb."""
    tokens = sentence.tokens
    for at in children_of(sentence, sentence.root, "adverb"):
        if tokens[at] in words_of(sentence).prose.linking_adverbs and 0 < at < sentence.root:
            commas = [one.text == "," for one in (tokens[at - 1], tokens[at + 1])]
            if not sentence.children[at] and commas[0] == commas[1]:
                yield range(at - commas[0], at + 1 + commas[1])


def _set_off(sentence: Sentence) -> Iterator[range]:
    tokens = sentence.tokens
    end = min(final_stops(sentence), default=len(tokens))
    for index, token in enumerate(tokens):
        if not (token.is_word and 0 <= token.head < index):
            continue
        inside = [at for at in sentence.subtree(index) if at < end and not is_separator(tokens[at])]
        if not inside:
            continue
        start, stop = inside[0] - 1, inside[-1] + 1
        between = (at for at in range(start + 1, stop) if not is_separator(tokens[at]))
        if start < token.head or list(between) != inside:
            continue
        if stop == end and (joint := _joint(sentence, index, start + 1)):
            yield range(joint - (tokens[joint - 1].text == ","), stop)
        dashed = tokens[start].text in DASHES and token.relation in ("apposition", "relative")
        remark = _adds_a_remark(sentence, index) or (stop == end and _trails(sentence, index))
        if not (dashed or (tokens[start].text == "," and remark)):
            continue
        if stop == end:
            yield range(start, stop)
        elif tokens[stop].text == tokens[start].text and stop + 1 < end:
            if _joins_its_verb(sentence, token, stop + 1):
                yield range(start, stop + 1)
            elif not dashed and _is_attribution(sentence, stop + 1):
                yield range(start, stop)


def _joint(sentence: Sentence, index: int, first: int) -> int:
    """Where the "after" or the "and" is that ties on a clause, or else 0."""
    tokens, token, prose = sentence.tokens, sentence.tokens[index], words_of(sentence).prose
    if not (tokens[token.head].is_verb and len(tokens) - first > _SHORTEST_CLAUSE):
        return 0
    if token.relation == "conjunct":
        # Without its last member, a list has no "and".
        pair = children_of(sentence, token.head, "conjunct") == [index]
        pair = pair and tokens[token.head].relation != "conjunct"
        joint = (first - 1) * (pair and token.is_verb and first > token.head + _SHORTEST_CLAUSE)
    elif token.relation == "phrase":
        joint = first * any(one.is_verb for one in dependants_of(sentence, index))
    else:
        joint = first * (token.relation == "adverbial" and is_finite(sentence, index))
    return joint if joint and tokens[joint] in prose.loose_links else 0


def _adds_a_remark(sentence: Sentence, index: int) -> bool:
    """Whether it is a ", which...", a ", citing..." or a ", a move that..."."""
    tokens, token, parser = sentence.tokens, sentence.tokens[index], words_of(sentence).parser
    first = next(at for at in sentence.subtree(index) if tokens[at].is_word)
    if token.relation == "relative":
        return tokens[first].tag in parser.wh_word_tags
    if token.relation == "apposition":
        named = tokens[token.head].entity_kind == "person"
        age = named and token.pos == "NUM"
        return age or (token.pos == "NOUN" and tokens[first].relation == "determiner")
    if token.relation == "phrase" and tokens[token.head].is_verb:
        return first == index and token in words_of(sentence).prose.loose_links
    return first == index and token.tag in parser.participle_tags and token.relation != "conjunct"


def _trails(sentence: Sentence, index: int) -> bool:
    """Whether it is a circumstance of a verb, after a comma of its own."""
    token = sentence.tokens[index]
    if token.relation not in ("phrase", "adverbial") or not sentence.tokens[token.head].is_verb:
        return False
    start = phrase_start(sentence, index)
    own = is_set_off(sentence, index) and not sentence.tokens[start].continues_entity
    # A list that the parser has broken up would lose its "and".
    own = own and all(one.relation != "conjunction" for one in sentence.tokens[start:])
    return own and sentence.tokens[start] not in words_of(sentence).contrasts


def _joins_its_verb(sentence: Sentence, aside: Token, after: int) -> bool:
    """Whether the aside stands between a subject and its verb, which need no comma."""
    noun, verb = sentence.tokens[aside.head], sentence.tokens[after]
    own = noun.head in (after, verb.head)
    return is_noun(noun) and noun.relation == "subject" and verb.is_verb and own


def _is_attribution(sentence: Sentence, start: int) -> bool:
    """Whether all that is left is a "police said"."""
    style, root = words_of(sentence).style, sentence.root
    speaks = style is not None and sentence.tokens[root].lemma in style.speech_verbs
    return speaks and root >= start and all(one.text != "," for one in sentence.tokens[start:root])

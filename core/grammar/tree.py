"""Questions about a token's place in its sentence's dependency tree."""

from __future__ import annotations

from itertools import takewhile

from ..text import Sentence, Token
from ..text.lang import Language, language_of
from ..text.marks import is_separator
from ..text.values import Relation
from .marks import is_mark

ARGUMENTS: tuple[Relation, ...] = ("object", "complement", "clause")


def words_of(sentence: Sentence) -> Language:
    return language_of(sentence.language)


def children_of(sentence: Sentence, index: int, *relations: Relation) -> list[int]:
    return [one for one in sentence.children[index] if sentence.tokens[one].relation in relations]


def dependants_of(sentence: Sentence, index: int) -> list[Token]:
    return [sentence.tokens[child] for child in sentence.children[index]]


def is_noun(token: Token) -> bool:
    return token.pos in ("NOUN", "PROPN")


def is_predicate(sentence: Sentence, index: int) -> bool:
    return sentence.tokens[index].is_verb or bool(children_of(sentence, index, "subject"))


def phrase_start(sentence: Sentence, index: int) -> int:
    """The first word of the token's phrase."""
    while left := [c for c in sentence.children[index] if c < index and sentence.tokens[c].is_word]:
        index = left[0]
    return index


def phrase_opened_by(sentence: Sentence, index: int) -> list[int]:
    """A word, and the heads of the ever larger phrases that begin with it."""
    above = sentence.ancestry(index)
    opened = takewhile(lambda one: phrase_start(sentence, one) >= index - 1, above[1:])
    return [index, *(one for one in opened if one > index)]


def text_before(sentence: Sentence, index: int) -> str:
    start = phrase_start(sentence, index)
    return sentence.tokens[start - 1].text if start else ""


def opener_of(sentence: Sentence, index: int) -> str:
    """The preposition or conjunction of a phrase or clause, whether it heads it or hangs on it."""
    token = sentence.tokens[index]
    if token.pos in ("ADP", "SCONJ"):
        return token.lower
    markers = children_of(sentence, index, "marker") if token.is_verb else []
    first = sentence.tokens[markers[0] if markers else phrase_start(sentence, index)]
    opens = (
        first.relation == "marker"
        or first.pos in ("SCONJ", "PART")
        or first.tag in words_of(sentence).parser.wh_adverb_tags
    )
    return first.lower if opens else ""


def noun_of(sentence: Sentence, index: int) -> int:
    """The word that a phrase is about: a preposition's object, or else its head."""
    heads_object = sentence.tokens[index].pos in ("ADP", "SCONJ")
    return next(iter(children_of(sentence, index, "object")), index) if heads_object else index


def is_time(sentence: Sentence, index: int) -> bool:
    noun = sentence.tokens[noun_of(sentence, index)]
    return noun.entity_kind == "time" or noun in words_of(sentence).times


def is_set_off(sentence: Sentence, index: int) -> bool:
    """Whether a comma, dash or bracket comes before the phrase. What a colon brings is no aside."""
    start = phrase_start(sentence, index)
    if not start:
        return False
    before = sentence.tokens[start - 1]
    if before.text == "," and sentence.tokens[index].relation == "phrase" and start > 1:
        # In "accused Ruiz, a broker, of fraud" the comma only closes the aside.
        own = sentence.ancestry(index)
        earlier = (one for one in sentence.ancestry(start - 2) if one not in own)
        return not any(is_aside(sentence, one) for one in earlier)
    return before.text in ("(", "[") or (is_separator(before) and before.text != ":")


def is_aside(sentence: Sentence, index: int) -> bool:
    """Whether a phrase follows its head and a separator, and so wants another to close it."""
    token = sentence.tokens[index]
    joined = token.relation in ("conjunct", "conjunction")
    if index < token.head or joined or is_mark(sentence, index):
        return False
    start = next(one for one in sentence.subtree(index) if not is_mark(sentence, one))
    return start > 0 and is_separator(sentence.tokens[start - 1])


def describes_noun(sentence: Sentence, index: int) -> bool:
    """Whether a phrase is set off beside a noun, and so makes a claim of its own about that."""
    token = sentence.tokens[index]
    beside = token.relation in ("relative", "apposition") and is_noun(sentence.tokens[token.head])
    return beside and is_set_off(sentence, index)


def is_finite(sentence: Sentence, index: int) -> bool:
    """Whether a verb, or an auxiliary of it, has a tense. Without such tags, a subject shows it."""
    if not (tags := words_of(sentence).parser.finite_tags):
        return bool(children_of(sentence, index, "subject"))
    verbs = (index, *children_of(sentence, index, "auxiliary", "passive"))
    return any(sentence.tokens[one].tag in tags for one in verbs)


def is_past(sentence: Sentence, verb: int) -> bool:
    """Whether a verb tells of what has happened. "Is closed" and "will be closed" do not."""
    tokens, tags = sentence.tokens, words_of(sentence).parser.past_tags
    helpers = children_of(sentence, verb, "auxiliary", "passive")
    perfect = tokens[verb].tag in tags and not children_of(sentence, verb, "passive")
    return perfect or any(tokens[one].tag in tags for one in helpers)


def is_title(sentence: Sentence, index: int) -> bool:
    """Whether a token modifies a name from outside it, as "spokesman" and "carmaker" do."""
    tokens, token = sentence.tokens, sentence.tokens[index]
    if index > token.head or token.relation not in ("compound", "adjective"):
        return False
    name = tokens[token.head]
    if name.entity_kind == "organisation" and name.pos == "PROPN":
        nouns = (tokens[at] for at in children_of(sentence, token.head, "compound") if at >= index)
        return any(one.pos == "NOUN" and one.text.islower() for one in nouns)
    return name.entity_kind == "person" != token.entity_kind


def is_first_name(sentence: Sentence, index: int) -> bool:
    token = sentence.tokens[index]
    in_name = token.entity_kind == sentence.tokens[token.head].entity_kind == "person"
    return in_name and token.relation == "compound" and index < token.head


def introduces_title(sentence: Sentence, index: int) -> bool:
    """Whether a token is the "the" of "the singer Ana Ruiz", which goes when "singer" does."""
    token = sentence.tokens[index]
    return token.relation in ("determiner", "possessor") and any(
        is_title(sentence, one) for one in sentence.children[token.head]
    )


def leads_into_next(sentence: Sentence, index: int) -> bool:
    """Whether a word means nothing without the next, as in "thanks to" and "just days after"."""
    token, following = sentence.tokens[index : index + 2]
    measures = token.pos == "NOUN" and (token.relation == "phrase" or token.entity_kind == "time")
    bare = (token.pos, token.relation) in (("ADV", "adverb"), ("NOUN", "phrase"))
    opens = bare and following.pos == "ADP" and sentence.children[index] == (index + 1,)
    words = words_of(sentence)
    links = following.pos == "ADP" and token.lower in words.linking_words
    return opens or links or (measures and following in words.intervals)


def is_modifier(sentence: Sentence, index: int) -> bool:
    """Whether a word only describes its head: it opens no clause, and is no part of a name."""
    token = sentence.tokens[index]
    head = sentence.tokens[token.head]
    # Where the parser has missed the main verb, that verb hangs on the root as a modifier.
    verbless = head.head < 0 and token.is_verb and not is_predicate(sentence, token.head)
    if verbless or (index and leads_into_next(sentence, index - 1)):
        return False
    if token.relation == "relative":
        return not opener_of(sentence, index)
    if token.relation == "adverb":
        return token.pos == "ADV" and token.lower not in words_of(sentence).relative_words
    if token.relation in ("adjective", "compound"):
        in_name = token.pos == head.pos == "PROPN" and head.entity_kind != "person"
        in_date = token.entity_kind == head.entity_kind == "time"
        return token.is_word and is_noun(head) and index < token.head and not (in_name or in_date)
    return token.is_word and token.relation in ("phrase", "apposition", "comment")


def is_negation(sentence: Sentence, index: int) -> bool:
    token = sentence.tokens[index]
    return token.relation == "negation" or token in words_of(sentence).negations


def stretch_from(sentence: Sentence, start: int) -> range:
    """From a word up to the next separator or closing bracket, whatever the parser makes of it."""
    tokens = sentence.tokens
    for index in range(start + 1, len(tokens)):
        token = tokens[index]
        if token.text in (")", "]") or (is_separator(token) and not token.continues_entity):
            return range(start, index)
    return range(start, len(tokens))

"""Whether a sentence can be read without the text around it.

Overlap with a reference cannot see these faults, so they are rules and not learned. The word lists
are English; in other languages only the rules about punctuation apply.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..text import Sentence, Token, count_words
from ..text.lang import base_language
from ..text.lang.en import ENGLISH
from . import blindness
from .guards.qualifiers import has_qualifier
from .marks import paired_marks
from .tree import is_finite


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_PEOPLE = word_set("he she him his her he's she's he'll she'll he'd she'd")
_THINGS = word_set("it its they them their it's that's they're they've they'll")
_POINTERS = word_set("this that these those such both another")
_PRONOUN_SUBJECTS = word_set("i you he she it we they that there")
_CONNECTIVES = word_set("""and but or so yet however also plus still then meanwhile instead
    otherwise anyway moreover furthermore besides nevertheless now again well oh lastly finally
    second""")
_BOILERPLATE = tuple(
    """click here|read more|subscribe to|sign up for|all rights reserved|getty images|follow us|
    this story|this article|this is a developing|this is a breaking|check back|file photo|
    contributed to this|editor 's note|here 's what|here are|here is|watch live|
    driving the news|why it matters""".replace("\n    ", "").split("|")
)
_CUT_OFF = ("..", "…")
_DOUBLE_QUOTES = ('"', "“", "”")
_NEEDS_MORE = ("CC", "DT", "PRP$")
_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_SPEECH = word_set("""say tell add write report announce state argue claim warn note explain confirm
    show find suggest declare insist rule""")
_LINKING = word_set("be have do get make seem become")
_TITLES = word_set(
    "gov. sen. rep. gen. lt. col. sgt. rev. prof. dr. mr. mrs. ms. sens. reps. v. vs."
)
_FEWEST_WORDS = 4
_DASHES = ("-", "--", "–", "—", "―")
_LONGEST_DATELINE = 10


def quoted_positions(sentence: Sentence) -> set[int]:
    return {
        index
        for start, end in paired_marks(sentence)
        if sentence.tokens[start].text not in "([{"
        for index in range(start, end)
    }


def speaks_personally(sentence: Sentence) -> bool:
    """Whether the writer says "I", "we" or "you", in a sentence that quotes nobody."""
    tokens = sentence.tokens
    return any(map(_is_personal, tokens)) and all(one.text not in _DOUBLE_QUOTES for one in tokens)


def opening_clutter(sentence: Sentence) -> int:
    """How many tokens a dateline takes up, with any "But" or "However," that comes next."""
    tokens, count = sentence.tokens, _dateline(sentence.tokens)
    while _is_english(sentence) and count + 1 < len(tokens):
        token = tokens[count]
        alone = token.tag == "CC" or tokens[count + 1].text == ","
        if token.text not in ",!-" and not (token.lower in _CONNECTIVES and alone):
            break
        count += 1
    return 0 if count and (blindness(sentence) or has_qualifier(sentence, count)) else count


def _dateline(tokens: Sequence[Token]) -> int:
    """The length of an opening such as "OSLO (Wire) —": names alone, up to a dash or bracket."""
    for index, token in enumerate(tokens[:_LONGEST_DATELINE][:-2]):
        after = tokens[index + 1]
        dash = token.text in _DASHES and (token.text != "-" or token.attachment != "both")
        # The bracket of "Senator Venn (D)" holds no news agency.
        agency = (
            token.text == ")"
            and tokens[index - 1].text[1:].isalpha()
            and all(one.entity != "PERSON" for one in tokens[:index])
        )
        if index and (dash or agency) and after.text not in _DASHES:
            return index + 1 if not after.text[0].islower() and after.text != "," else 0
        if token.text[0].islower():
            break
    return 0


def source_faults(sentence: Sentence) -> list[str]:
    """What spoils a sentence whichever words are deleted from it."""
    tokens = sentence.tokens
    lower = " ".join(token.lower for token in tokens)
    found = {
        "cut off": any(mark in token.text for token in tokens for mark in _CUT_OFF)
        or tokens[-1].lower in (":", ",", *_TITLES),
        "a question": any("?" in token.text for token in tokens),
        "part of a quotation": sum(token.text in _DOUBLE_QUOTES for token in tokens) % 2,
        "run together": any(")" in token.text[:-1] for token in tokens),
        "boilerplate": any(f" {phrase} " in f" {lower} " for phrase in _BOILERPLATE)
        or any(mark in lower for mark in ("http", "www.", "©", "|", " @")),
    }
    return [fault for fault, present in found.items() if present]


def wording_faults(tokens: Sequence[Token], *, english: bool, personal: bool) -> list[str]:
    """What keeps these words from standing alone. In a `personal` topic, such as reviews, "I" is
    any of the writers, and "it", "they" and "this" are the subject.
    """
    words = [token for token in tokens if token.is_word]
    if len(words) < _FEWEST_WORDS:
        return ["a fragment"]
    if not english:
        return []
    dangling = {token.lower for token in _dangling(words)}
    found = {
        "cut off": words[-1].tag in _NEEDS_MORE and words[-1].pos != "PRON",
        "a connective": words[0].lower in _CONNECTIVES,
        "a dangling pronoun": dangling & _PEOPLE if personal else dangling,
        "an unnamed speaker": not personal
        and any(map(_is_personal, words))
        and not any(word.lemma in _SPEECH for word in words),
    }
    return [fault for fault, present in found.items() if present]


def clause_faults(sentence: Sentence, kept: Sequence[int]) -> list[str]:
    """What the parse shows to be wrong with the tokens at these positions as a sentence."""
    tokens, inside = sentence.tokens, set(kept)
    if not (sentence.parsed and _is_english(sentence) and count_words(tokens[at] for at in kept)):
        return []
    words = [index for index in kept if tokens[index].is_word or tokens[index].is_verb]
    root = next((index for index in words if tokens[index].head not in inside), words[0])
    children = [index for index in sentence.children[root] if index in inside]
    verbs = [root, *(index for index in children if tokens[index].dep in ("aux", "auxpass"))]
    contracted = [index for index in (root, *children) if _is_contraction(tokens[index])]
    subjects = [index for index in children if tokens[index].dep in _SUBJECTS] or contracted
    reports = tokens[root].lemma in _SPEECH
    found = {
        "a fragment": not subjects
        or (not contracted and not any(tokens[index].has_tense for index in verbs))
        or any(tokens[at].dep == "mark" or tokens[at].tag == "WRB" for at in children)
        or (subjects[0] > root and not reports),
        "a run-on": any(_is_spliced(sentence, index) for index in words if index != root)
        or sum(tokens[index].dep != "expl" for index in subjects) > 1,
        "a lost complement": any(_is_left_hanging(tokens, *pair) for pair in pairwise([*kept, -1])),
        "an unsure parse": any(tokens[index].dep in ("dep", "intj", "meta") for index in words),
    }
    return [fault for fault, present in found.items() if present]


def _is_left_hanging(tokens: Sequence[Token], index: int, next_kept: int) -> bool:
    """Whether a cut after a word takes away its verb, or what an "is" or "to" was leading to."""
    if next_kept == index + 1 or index + 1 == len(tokens):
        return False
    token, deleted = tokens[index], tokens[index + 1]
    leads_on = token.pos in ("AUX", "ADP") or token.tag == "TO" or token.lemma in _LINKING
    ends_phrase = next_kept < 0 or not tokens[next_kept].is_word
    return token.is_word and (deleted.has_tense or (deleted.is_word and leads_on and ends_phrase))


def _is_spliced(sentence: Sentence, index: int) -> bool:
    """Whether a token heads a full clause that no word joins to the rest of its sentence."""
    tokens, token = sentence.tokens, sentence.tokens[index]
    if token.dep not in ("ccomp", "conj", "advcl", "parataxis") or token.head < 0:
        return False
    children = [tokens[child] for child in sentence.children[index]]
    full = any(one.dep in _SUBJECTS for one in children) and is_finite(sentence, index)
    if not (full or any(map(_is_contraction, (token, *children)))):
        return False
    head, first = tokens[token.head], sentence.subtree(index)[0]
    if _SPEECH & {head.lemma, token.lemma}:
        return False
    if token.dep == "conj":
        return all(one.tag != "CC" for one in tokens[token.head : index])
    if token.dep == "ccomp" and index < token.head:
        return True
    joined = any(one.dep == "mark" or one.tag[:1] == "W" or one.lower == "so" for one in children)
    return not joined and (token.dep != "ccomp" or not tokens[first - 1].is_word)


def _dangling(words: Sequence[Token]) -> Iterator[Token]:
    """Words that point back, and come before anything that they could point to."""
    named = mentioned = False
    for word in words:
        points = word.lower in _THINGS or (
            word.lower in _POINTERS and word.tag in ("DT", "PDT", "")
        )
        pronoun = word.is_stop or _is_contraction(word)
        if pronoun and ((word.lower in _PEOPLE and not named) or (points and not mentioned)):
            yield word
        mentioned = mentioned or (word.is_content and word.pos in ("NOUN", "PROPN", ""))
        named = named or (mentioned and word.entity not in ("DATE", "TIME") and word.is_content)


def _is_contraction(token: Token) -> bool:
    """Whether one token is a subject and its verb, as "it's" and "we've" are."""
    subject, apostrophe, _ = token.lower.partition("'")
    return bool(apostrophe) and subject in _PRONOUN_SUBJECTS


def _is_personal(token: Token) -> bool:
    return token.is_stop and token.lower in ENGLISH.personal_pronouns


def _is_english(sentence: Sentence) -> bool:
    return base_language(sentence.language) == "en"

"""What a language's folder has to say, so that the algorithms need to know no language."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ..values import EntityKind, Token
from .parser import UNIVERSAL, Parser


class Words:
    """Words in lower case, matched by form or lemma. "ex-*" and "*-elect" match by beginning and
    end, and "subject_to" is a phrase.

    >>> "ex-wife" in Words("former ex-*")
    True
    """

    def __init__(self, text: str = "") -> None:
        self._entries = entries = text.split()
        self._whole = frozenset(entries)
        self._beginnings = tuple(entry[:-1] for entry in entries if entry.endswith("*"))
        self._ends = tuple(entry[1:] for entry in entries if entry.startswith("*"))
        self._has_patterns = bool(self._beginnings or self._ends)
        self._phrases: dict[str, list[list[str]]] = {}
        for words in (entry.split("_") for entry in entries if "_" in entry):
            self._phrases.setdefault(words[0], []).append(words)

    def __or__(self, other: Words) -> Words:
        return Words(" ".join(self._entries + other._entries))

    def __contains__(self, word: Token | str) -> bool:
        form, lemma = (word, word) if isinstance(word, str) else (word.lower, word.lemma)
        if form in self._whole or lemma in self._whole:
            return True
        return self._has_patterns and (
            form.startswith(self._beginnings) or form.endswith(self._ends)
        )

    def find(self, tokens: Sequence[Token]) -> Iterator[range]:
        """The positions of each word and phrase."""
        for index, token in enumerate(tokens):
            for words in self._phrases.get(token.lower, ()):
                if [one.lower for one in tokens[index : index + len(words)]] == words:
                    yield range(index, index + len(words))
            if token in self:
                yield range(index, index + 1)


def listed(text: str) -> frozenset[str]:
    """Tags, labels or words that are matched exactly, unlike `Words`."""
    return frozenset(text.split())


@dataclass(frozen=True)
class Spelling:
    """What is known of a language's words without a parser. Where a field is None, spaCy's stop
    words and Snowball's stemmer serve.
    """

    stop_words: frozenset[str] | None = None
    stemmer: Callable[[str], str] | None = None
    case_table: Callable[[], Mapping[str, list[str]]] | None = None
    """Reads its "common" words, "names" and "name_pairs"."""
    capitalised_pronouns: frozenset[str] = frozenset()
    sentence_openers: frozenset[str] = frozenset()
    """Before one, the full stop of an abbreviation also ends the sentence. If there are
    none, any stop word with a capital is one."""
    abbreviations: frozenset[str] = frozenset()
    """Without their stop. They may end a sentence: "etc". One in lower case matches any case."""
    leading_abbreviations: frozenset[str] = frozenset()
    """They never end a sentence: "Dr", "vs"."""
    number_abbreviations: frozenset[str] = frozenset()
    """Abbreviations only before a number: "No", "fig"."""
    before_vowel: frozenset[str] = frozenset()
    """Forms that stand only before a vowel: "l'"."""
    before_consonant: frozenset[str] = frozenset()
    clitics: frozenset[str] = frozenset()
    """Endings that are tokens, and yet no words: "'s"."""
    is_contraction: Callable[[str, str], bool] | None = None
    """Whether an ending makes one token with the word before it."""
    titles: frozenset[str] = frozenset()
    """Even in a single sentence they keep their stop, which spaCy would cut off."""
    small_in_title_case: frozenset[str] | None = None
    names_spelt_like_words: frozenset[str] = frozenset()
    is_month: Callable[[str, str, str], bool] | None = None
    """Whether the second of three words names a month, though it is spelt like another word."""
    capitalised_nouns: bool = False
    space_before_marks: bool = False
    currency_first: bool = False


@dataclass(frozen=True)
class Style:
    """The words by which a sentence is judged to stand alone, and to be written with care."""

    person_pronouns: frozenset[str]
    thing_pronouns: frozenset[str]
    demonstratives: frozenset[str]
    contracting_subjects: frozenset[str]
    """They make one token with their verb: "it's"."""
    connectives: frozenset[str]
    """At the start of a sentence, they join it to the one before."""
    backward_words: frozenset[str]
    """Anywhere in a sentence, they lean on the one before."""
    joining_adverbs: frozenset[str]
    speech_verbs: frozenset[str]
    linking_verbs: frozenset[str]
    first_person: frozenset[str]
    mistaken_possessives: frozenset[str]
    """Often written for a contraction: "its" for "it's"."""
    word_count: Callable[[str], int]
    pair_count: Callable[[str, str], float]


_NONE = Words()


@dataclass(frozen=True)
class Prose:
    """The words by which a summary tells an article from its page, and what leans on what."""

    boilerplate: tuple[str, ...] = ()
    page_furniture: Words = _NONE
    """What a scraped page holds beside its article."""
    always_before_a_name: frozenset[str] = frozenset()
    courtesy_titles: Words = _NONE
    opening_pronouns: frozenset[str] = frozenset()
    plain_contrast: str | None = None
    plain_speech_verb: str | None = None
    copula: str | None = None
    loose_links: Words = _NONE
    """A sentence is whole without the last part that one of these opens."""
    source_links: Words = _NONE
    """Each brings in a source without a verb."""
    linking_adverbs: Words = _NONE
    """They only tie a sentence to the one before, and it is whole without them."""
    light_verbs: Words = _NONE
    """They mean too little for two uses to tell one fact."""
    future_words: Words = _NONE
    empty_reports: Words = _NONE
    news_times: Words = _NONE
    """How a news lead says when its event was."""
    timeless_verbs: Words = _NONE
    """Reports use their simple present. That of other verbs is mostly a caption's."""
    definite_article: str | None = None
    known_to_all: Words = _NONE
    """With the definite article, these need no introduction."""
    singling_words: Words = _NONE
    """Nor does a noun with one of these: "the first flight"."""
    stand_ins: Words = _NONE
    """With it, each names again what an earlier sentence named, and may be another in each text."""
    leaning_words: Words = _NONE
    empty_subject: str | None = None
    impersonal_verbs: Words = _NONE
    """Before one of these and a clause, the empty subject points at nothing."""
    present_demonstratives: Words = _NONE
    """Before a time, they point at the present and not at the text: "this week"."""


@dataclass(frozen=True, eq=False)
class Language:
    name: str = ""
    pipeline: str = ""
    """The spaCy pipeline that `setup` fetches."""
    parser: Parser = UNIVERSAL
    repairs: tuple[Callable[[list[Token], Language], None], ...] = ()
    """What is done to each of the pipeline's trees, in this order."""
    verb_second: bool = False
    brevity: float = 0.0
    """Taken from each word's chance of being kept by the starter, which learned from English."""
    spelling: Spelling = field(default_factory=Spelling)
    style: Style | None = None
    """Without one, sentences are judged by their punctuation alone."""
    prose: Prose = field(default_factory=Prose)

    # Words that qualify a claim.
    negations: Words = _NONE
    conditions: Words = _NONE
    inverted_conditions: Words = _NONE
    """Verbs that set a condition when they open a clause."""
    conditional_openers: Words = _NONE
    """They may set a condition, unless the event is past: "when it snows"."""
    conditional_prepositions: Words = _NONE
    """Likewise, at the start of a clause: "with luck"."""
    exceptions: Words = _NONE
    denials: Words = _NONE
    """They take back, or cast doubt on, whatever the rest of the sentence says."""
    truth_words: Words = _NONE
    """A denial when negated: "not confirmed"."""
    hedges: Words = _NONE
    limiting: Words = _NONE
    """Without one, a phrase names something else, or says more than its source did."""
    mildly_limiting: Words = _NONE
    """Those of them that labels may teach a model to drop."""
    universals: Words = _NONE
    """What follows one is claimed of all of a kind, or of only one, so it cannot be widened."""
    negative_verbs: Words = _NONE
    """What they govern does not happen."""
    contrasts: Words = _NONE
    concessions: Words = _NONE
    """What they bring in takes nothing from a claim, even a negated one."""
    causes: Words = _NONE
    accompanying: Words = _NONE
    """Conjunctions of a clause that only tells what else goes on: "as the row continues"."""
    modals: Words = _NONE
    future: Words = _NONE

    # Reported speech.
    attributions: Words = _NONE
    neutral_verbs: Words = _NONE
    disclosing_verbs: Words = _NONE
    """Neutral verbs that no speaker uses in their own defence."""
    claiming_verbs: Words = _NONE
    """What they report is only somebody's view."""
    authorities: Words = _NONE
    """Nouns for sources whose word a news writer takes as fact."""
    politicians: Words = _NONE
    """Offices whose holders speak for their own side."""
    partisans: Words = _NONE
    """One who speaks for them is no authority."""
    documents: Words = _NONE
    """They have authority only with an owner: "the bank's report"."""
    clause_verbs: Words = _NONE
    """The parser may take their clause for an object and a modifier."""
    impersonal_verbs: Words = _NONE
    """Their "it" often stands for nothing."""
    planning_verbs: Words = _NONE
    own_deeds: Mapping[str, Words] = field(default_factory=dict)
    """By pronoun, the auxiliaries with which a speaker tells of its present dealings."""
    speakers: Mapping[str, tuple[EntityKind, ...]] = field(default_factory=dict)
    """By pronoun, the kinds of name that it can stand for."""
    personal_pronouns: Words = _NONE
    relative_words: Words = _NONE

    # Function words, and complements.
    articles: Words = _NONE
    indefinite_articles: Words = _NONE
    adjective_articles: Words = _NONE
    """Articles only before an adjective: "de fortes pluies"."""
    article_before_vowel: Mapping[str, bool] = field(default_factory=dict)
    plain_auxiliaries: Words = _NONE
    plain_markers: Words = _NONE
    """They only open a clause, as "that" does."""
    alternatives: Words = _NONE
    times: Words = _NONE
    intervals: Words = _NONE
    """A measure before one of these belongs to it."""
    ranges: Mapping[str, Words] = field(default_factory=dict)
    """By the word that starts a range or a comparison, those that bring in its other end."""
    comparing_words: Words = _NONE
    """Such as "than"."""
    linking_words: Words = _NONE
    """They only lead to a preposition: "in compliance with"."""
    multiples: Words = _NONE
    """What these multiply is another amount without them: "twice as many"."""
    degrees: Words = _NONE
    """A clause after one of these tells how much: "so cold that it froze"."""
    weekdays: Words = _NONE
    dates: Words = _NONE
    """They always name a time, where the pipeline marks none."""
    recurring_times: Words = _NONE
    group_prepositions: Words = _NONE
    """Before a bare plural, they say of whom a claim holds: "in mice"."""
    populations: Words = _NONE
    """Of these, even a claim about the past is a general one."""
    circumstances: Words = _NONE
    """They open a phrase or clause that no verb needs, save the `light_verbs`."""
    place_prepositions: Words = _NONE
    agent_prepositions: Words = _NONE
    joining_words: Words = _NONE
    """What they say holds of two things together: "between", "mix"."""
    percents: Words = _NONE
    completing_prepositions: Words = _NONE
    """They complete their head far more often than they add a circumstance."""
    noun_prepositions: Words = _NONE
    verb_prepositions: Mapping[str, Words] = field(default_factory=dict)
    """By preposition, the verbs that it completes even after an object."""
    resultative_verbs: Words = _NONE
    """They say something of their object: "leaves 200 homeless"."""
    complete_verbs: Words = _NONE
    """They mean the same with nothing after them: "died"."""
    light_verbs: Words = _NONE
    """They say nothing without what tells when, where or why."""
    light_nouns: Words = _NONE
    """They say next to nothing without their modifiers."""
    having_verbs: Words = _NONE
    """Their object's modifiers are the point: "has a fine view"."""

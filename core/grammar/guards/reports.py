"""Reported speech: when a claim may stand without the words that say who made it.

Only a neutral verb and a source that is named, or known to be an authority, may go. Any other
source may be what makes the claim doubtful, and no list could hold all of those.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...text import Sentence
from ..marks import paired_marks
from ..tree import children_of, describes_noun, is_finite, is_negation, is_noun, noun_of, words_of


def clause_roots(sentence: Sentence) -> list[int]:
    """The root, then each clause that is only reported and can stand as a sentence."""
    roots = [sentence.root]
    for verb in roots:
        clauses = children_of(sentence, verb, "clause")
        if len(clauses) == 1 and is_neutral_report(sentence, verb):
            [clause] = clauses
            vouched = _stands_alone(sentence, clause) and not _is_partisan(sentence, verb)
            if vouched or speaker_of(sentence, clause) is not None:
                roots.append(clause)
        roots += (one for one in children_of(sentence, verb, "conjunct") if _is_main(sentence, one))
    return roots


def _is_main(sentence: Sentence, clause: int) -> bool:
    """Whether a clause after "and" is claimed in its own right, with nothing before it in force."""
    words, tokens = words_of(sentence), sentence.tokens
    first = tokens[clause].head
    kinds = words.clause_verbs, words.modals, words.alternatives, words.negations, words.hedges
    return (
        bool(words.parser.past_tags)
        and min(sentence.children[first]) in children_of(sentence, first, "subject")
        and bool(children_of(sentence, first, "conjunction"))
        and tokens[clause] not in words.clause_verbs
        and not children_of(sentence, first, "clause", "adverbial")
        and not any(
            token in kind for token in tokens[: min(sentence.subtree(clause))] for kind in kinds
        )
        and _stands_alone(sentence, clause)
    )


def clause_scope(sentence: Sentence, root: int) -> set[int]:
    """The positions that a compression headed by one of the `clause_roots` may keep."""
    scope = set(sentence.subtree(root))
    if sentence.tokens[root].head < 0:
        return scope
    if (speaker := speaker_of(sentence, root)) is not None:
        scope.update(sentence.subtree(speaker))
        scope.difference_update(children_of(sentence, root, "subject"))
    return scope.difference(children_of(sentence, root, "marker"))


def is_neutral_report(sentence: Sentence, verb: int) -> bool:
    """Whether a token is a verb such as "said", with a trusted source and no doubt cast."""
    if sentence.tokens[verb] not in words_of(sentence).neutral_verbs:
        return False
    around = [
        member
        for child in sentence.children[verb]
        if sentence.tokens[child].relation != "clause"
        for member in sentence.subtree(child)
    ]
    sources = children_of(sentence, verb, "subject") or children_of(sentence, verb, "object")
    return bool(sources) and is_trusted(sentence, sources[0], around)


def is_trusted(sentence: Sentence, source: int, attribution: Sequence[int]) -> bool:
    """Whether a source can be taken at its word, given all the words that bring it in."""
    words, tokens = words_of(sentence), sentence.tokens
    token = tokens[source]
    owned = any(is_noun(tokens[one]) for one in children_of(sentence, source, "possessor")) or any(
        tokens[one] in words.authorities for one in children_of(sentence, source, "compound")
    )
    owned |= any(
        tokens[noun_of(sentence, one)].entity_kind == "organisation"
        for one in children_of(sentence, source, "phrase", "compound")
    )
    names = (source, *children_of(sentence, source, "apposition"))
    named = any(tokens[one].pos == "PROPN" for one in names) or token.lower in words.speakers
    if not (named or token in words.authorities or (owned and token in words.documents)):
        return False
    doubts = words.hedges, words.modals, words.conditions, words.partisans
    # An aside such as "Ruiz, who may run for mayor, said" is not about the claim.
    return not any(
        is_negation(sentence, index)
        or tokens[index].text == "?"
        or any(tokens[index] in kind for kind in doubts)
        for index in attribution
        if not any(describes_noun(sentence, one) for one in sentence.ancestry(index)[:-1])
    )


def _is_partisan(sentence: Sentence, verb: int) -> bool:
    """Whether a source gives its own view: "Dunn said the guard fired first".

    An office or a firm vouches for a fact, but not for what would, should or will never be. A
    politician vouches for neither.
    """
    words, tokens = words_of(sentence), sentence.tokens
    [clause] = children_of(sentence, verb, "clause")
    judges = any(
        tokens[at] in words.modals or is_negation(sentence, at) for at in sentence.children[clause]
    )

    def is_party(source: int) -> bool:
        named = [tokens[at] for at in sentence.subtree(source)]
        is_office = any(one in words.authorities for one in named) and not any(
            one in words.politicians for one in named
        )
        speaks_for_itself = tokens[source].entity_kind in ("person", "place") and not is_office
        return speaks_for_itself or (judges and tokens[source].pos == "PROPN")

    return tokens[verb] not in words.disclosing_verbs and any(
        map(is_party, children_of(sentence, verb, "subject"))
    )


def _stands_alone(sentence: Sentence, clause: int) -> bool:
    """Whether a clause is a full statement that does not point back at its speaker."""
    words, tokens = words_of(sentence), sentence.tokens
    return (
        is_finite(sentence, clause)
        and any(tokens[one].pos != "PRON" for one in children_of(sentence, clause, "subject"))
        and all(tokens[at] in words.plain_markers for at in children_of(sentence, clause, "marker"))
        and not any(start < clause < end for start, end in paired_marks(sentence))
        and not any(_points_out(sentence, index, clause) for index in sentence.subtree(clause))
    )


def _points_out(sentence: Sentence, index: int, clause: int) -> bool:
    words, token = words_of(sentence), sentence.tokens[index]
    if token.is_stop and token.lower in words.personal_pronouns:
        return True
    if token.lower in words.relative_words:
        return index < clause and token.head == clause
    if index > clause or token.relation != "possessor" or token.pos != "PRON":
        return False
    return not any(is_noun(sentence.tokens[at]) for at in sentence.subtree(clause) if at < index)


def speaker_of(sentence: Sentence, clause: int) -> int | None:
    """The name that can stand for a clause's pronoun: "Orla said it will move", "Orla will move".

    Only where a speaker tells of its own plans or dealings, and the pronoun can mean nothing else.
    """
    words, tokens = words_of(sentence), sentence.tokens
    verb = tokens[clause].head
    if not 0 <= verb < clause or tokens[verb].head >= 0:
        return None
    speaker, pronoun = (
        next(iter(children_of(sentence, head, "subject")), clause) for head in (verb, clause)
    )
    if not speaker < verb < pronoun < clause or sentence.children[pronoun]:
        return None
    name = sentence.subtree(speaker)
    others = [tokens[at] for at in range(name[0], pronoun) if at not in name]
    kind = tokens[speaker].entity_kind or ("organisation" * (tokens[speaker].pos == "PROPN"))
    fits = (
        kind in words.speakers.get(tokens[pronoun].lower, ())
        and tokens[name[0]].entity_kind != "time"
        and not children_of(sentence, speaker, "conjunct")
        and all(
            tokens[at] in words.plain_markers for at in sentence.subtree(clause) if at < pronoun
        )
        and all(token.is_word for token in tokens[name[-1] + 2 : pronoun + 2])
        and all(one.entity_kind == "time" for one in others if is_noun(one))
        and tokens[pronoun].space
    )
    return speaker if fits and _tells_of_plans(sentence, clause, pronoun) else None


def _tells_of_plans(sentence: Sentence, clause: int, pronoun: int) -> bool:
    """What somebody says of their past conduct may be a defence, and stays theirs."""
    words, tokens = words_of(sentence), sentence.tokens
    verb = tokens[clause]
    personal = "person" in words.speakers[tokens[pronoun].lower]
    if not personal and (verb.pos != "VERB" or verb in words.impersonal_verbs):
        return False
    helpers = [tokens[one].lower for one in children_of(sentence, clause, "auxiliary")]
    if any(one in words.future for one in helpers) or verb.lower in words.planning_verbs:
        return True
    if tokens[verb.head] in words.disclosing_verbs:
        return True
    denies = verb.pos != "VERB" or any(is_negation(sentence, at) for at in sentence.subtree(clause))
    return any(one in words.own_deeds[tokens[pronoun].lower] for one in helpers) and not denies

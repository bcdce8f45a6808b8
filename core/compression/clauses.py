"""Which clauses may become the whole compression, when a sentence only reports them."""

from __future__ import annotations

from ..text import Sentence
from . import lexicon
from .marks import paired_marks
from .phrases import SUBJECTS, dependants_of, is_finite, is_neutral_report, relation

_SPEAKERS = {"it": ("ORG", "GPE"), "he": ("PERSON",), "she": ("PERSON",)}


def clause_roots(sentence: Sentence) -> list[int]:
    """The root, then each clause that is only reported and can stand as a sentence."""
    roots = [sentence.root]
    for verb in roots:
        children = sentence.children[verb]
        clauses = [child for child in children if sentence.tokens[child].dep == "ccomp"]
        if len(clauses) == 1 and is_neutral_report(sentence, verb):
            [clause] = clauses
            if _stands_alone(sentence, clause) or speaker_of(sentence, clause) is not None:
                roots.append(clause)
    return roots


def _stands_alone(sentence: Sentence, clause: int) -> bool:
    """Whether a clause is a full statement that does not point back at its speaker."""
    tokens = sentence.tokens
    children = [tokens[child] for child in sentence.children[clause]]
    subjects = [child for child in children if relation(child) in SUBJECTS]
    return (
        is_finite(sentence, clause)
        and any(subject.pos != "PRON" for subject in subjects)
        and all(child.lower == "that" for child in children if child.dep == "mark")
        and not any(start < clause < end for start, end in paired_marks(sentence))
        and not any(
            (tokens[index].lower in lexicon.PERSONAL_PRONOUNS and tokens[index].is_stop)
            or (index < clause and tokens[index].tag in ("PRP$", "WRB", "WP"))
            for index in sentence.subtree(clause)
            if tokens[index].head == clause or tokens[index].tag not in ("WRB", "WP")
        )
    )


def clause_scope(sentence: Sentence, root: int) -> set[int]:
    """The positions that a compression headed by one of the `clause_roots` may keep."""
    tokens = sentence.tokens
    scope = set(sentence.subtree(root))
    if tokens[root].head < 0:
        return scope
    left_out = ["mark"]
    if (speaker := speaker_of(sentence, root)) is not None:
        scope.update(sentence.subtree(speaker))
        left_out.append("nsubj")
    return scope - {child for child in sentence.children[root] if tokens[child].dep in left_out}


def speaker_of(sentence: Sentence, clause: int) -> int | None:
    """The name that can stand for a clause's pronoun: "Orla said it will move", "Orla will move".

    Only where a speaker tells of its own plans or dealings, and the pronoun can mean nothing else.
    """
    tokens = sentence.tokens
    verb = tokens[clause].head
    if not 0 <= verb < clause or tokens[verb].head >= 0:
        return None
    speaker, pronoun = (
        next((one for one in sentence.children[head] if tokens[one].dep == "nsubj"), clause)
        for head in (verb, clause)
    )
    if not speaker < verb < pronoun < clause or sentence.children[pronoun]:
        return None
    name = sentence.subtree(speaker)
    others = [tokens[at] for at in range(pronoun) if at not in name]
    fits = (
        tokens[speaker].entity in _SPEAKERS.get(tokens[pronoun].lower, ())
        and all(tokens[at].entity != "DATE" for at in name)
        and all(tokens[child].dep != "conj" for child in sentence.children[speaker])
        and all(tokens[at].lower == "that" for at in sentence.subtree(clause) if at < pronoun)
        and all(token.is_word for token in tokens[name[-1] + 1 : pronoun + 2])
        and all(one.entity in ("DATE", "TIME") for one in others if one.pos in ("NOUN", "PROPN"))
        and tokens[pronoun].space
    )
    return speaker if fits and _tells_of_plans(sentence, clause, pronoun) else None


def _tells_of_plans(sentence: Sentence, clause: int, pronoun: int) -> bool:
    """What somebody says of their past conduct may be a defence, and stays theirs."""
    verb = sentence.tokens[clause]
    children = dependants_of(sentence, clause)
    if verb.pos != "VERB" or verb.lemma in lexicon.IMPERSONAL_VERBS:
        return False
    helpers = {child.lower for child in children if child.dep == "aux"}
    if "will" in helpers or verb.lower in ("plans", "intends"):
        return True
    tenses = {"is", "has"} if sentence.tokens[pronoun].lower == "it" else {"is"}
    denies = any(lexicon.is_negation(sentence.tokens[at], "en") for at in sentence.subtree(clause))
    return bool(helpers & tenses) and not denies

"""Where a text that goes on after a cut would show a slip of the parser.

The parser may hang the end of a phrase on the main verb: "hired a cook [, on the advice of Ana]
Ruiz". The rules then keep those words, and nothing in the tree ties them to the words before. The
sign of it is that a model, which reads the words too, is unsure of keeping them.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from ..text import Sentence
from .guards.deletion import Statement, why_unguarded
from .tree import is_finite, is_noun, is_set_off, is_time, opener_of, words_of


@lru_cache(maxsize=4096)
def doubtful_cut_ends(statement: Statement) -> list[tuple[int, int]]:
    """Each word that opens no new part of the sentence, with the word that it follows on from."""
    sentence = statement.sentence
    return [] if why_unguarded(sentence) else list(_cut_ends(sentence, statement))


def _cut_ends(sentence: Sentence, statement: Statement) -> Iterator[tuple[int, int]]:
    words = [at for at in sorted(statement.scope) if sentence.tokens[at].is_word]
    for count, index in enumerate(words):
        if index == statement.root or _opens_a_part(sentence, index):
            continue
        earlier = (at for at in reversed(words[:count]) if not _leads_up(sentence, at, index))
        before = next(earlier, None)
        if before is not None and not _starts_clause(sentence, index, before):
            yield index, before


def _opens_a_part(sentence: Sentence, index: int) -> bool:
    words, token = words_of(sentence), sentence.tokens[index]
    if token.pos in ("ADP", "SCONJ", "CCONJ", "PART") or token.lower in words.relative_words:
        return True
    if not token.is_verb:
        return token.relation in ("marker", "conjunction") or bool(opener_of(sentence, index))
    if token.relation in ("auxiliary", "passive"):
        return token.head == sentence.root or _opens_a_part(sentence, token.head)
    is_participle = token.relation in ("adverbial", "phrase") and not is_finite(sentence, index)
    return is_participle or token in words.clause_verbs


def _leads_up(sentence: Sentence, other: int, index: int) -> bool:
    """Whether an earlier word may go whatever becomes of this one: a modifier of it, or a day."""
    tokens, above = sentence.tokens, sentence.ancestry(index)
    for at in sentence.ancestry(other):
        token = tokens[at]
        if at in above:
            break
        modifies = token.relation in ("adjective", "compound") and not tokens[index].is_verb
        if token.head >= index and (modifies or (token.relation, token.pos) == ("adverb", "ADV")):
            return True
        if token.relation == "phrase" and is_time(sentence, at):
            joins = token.pos == "ADP" and is_noun(tokens[index])
            return (
                not (joins or tokens[index].entity_kind == "time") and len(sentence.subtree(at)) < 3
            )
    return False


def _starts_clause(sentence: Sentence, index: int, before: int) -> bool:
    """Whether a word begins a subject that follows a comma, or a speaker: "…, police said"."""
    tokens, earlier = sentence.tokens, sentence.ancestry(before)
    return any(
        tokens[one].relation == "subject"
        and is_finite(sentence, verb)
        and (tokens[verb] in words_of(sentence).clause_verbs or is_set_off(sentence, one))
        for one, verb in pairwise(sentence.ancestry(index))
        if one not in earlier
    )

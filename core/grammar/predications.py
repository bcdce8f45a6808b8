"""What a word says of another, however the sentence puts it."""

from __future__ import annotations

from collections.abc import Iterator

from ..text import Sentence
from .tree import dependants_of, words_of


def predications(sentence: Sentence, index: int) -> Iterator[tuple[str, str]]:
    """Stems such as (staff, friendly), of both "friendly staff" and "the staff is friendly"."""
    tokens, parser = sentence.tokens, words_of(sentence).parser
    token = role = tokens[index]
    while role.relation == "conjunct":
        role = tokens[role.head]
    if role.head < 0 or not token.is_word:
        return
    head = tokens[role.head]
    # A speaker may say two things.
    telling = head.is_content and head.lemma != words_of(sentence).prose.plain_speech_verb
    if role.dep in parser.predicative_labels:
        for child in dependants_of(sentence, role.head):
            if child.dep in parser.active_subject_labels:
                yield child.stem, token.stem
    elif role.dep in parser.predication_labels and telling and token.is_content:
        yield head.stem, token.stem

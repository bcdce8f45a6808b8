"""How large an item may be. Each check is made before the work that it spares."""

from __future__ import annotations

from ..errors import WordpathError

SENTENCE_TOKENS = 2_000
SENTENCE_CHARACTERS = 50_000
SENTENCES = {"cluster": 5_000, "topic": 10_000, "sentence": 1}
ITEM_CHARACTERS = 10_000_000

_ADVICE = {
    "cluster": "Split it by event: in plain text, a blank line ends a cluster.",
    "topic": "Split it into smaller topics.",
    "sentence": "Give one sentence at a time.",
}


def check_sentence(characters: int, tokens: int = 0) -> None:
    if characters > SENTENCE_CHARACTERS:
        limit = f"{SENTENCE_CHARACTERS:,} characters"
    elif tokens > SENTENCE_TOKENS:
        limit = f"{SENTENCE_TOKENS:,} tokens"
    else:
        return
    raise WordpathError(f"A sentence is longer than the limit of {limit}. Split it.")


def check_item(kind: str, sentences: int, characters: int = 0) -> None:
    if sentences > SENTENCES[kind]:
        limit = f"{SENTENCES[kind]:,} sentence{'s' * (kind != 'sentence')}"
    elif characters > ITEM_CHARACTERS:
        limit = f"{ITEM_CHARACTERS:,} characters"
    else:
        return
    raise WordpathError(f"The {kind} is larger than the limit of {limit}. {_ADVICE[kind]}")

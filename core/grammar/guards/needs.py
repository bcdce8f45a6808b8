"""The form of every guard on deletion: one word needs another, for a reason."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple


class Reason(Enum):
    """What is lost without the word. The gravest comes first."""

    NEGATION = "the negation"
    DENIAL = "the denial or doubt"
    CONDITION = "the condition"
    EXCEPTION = "the exception"
    SOURCE = "the source of the claim"
    LIMIT = "the limiting word"
    OWNER = "what it is said of"
    SCOPE = "what narrows the claim"
    COMPLEMENT = "what completes the sentence"
    ORDER = "a word that must keep its place"


class Need(NamedTuple):
    position: int | None
    """None if every output needs the other word."""
    other: int
    reason: Reason

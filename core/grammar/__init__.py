"""What may be cut or joined: the guards, which keep a text true, and the rules of good form."""

from .guards.deletion import Statement, blindness, deletion_refusal, statements_of
from .guards.splices import Sources
from .rules import Rules
from .wellformed import punctuated_rules, wellformed_rules

__all__ = [
    "Rules",
    "Sources",
    "Statement",
    "blindness",
    "deletion_refusal",
    "punctuated_rules",
    "statements_of",
    "wellformed_rules",
]

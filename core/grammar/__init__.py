"""What may be cut or joined: the guards, which keep a text true, and the rules of good form."""

from .guards.deletion import Statement, deletion_refusal, statements_of, why_unguarded
from .guards.splices import Sources
from .rules import Rules
from .wellformed import punctuated_rules, wellformed_rules

__all__ = [
    "Rules",
    "Sources",
    "Statement",
    "deletion_refusal",
    "punctuated_rules",
    "statements_of",
    "wellformed_rules",
    "why_unguarded",
]

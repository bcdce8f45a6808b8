"""Text as immutable values: tokenising, analysing, and writing tokens back."""

from .analysis import AnalysisStore, untagged
from .pipelines import untagged_notice
from .sentences import split_sentences
from .tokenizer import from_tokens, tokenize
from .values import (
    Cluster,
    Position,
    Reference,
    Sentence,
    Token,
    Tokenized,
    Topic,
    count_words,
    spelling_of,
    stems_of,
)
from .writing import write, write_as_typed, written_pieces

__all__ = [
    "AnalysisStore",
    "Cluster",
    "Position",
    "Reference",
    "Sentence",
    "Token",
    "Tokenized",
    "Topic",
    "count_words",
    "from_tokens",
    "spelling_of",
    "split_sentences",
    "stems_of",
    "tokenize",
    "untagged",
    "untagged_notice",
    "write",
    "write_as_typed",
    "written_pieces",
]

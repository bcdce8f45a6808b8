"""Scores of outputs, and how sure their means are."""

from .deletions import kept_word_f1, share_dropped
from .intervals import Interval, mean_interval, paired_difference
from .overlap import RougeScores, rouge, rouge_n
from .score import Score

__all__ = [
    "Interval",
    "RougeScores",
    "Score",
    "kept_word_f1",
    "mean_interval",
    "paired_difference",
    "rouge",
    "rouge_n",
    "share_dropped",
]

"""Honest scores: cross-validation, paired differences from the baseline, and learning curves."""

from .cross_validation import Plan, evaluate
from .gains import gains
from .measures import YARDSTICKS
from .report import Evaluation, SystemScores

__all__ = ["YARDSTICKS", "Evaluation", "Plan", "SystemScores", "evaluate", "gains"]

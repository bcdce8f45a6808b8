"""Honest scores: cross-validation, paired differences from the baseline, and learning curves."""

from .cross_validation import Plan, evaluate
from .gains import gains
from .measures import MEASURES_BY_KIND
from .report import Evaluation, SystemScores

__all__ = ["MEASURES_BY_KIND", "Evaluation", "Plan", "SystemScores", "evaluate", "gains"]

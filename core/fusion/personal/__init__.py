"""The personal layer for fusion: a small linear model that reorders a starter's candidates."""

from .model import TaughtFuser
from .training import teach_fuser

__all__ = ["TaughtFuser", "teach_fuser"]

"""Which items each annotator labels next, and how far everyone is."""

from .assignments import assign_items, campaign_progress, has_work, hold_batch
from .coverage import AnnotatorProgress

__all__ = ["AnnotatorProgress", "assign_items", "campaign_progress", "has_work", "hold_batch"]

"""Summaries selected from sentences and their compressions (Li, Liu, Weng and Liu 2013)."""

from .annotation import sentences_to_annotate
from .baselines import extractive_summary, fused_summary, lead_summary, salience_summary
from .compressive_fusion import CompressedFusion, fuse_by_compression
from .concepts.bigrams import concept_weights, concepts_in
from .guided import guided_summary
from .model import GuidedModel
from .personal import TaughtGuided, teach_guided
from .selection import Candidate, ConceptProblem, Selection, select
from .settings import DEFAULT_WORDS, PAPER_SUMMARY_SETTINGS, SummarySettings
from .summaries import Source, Summary, SummarySentence
from .training import GuidedSettings, TopicExample, derived_masks, train_guided

__all__ = [
    "DEFAULT_WORDS",
    "PAPER_SUMMARY_SETTINGS",
    "Candidate",
    "CompressedFusion",
    "ConceptProblem",
    "GuidedModel",
    "GuidedSettings",
    "Selection",
    "Source",
    "Summary",
    "SummarySentence",
    "SummarySettings",
    "TaughtGuided",
    "TopicExample",
    "concept_weights",
    "concepts_in",
    "derived_masks",
    "extractive_summary",
    "fuse_by_compression",
    "fused_summary",
    "guided_summary",
    "lead_summary",
    "salience_summary",
    "select",
    "sentences_to_annotate",
    "teach_guided",
    "train_guided",
]

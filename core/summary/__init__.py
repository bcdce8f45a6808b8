"""Choosing among sentences and their compressions (Li, Liu, Weng and Liu 2013)."""

from .annotation import sentences_to_annotate
from .compressive_fusion import CompressedFusion, fuse_by_compression
from .concepts import concept_weights, concepts_in
from .selection import Candidate, ConceptProblem, Selection, select

__all__ = [
    "Candidate",
    "CompressedFusion",
    "ConceptProblem",
    "Selection",
    "concept_weights",
    "concepts_in",
    "fuse_by_compression",
    "select",
    "sentences_to_annotate",
]

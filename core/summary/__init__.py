"""Choosing among sentences and their compressions (Li, Liu, Weng and Liu 2013)."""

from .annotation import sentences_to_annotate

__all__ = ["sentences_to_annotate"]

"""Guided sentence compression (Li, Liu, Weng and Liu 2013): which words to delete."""

from .frequencies import DocumentFrequencies, document_frequencies
from .guidance import GuidingWords, guiding_words

__all__ = ["DocumentFrequencies", "GuidingWords", "guiding_words", "document_frequencies"]

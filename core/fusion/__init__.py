"""Sentence fusion: word graphs, search, baselines and learners."""

from .baselines import filippova, frequency, keyphrase, shortest
from .decoders import DECODERS
from .features import FEATURE_SETS
from .graph import Path, Paths, WordGraph
from .learning import train_path_model
from .network import END, START
from .path_model import PAPER_SETTINGS, PathModel, PathSettings
from .projection import Gold, LabelledGraph, project
from .reranker import Reranker, train_reranker
from .rules import candidates

__all__ = [
    "DECODERS",
    "END",
    "FEATURE_SETS",
    "PAPER_SETTINGS",
    "START",
    "Gold",
    "LabelledGraph",
    "Path",
    "PathModel",
    "PathSettings",
    "Paths",
    "Reranker",
    "WordGraph",
    "candidates",
    "filippova",
    "frequency",
    "keyphrase",
    "project",
    "shortest",
    "train_path_model",
    "train_reranker",
]

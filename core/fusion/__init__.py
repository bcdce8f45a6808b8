"""Sentence fusion: word graphs, search, baselines and learners."""

from .baselines import filippova, frequency, keyphrase, shortest
from .candidates.length_rule import candidates
from .features import FEATURE_SETS
from .graph.word_graph import Path, Paths, WordGraph
from .learners.path_model import PAPER_SETTINGS, PathModel, PathSettings
from .learners.projection import Gold, LabelledGraph, project
from .learners.reranker import Reranker, train_reranker
from .learners.training import train_path_model
from .personal import TaughtFuser, teach_fuser
from .search.decoders import DECODERS
from .search.network import END, START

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
    "TaughtFuser",
    "WordGraph",
    "candidates",
    "filippova",
    "frequency",
    "keyphrase",
    "project",
    "shortest",
    "teach_fuser",
    "train_path_model",
    "train_reranker",
]

"""Sentence fusion: word graphs, search, baselines and learners."""

from .graph import Node, Path, Paths, WordGraph
from .network import END, START
from .rules import candidates

__all__ = ["END", "START", "Node", "Path", "Paths", "WordGraph", "candidates"]

"""The one table of systems. A row here appears in every page and command."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from .. import fusion, summary
from ..errors import WordpathError
from . import compressing, fusing, summarizing
from .results import Options, Result

Task = Literal["fuse", "compress", "summarize"]


@dataclass(frozen=True)
class System:
    task: Task
    name: str
    title: str
    description: str
    run: Callable[[Any, Any, Options], Result]
    """Takes what `analyse` gives, its model's parameters (or None), and the options."""
    learner: str | None = None
    """The learner whose model it needs."""
    any_decoder: bool = False
    """Whether it can find its paths with decoders other than the search."""


SYSTEMS = (
    System(
        "fuse",
        "filippova",
        "Filippova",
        "Of the 50 cheapest paths with 8 words and a verb, the cheapest per word.",
        fusing.decoded_baseline(fusion.filippova),
        any_decoder=True,
    ),
    System(
        "fuse",
        "frequency",
        "Frequency",
        "The cheapest path when an edge costs (#a + #b) / #ab.",
        fusing.decoded_baseline(fusion.frequency),
        any_decoder=True,
    ),
    System(
        "fuse",
        "keyphrase",
        "Keyphrase",
        "Filippova's 50 paths, reranked in favour of those with the cluster's keyphrases.",
        fusing.decoded_baseline(fusion.keyphrase),
        any_decoder=True,
    ),
    System(
        "fuse",
        "shortest",
        "Shortest input",
        "The input sentence with the fewest words.",
        fusing.baseline(fusion.shortest),
    ),
    System(
        "fuse",
        "perceptron",
        "Perceptron",
        "The cheapest path under edge costs learned by an averaged structured perceptron.",
        fusing.learned_paths,
        learner="perceptron",
        any_decoder=True,
    ),
    System(
        "fuse",
        "ssvm",
        "Structural SVM",
        "The cheapest path under edge costs learned with a large margin.",
        fusing.learned_paths,
        learner="ssvm",
        any_decoder=True,
    ),
    System(
        "fuse",
        "reranker",
        "Reranker",
        "Of a pool of well-formed paths, the one expected to match a label best.",
        fusing.reranked_paths,
        learner="reranker",
    ),
    System(
        "fuse",
        "crf",
        "CRF",
        "The compression of one input that best covers what the inputs share.",
        fusing.compressed_input,
        learner="crf",
    ),
    System(
        "compress",
        "crf",
        "CRF",
        "The most probable deletion that is well-formed and true to its sentence.",
        compressing.crf,
        learner="crf",
    ),
    System("compress", "keep-all", "Keep all", "Deletes nothing.", compressing.keep_all),
    System(
        "summarize",
        "guided",
        "Guided",
        "The compressions of salient sentences that best cover the topic's concepts.",
        summarizing.guided,
        learner="guided",
    ),
    System(
        "summarize",
        "extractive",
        "Extractive",
        "The whole sentences that best cover the bigrams that the documents share.",
        summarizing.baseline(summary.extractive_summary),
    ),
    System(
        "summarize",
        "salience",
        "Salience",
        "The most salient whole sentences that fit.",
        summarizing.baseline(summary.salience_summary),
    ),
    System(
        "summarize",
        "lead",
        "Lead",
        "The documents' opening sentences, cut off at the budget.",
        summarizing.baseline(summary.lead_summary),
    ),
    System(
        "summarize",
        "filippova",
        "Filippova",
        "One fused sentence for each of the weightiest groups of related sentences.",
        summarizing.baseline(summary.fused_summary),
    ),
)

DEFAULT_SYSTEMS: dict[Task, str] = {"fuse": "reranker", "compress": "crf", "summarize": "guided"}


def systems_for(task: Task) -> dict[str, System]:
    """By name, in the table's order."""
    return {system.name: system for system in SYSTEMS if system.task == task}


def find_system(task: Task, name: str | None = None) -> System:
    systems = systems_for(task)
    name = name or DEFAULT_SYSTEMS[task]
    if name not in systems:
        raise WordpathError(f"`{task}` has no system {name!r}. Use: {', '.join(systems)}.")
    return systems[name]

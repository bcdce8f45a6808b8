"""From gold paths to a `PathModel`, by either learner."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from ...features import Feature
from ...progress import LossProgress
from ..features import FEATURE_SETS
from ..features.paper import RATIOS
from ..features.rich import BASELINE_COST
from ..features.table import weight_vector
from ..search.network import Rule
from ..support import support_of
from .path_model import PathModel, PathSettings, length_pool, plain_rule
from .perceptron import train_perceptron
from .problem import Example, hamming_loss, overlap_loss, training_decoder
from .projection import LabelledGraph
from .reranker import Reranker, fit_reranker
from .ssvm import train_ssvm

Learner = Literal["perceptron", "ssvm"]

_LENGTH_WINDOW = 4
BASELINE_WEIGHTS = dict.fromkeys((BASELINE_COST, *RATIOS), 0.1)
_RIVALS = 20


def train_path_model(
    learner: Learner,
    labelled: Sequence[LabelledGraph],
    settings: PathSettings,
    *,
    seed: int = 0,
    start: PathModel | None = None,
    progress: LossProgress | None = None,
) -> PathModel:
    """Learn the edge costs, then the length rule. Both begin at `start`, if there is one."""
    prior = dict(start.weights if start else BASELINE_WEIGHTS if settings.from_baseline else {})
    columns: dict[Feature, int] = {}
    examples = [_example(item, settings, columns) for item in labelled]
    initial = weight_vector(prior, columns)
    if learner == "perceptron":
        learned = train_perceptron(
            examples,
            initial,
            epochs=settings.epochs,
            rate=settings.rate,
            average=settings.average,
            seed=seed,
            progress=progress,
        )
    else:
        learned = train_ssvm(
            examples, initial, c=settings.c, rounds=settings.epochs, seed=seed, progress=progress
        )
    weights = dict(start.weights if start else {}) | dict(
        zip(columns, learned.tolist(), strict=True)
    )
    model = PathModel(settings, weights, start.length_rule if start else Reranker())
    return _with_length_rule(model, labelled) if settings.guarded else model


def _example(item: LabelledGraph, settings: PathSettings, columns: dict[Feature, int]) -> Example:
    graph, gold = item.graph, item.gold.nodes
    network, words = graph.network, graph.network.words_in(gold)
    rivals = [path for path in item.shown if network.is_path(path)]
    if settings.length_rule:
        has_verb = network.meets(gold, Rule(need_verb=True))
        rule = Rule(max(words - _LENGTH_WINDOW, 1), words + _LENGTH_WINDOW, has_verb)
        rivals = rivals or [path.nodes for path in support_of(graph).cheapest[:_RIVALS]]
    else:
        rule = plain_rule(graph)
        rule = replace(rule, max_words=max(rule.max_words or 0, words))
    if settings.loss == "hamming":
        loss = hamming_loss(network, gold)
    else:
        loss = overlap_loss(network, gold, graph.stems)
    features = graph.remembered(FEATURE_SETS[settings.features]).in_columns(columns)
    rivals = [path for path in rivals if network.meets(path, rule)]
    return Example(network, features, gold, loss, rule, rivals, training_decoder(settings.decoder))


def _with_length_rule(model: PathModel, labelled: Sequence[LabelledGraph]) -> PathModel:
    pools, targets = [], []
    for item in labelled:
        graph = item.graph
        if paths := model.cheapest_of_each_length(graph):
            pools.append(length_pool(graph, paths))
            targets.append(item.gold.target)
    if not pools:
        return model
    rule = fit_reranker(pools, targets, model.length_rule)
    return replace(model, length_rule=rule.without_stems())

"""Tzouridis and Brefeld, section 4.1 and Figure 2: finding a path planted in a random graph."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import product
from statistics import fmean
from typing import TYPE_CHECKING

import numpy as np

from ...fusion import END, PAPER_SETTINGS, START
from ...fusion.features.table import EdgeFeatures
from ...fusion.learners.perceptron import train_perceptron
from ...fusion.learners.problem import Example, hamming_loss
from ...fusion.learners.ssvm import train_ssvm
from ...fusion.search.ilp import integer_program_paths
from ...fusion.search.network import Floats, Network, Nodes
from ...systems import LEARNERS
from .experiment import Experiment, Row, Setup
from .report import draw_lines

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SIZES = (10, 20, 30, 40)
ALPHAS = (0.0, 0.1, 0.2, 0.4, 0.8)
_REPETITIONS = 20
_SPREAD_OF_MEANS = 0.1
_SPREAD_OF_EDGES = 0.01
# The paper gives none of these three. With one feature there is little to learn.
_TRAINING_GRAPHS = 2
_TEST_GRAPHS = 3
_EPOCHS = 3


def planted_graph(random: np.random.Generator, size: int) -> tuple[Network, Nodes]:
    """A graph in which each node leads to half the others or more, and a random walk through it."""
    length = random.integers(size // 2, size + 1) - 2
    while True:
        successors = [
            random.permutation(np.delete(np.arange(size), node))[: random.integers(size // 2, size)]
            for node in range(size)
        ]
        walk = [START]
        while len(walk) <= length:
            free = [node for node in successors[walk[-1]].tolist() if node not in (*walk, END)]
            if not free:
                break
            walk.append(free[0])
        if len(walk) > length and END in successors[walk[-1]]:
            break
    # No path can use an edge into START or out of END.
    edges = [(a, b) for a in range(size) if a != END for b in successors[a].tolist() if b != START]
    return Network(edges, [node > END for node in range(size)], [False] * size), tuple(walk[1:])


def data_set(random: np.random.Generator, size: int, alpha: float, count: int) -> list[Example]:
    """The coin is flipped once a data set: once a graph, no one weight could suit them all."""
    on_path, off_path = random.permutation(random.normal([-alpha / 2, alpha / 2], _SPREAD_OF_MEANS))
    examples = []
    for _ in range(count):
        network, gold = planted_graph(random, size)
        means = np.full((len(network.edges), 1), off_path)
        means[network.edges_of(gold)] = on_path
        values = random.normal(means, _SPREAD_OF_EDGES)
        features = EdgeFeatures((), np.zeros(means.shape, dtype=np.intp), values)
        examples.append(Example(network, features, gold, hamming_loss(network, gold)))
    return examples


def run(setup: Setup) -> list[Row]:
    rows = []
    for size, alpha in product(SIZES, ALPHAS):
        setup.report(f"{size} nodes, alpha {alpha}")
        # Every point draws the same noise for its means, so the curves differ by more than luck.
        trials = [
            _accuracies(np.random.default_rng([setup.seed, repetition]), size, alpha)
            for repetition in range(setup.repetitions or _REPETITIONS)
        ]
        for learner in trials[0]:
            accuracy = fmean(trial[learner] for trial in trials)
            rows.append({"learner": learner, "nodes": size, "alpha": alpha, "accuracy": accuracy})
    return sorted(rows, key=lambda row: row["learner"])


def _accuracies(random: np.random.Generator, size: int, alpha: float) -> dict[str, float]:
    examples = data_set(random, size, alpha, _TRAINING_GRAPHS + _TEST_GRAPHS)
    training, test = examples[:_TRAINING_GRAPHS], examples[_TRAINING_GRAPHS:]

    @cache
    def accuracy(sign: float) -> float:
        """Which path is cheapest depends only on the sign of the one weight."""
        return fmean(_finds_gold(one, np.array([sign])) for one in test) if sign else 0.0

    learned = {
        "perceptron": train_perceptron(training, np.zeros(1), epochs=_EPOCHS, average=False),
        "ssvm": train_ssvm(training, np.zeros(1), c=PAPER_SETTINGS.c, rounds=_EPOCHS),
    }
    return {name: accuracy(float(np.sign(weights[0]))) for name, weights in learned.items()}


def _finds_gold(example: Example, weights: Floats) -> bool:
    """Negative cycles abound, so the search proves little. It can still find a cheaper path."""
    difference, _ = example.compare(example.decode(weights), 1)
    if difference @ weights < 0:
        return False
    found = integer_program_paths(example.network, example.features.costs(weights))
    return bool(found.paths) and found.paths[0][1] == example.gold


def draw(figure: Figure, rows: Sequence[Row]) -> None:
    learners = dict.fromkeys(row["learner"] for row in rows)
    for axes, name in zip(figure.subplots(1, len(learners)), learners, strict=True):
        own = [row for row in rows if row["learner"] == name]
        draw_lines(axes, own, "alpha", "accuracy", "nodes")
        axes.set(title=LEARNERS[name].title, ylim=(-0.03, 1.03))
        axes.legend()


EXPERIMENT = Experiment(
    "artificial",
    "Accuracy on random graphs of 10-40 nodes, by alpha (Tzouridis and Brefeld, Figure 2)",
    None,
    ("repetitions",),
    run,
    draw,
)

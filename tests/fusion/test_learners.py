import numpy as np
import pytest
from scipy.optimize import LinearConstraint, minimize

from core.fusion import END, START, project
from core.fusion.features.table import EdgeFeatures
from core.fusion.learners.perceptron import train_perceptron
from core.fusion.learners.problem import Example, hamming_loss, overlap_loss
from core.fusion.learners.ssvm import train_ssvm
from tests.fusion.graphs import all_paths, graph_of, random_network

SIZE = 4


def random_examples(seed, count, truth=None):
    """With `truth`, the gold is the cheapest path under those weights; else it is arbitrary."""
    random = np.random.default_rng(seed)
    examples = []
    while len(examples) < count:
        network = random_network(random, size=7, density=0.45)
        paths = all_paths(network)
        if len(paths) < 3:
            continue
        values = random.normal(size=(len(network.edges), SIZE))
        features = EdgeFeatures((), np.tile(np.arange(SIZE), (len(values), 1)), values)
        gold = paths[random.integers(len(paths))]
        if truth is not None:
            gold = paths[np.argmin([values[network.edges_of(p)].sum(0) @ truth for p in paths])]
        examples.append(Example(network, features, gold, hamming_loss(network, gold)))
    return examples


def test_hamming_loss_is_half_the_edges_that_differ():
    for example in random_examples(0, 20):
        gold = set(example.network.edges_of(example.gold))
        for path in all_paths(example.network):
            differing = gold ^ set(example.network.edges_of(path))
            assert example.compare(path, SIZE)[1] == pytest.approx(len(differing) / 2)


def test_overlap_loss_counts_missing_and_extra_words(untagged_analyzer):
    graph = graph_of(untagged_analyzer, "cats chase mice", "cats chase small birds")
    gold, other = graph.routes
    loss = overlap_loss(graph.network, gold, graph.stems)
    found = [loss.constant + loss.by_edge[graph.network.edges_of(p)].sum() for p in (gold, other)]
    assert found == pytest.approx([0, (1 + 2) / 3])


def test_loss_augmented_inference_finds_the_most_violated_constraint():
    weights = np.array([1.0, -2.0, 0.5, 0.0])
    for example in random_examples(1, 40):
        compared = {path: example.compare(path, SIZE) for path in all_paths(example.network)}
        violations = {path: loss - plane @ weights for path, (plane, loss) in compared.items()}
        assert violations[example.most_violated(weights)] == pytest.approx(max(violations.values()))


def test_the_perceptron_separates_separable_data():
    examples = random_examples(2, 25, truth=np.array([1.0, -1.0, 2.0, 0.0]))
    weights = train_perceptron(examples, np.zeros(SIZE), epochs=500, average=False)
    assert [example.decode(weights) for example in examples] == [one.gold for one in examples]


def test_the_averaged_perceptron_is_the_mean_of_the_weights_after_each_step():
    examples, start = random_examples(3, 1), np.array([0.3, -0.2, 0.1, 0.4])
    steps = [train_perceptron(examples, start, epochs=n, average=False) for n in range(1, 7)]
    assert not np.allclose(steps[0], start)
    assert train_perceptron(examples, start, epochs=6) == pytest.approx(np.mean(steps, axis=0))


@pytest.mark.parametrize(("seed", "c"), [(4, 0.05), (5, 0.5), (6, 3.0)])
def test_the_svms_objective_is_that_of_a_general_qp_solver(seed, c):
    examples = random_examples(seed, 5)
    prior = np.random.default_rng(seed).normal(size=SIZE)
    compared = [[one.compare(path, SIZE) for path in all_paths(one.network)] for one in examples]
    slack = np.eye(len(examples))
    rows = [np.r_[plane, slack[i]] for i, planes in enumerate(compared) for plane, _ in planes]
    losses = [loss for planes in compared for _, loss in planes]
    solved = minimize(
        lambda x: np.sum((x[:SIZE] - prior) ** 2) / 2 + c * x[SIZE:].sum(),
        np.r_[prior, np.full(len(examples), 50.0)],
        jac=lambda x: np.r_[x[:SIZE] - prior, np.full(len(examples), c)],
        constraints=LinearConstraint(np.array(rows), losses),
        method="SLSQP",
        options={"ftol": 1e-9, "maxiter": 500},
    )
    weights = train_ssvm(examples, prior, c=c, rounds=200, tolerance=1e-6)
    hinge = sum(max(loss - plane @ weights for plane, loss in planes) for planes in compared)
    assert np.sum((weights - prior) ** 2) / 2 + c * hinge == pytest.approx(solved.fun, rel=1e-3)


SENTENCES = "Orla buys Tindle for $2bn", "Giant Orla buys rival Tindle today"


def test_a_label_that_is_a_path_is_taken_exactly(untagged_analyzer):
    graph = graph_of(untagged_analyzer, *SENTENCES)
    positions = [(1, 0), (1, 1), (0, 1), (0, 2), (0, 3), (0, 4)]
    gold = project(graph, positions)
    assert gold.exact
    assert gold.nodes == graph.nodes_at(positions)


def test_a_label_or_reference_that_is_no_path_is_projected_onto_the_nearest(untagged_analyzer):
    graph = graph_of(
        untagged_analyzer, *SENTENCES, references=["Orla is buying its rival Tindle for $2bn"]
    )
    for gold in (project(graph), project(graph, [(0, 0), (1, 3), (0, 2), (0, 3), (0, 4)])):
        assert not gold.exact
        assert graph.network.is_path(gold.nodes)
        words = [graph.nodes[node].word for node in (START, *gold.nodes, END)]
        assert " ".join(words) == "Start Orla buys rival Tindle for $2bn End"


def test_a_reference_with_nothing_in_common_is_skipped(untagged_analyzer):
    assert project(graph_of(untagged_analyzer, *SENTENCES, references=["Rain again"])) is None

import csv
import json

import numpy as np
import pytest

from core.cli import main
from core.training.experiments import artificial, find_experiment, path_trials
from core.training.experiments.report import check_report

NAMES = "Orla", "Fenn", "Gale", "Marrow", "Quill", "Voss"


@pytest.fixture
def experiment(tmp_path, monkeypatch, capsys):
    """Runs the command, and gives the rows of its table or else its error."""
    monkeypatch.chdir(tmp_path)
    records = [
        {
            "group": f"g{index // 2}",
            "sentences": [f"{name} buys Tindle for cash", f"Rich {name} buys Tindle"],
            "references": [f"{name} buys Tindle"],
        }
        for index, name in enumerate(NAMES)
    ]
    for name, some in (("all", records), ("last", records[-1:])):
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, some)), encoding="utf-8")

    def run(line, code=0):
        assert main(["experiment", *line.split(), "--out", "out"]) == code
        printed = capsys.readouterr()
        if code:
            return printed.err
        stem = tmp_path / "out" / line.split()[0]
        check_report(find_experiment(stem.name), stem.parent, [])
        assert stem.with_suffix(".png").read_bytes().startswith(b"\x89PNG")
        rows = [*csv.DictReader(stem.with_suffix(".csv").read_text("utf-8").splitlines())]
        assert len(printed.out.splitlines()) == len(rows) + 2
        return rows

    return run


@pytest.fixture
def trained_on(monkeypatch):
    """The groups of each training set."""
    seen, train = [], path_trials.train

    def spy(learner, instances, *others):
        seen.append(sorted(instance.record.item.group for instance in instances))
        return train(learner, instances, *others)

    monkeypatch.setattr(path_trials, "train", spy)
    return seen


@pytest.mark.parametrize("size", artificial.SIZES)
def test_the_planted_path_is_a_path_through_half_the_nodes_or_more(size):
    for seed in range(10):
        network, gold = artificial.planted_graph(np.random.default_rng(seed), size)
        assert network.is_path(gold)
        assert size // 2 <= len(gold) + 2 <= size


def test_both_learners_find_the_planted_path_when_alpha_is_large(experiment, monkeypatch):
    monkeypatch.setattr(artificial, "SIZES", (10,))
    monkeypatch.setattr(artificial, "ALPHAS", (0.0, 0.8))
    rows = experiment("artificial --repetitions 6")
    assert [row["learner"] for row in rows] == ["perceptron"] * 2 + ["ssvm"] * 2
    assert [float(row["accuracy"]) == 1 for row in rows] == [False, True] * 2


@pytest.mark.parametrize(("preset", "baseline"), [("paper", "frequency"), ("default", "filippova")])
def test_leave_one_out_leaves_out_whole_groups(experiment, trained_on, preset, baseline):
    rows = experiment(f"leave-one-out all.jsonl --preset {preset}")
    assert [row["system"] for row in rows] == [baseline, "perceptron", "ssvm"]
    assert {(len(groups), len(set(groups))) for groups in trained_on} == {(4, 2)}


def test_training_size_never_trains_on_a_group_of_the_test_set(experiment, trained_on):
    rows = experiment("training-size all.jsonl --test last.jsonl --features 1,3")
    assert [row["features"] for row in rows] == ["", "1", "3", "1", "3"]
    assert set(map(tuple, trained_on)) == {("g0", "g0"), ("g1", "g1")}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("figure-9", "Use: artificial"),
        ("artificial --sample", "takes no --sample"),
        ("leave-one-out", "no labelled clusters"),
        ("leave-one-out last.jsonl", "two folds"),
        ("training-size all.jsonl --features 9", "no feature set '9'"),
    ],
)
def test_bad_input_gets_a_message(experiment, line, message):
    assert message in experiment(line, code=2)

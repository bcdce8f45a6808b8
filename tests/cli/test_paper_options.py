import json

import pytest

from core import fuse
from core.cli import main
from core.records import Label
from core.systems import LEARNERS, Model, Recipe
from core.training.gold import gold_instances
from core.workspace import Workspace

# Filippova keeps the two uses of "to" apart. The paper's graph merges them.
SENTENCES = ["Orla flies to distant snowy northern Tarnwick", "Old tired grey Fenn sails to Voss"]


@pytest.fixture
def wordpath(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    record = {"sentences": SENTENCES, "references": ["Orla flies to Tarnwick"]}
    (tmp_path / "news.jsonl").write_text(json.dumps(record), encoding="utf-8")

    def run(line, code=0):
        assert main(line.split()) == code
        return capsys.readouterr()

    return run


@pytest.mark.parametrize("decoder", ["search", "ilp", "yen"])
def test_the_papers_preset_runs_its_baseline_on_its_graph(wordpath, decoder):
    printed = wordpath(f"fuse news.jsonl --preset paper --decoder {decoder}").out
    assert printed == "Orla flies to Voss\n"
    assert fuse(SENTENCES, preset="paper", decoder=decoder).text == "Orla flies to Voss"
    assert fuse(SENTENCES, "frequency", decoder=decoder).text in SENTENCES


def test_flags_override_the_preset(wordpath):
    flags = "--features 1 --graph paper-no-stop-words --loss overlap --decoder ilp -C 3 --epochs 2"
    wordpath(f"train ssvm news.jsonl --preset paper {flags} --out m.json")
    expected = {"features": "1", "merging": "content-word", "loss": "overlap", "decoder": "ilp"}
    expected |= {"c": 3, "epochs": 2, "length_rule": False}
    assert expected.items() <= vars(Model.load("m.json").parameters.settings).items()


def test_a_model_answers_alike_through_the_integer_program(wordpath):
    wordpath("train ssvm news.jsonl --out m.json")
    line = "fuse news.jsonl --model m.json --json"
    assert wordpath(f"{line} --decoder ilp").out == wordpath(line).out
    assert "--preset paper" in wordpath(f"{line} --preset paper", code=2).err


def test_options_that_a_system_would_ignore_are_refused(wordpath):
    assert "--loss is for" in wordpath("train crf --sample --loss hamming", code=2).err
    assert "cannot use" in wordpath("fuse news.jsonl --system shortest --decoder yen", code=2).err


def test_a_set_of_edge_features_does_not_concern_the_crf():
    assert LEARNERS["crf"].settings(Recipe(features="2")) == LEARNERS["crf"].settings(Recipe())


def test_references_stand_in_until_a_cluster_is_judged(wordpath):
    wordpath("import news.jsonl")
    assert "--references" in wordpath("train ssvm", code=2).err
    assert "1 derived label" in wordpath("train ssvm --references").err
    with Workspace.open() as workspace:
        key = workspace.items.all("cluster")[0].key
        for outcome, left in (("skip", 1), ("none", 0)):
            workspace.labels.add(key, Label(id=outcome, annotator="Ada", outcome=outcome))
            assert len(gold_instances(workspace, "cluster", references=True)) == left


def test_the_papers_preset_learns_from_the_shortest_compression(tmp_path):
    def trained(*masks):
        record = {"tokens": ["Rain", "fell", "all", "day"], "keep": masks}
        (file := tmp_path / "labels.jsonl").write_text(json.dumps(record))
        out = tmp_path / "model.json"
        assert main(["train", "crf", str(file), "--preset=paper", f"--out={out}"]) == 0
        return json.loads(out.read_bytes())["parameters"]

    assert trained([1, 1, 1, 1], [1, 1, 0, 0], [1, 1, 1, 1]) == trained([1, 1, 0, 0])

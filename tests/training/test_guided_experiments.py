import csv
from dataclasses import replace

import pytest

from core.cli import main
from core.errors import WordpathError
from core.files import read_sample
from core.records import Record
from core.training import instances_in
from core.training.experiments import Setup, find_experiment
from core.training.experiments.report import check_report
from core.training.experiments.topic_trials import TopicTrials

ROWS = {"pre-selection": 2, "generic": 2, "words-dropped": 3, "candidates": 11, "learning-curve": 6}


@pytest.mark.parametrize("name", ROWS)
def test_each_writes_a_table_and_a_figure(tmp_path, name):
    options = ["--sample", "--words", "12", "--out", str(tmp_path), "--workspace", str(tmp_path)]
    preset = ["--preset", "default"] if name == "candidates" else []
    assert main(["experiment", name, *options, *preset]) == 0
    with (tmp_path / f"{name}.csv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table))
    assert len(rows) == ROWS[name]
    assert all(0 < float(row["ROUGE-SU4"]) < 1 for row in rows)
    assert (tmp_path / f"{name}.png").read_bytes().startswith(b"\x89PNG")
    check_report(find_experiment(name), tmp_path, [])


def test_no_topic_is_both_trained_on_and_tested():
    topics = instances_in(read_sample(), "topic")
    renamed = [
        replace(one, record=Record(replace(one.record.item, id="copy", group="other")))
        for one in topics[:1]
    ]
    told = []
    TopicTrials(Setup(topics, renamed, report=told.append))
    assert told[-1] == f"Training on {len(topics) - 1} topics, to summarise 1"
    with pytest.raises(WordpathError, match="every training topic"):
        TopicTrials(Setup(topics, topics))

"""Nothing in a bundle, or in a model file beside it, tells who is who."""

import json
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import permutations

from core.annotation.gold.workspace_gold import read_gold
from core.annotation.importing import import_records
from core.annotation.workspace_models import stored_model
from core.files import read_bytes
from core.records import Label, Record, make_item
from core.systems import LEARNERS, TrainingRecord
from core.systems.starters import starter_model
from core.training import Examples, train
from core.training.gold import gold_instances
from tests.annotation.export.test_release import bundle, files, lines

CLUSTER = make_item("cluster", ["Rain shuts roads", "Snow shuts schools"], id="c")
PATHS = [[[sentence, at] for at in range(3)] for sentence in range(2)]
MONDAY = datetime(2031, 3, 3, 9, 15, tzinfo=UTC)


def pick(name, path, day, **fields):
    time = MONDAY + timedelta(days=day)
    return Label(id=name, annotator=name, path=tuple(map(tuple, path)), time=time, **fields)


def test_nothing_tells_when_anyone_worked(empty):
    shown = {"suggestion": {"system": "ssvm", "model": 7}}
    labels = [
        pick(name, PATHS[0], day, seconds=3.217, shown=shown) for day, name in enumerate("xyz")
    ]
    import_records(empty, [Record(CLUSTER, tuple(labels))], "news")
    found = files(empty)
    assert "2031-" not in json.dumps(found)
    history = lines(found["history.jsonl"])
    assert [line["annotator"] for line in history] == [f"annotator-0{n}" for n in (1, 2, 3)]
    assert {(line["time"][:10], line["seconds"], line["shown"]) for line in history} == {
        ("1970-01-01", 4.0, '{"suggestion": {"system": "ssvm"}}')
    }
    assert len({line["time"] for line in history}) == 1


def test_pseudonyms_go_by_neither_the_alphabet_nor_who_began_first(empty):
    labels = [pick(f"n{day:02}", PATHS[0], day, seconds=day) for day in range(20)]
    import_records(empty, [Record(CLUSTER, tuple(labels))], "news")
    order = [line["seconds"] for line in lines(files(empty)["labels.jsonl"])]
    assert order != sorted(order) == [*range(20)]


def test_a_shuffle_that_is_drawn_from_a_name_does_not_show(empty):
    orders = zip("xy", permutations(PATHS), strict=True)
    labels = [pick(name, PATHS[0], 0, shown={"candidates": order}) for name, order in orders]
    import_records(empty, [Record(CLUSTER, tuple(labels))], "news")
    shown = [json.loads(line["shown"]) for line in lines(files(empty)["labels.jsonl"])]
    assert shown == [{"candidates": PATHS}] * 2


def test_a_tie_keeps_its_winner_without_the_times(empty, workspace):
    for id, days in enumerate(permutations(range(2))):
        labels = tuple(map(pick, "xy", PATHS, days))
        import_records(empty, [Record(replace(CLUSTER, id=str(id)), labels)], "news")
    gold = ["Rain shuts roads", "Snow shuts schools"]
    assert [line["text"] for line in lines(files(empty)["gold.jsonl"])] == gold
    import_records(workspace, read_bytes(bundle(empty).content, "a.zip").records)
    assert [record.labels[0].text for record in read_gold(workspace)] == gold
    assert files(workspace) == files(empty)


def test_a_model_file_names_no_label_and_no_annotator(empty, untagged_analyzer):
    table = "sentence,compression,annotator\nRain really fell,Rain fell,Quist\nIt is so,It is,Quist"
    import_records(empty, read_bytes(table.encode(), "a.csv").records, "by quist")
    model = train(LEARNERS["crf"], gold_instances(empty, "sentence"), Examples(untagged_analyzer))
    assert not re.search(rb"(?i)quist|[0-9a-f]{32}", model.to_bytes())
    assert model.training.origins == {"person": 2}


def test_nor_does_a_model_that_release_0_1_stored(empty):
    old = replace(starter_model("ssvm"), training=TrainingRecord(items=["b", "a"], labels=["1"]))
    stored = stored_model(empty, empty.models.add("ssvm", old.to_json()).id)
    assert stored.training == TrainingRecord(items=["a", "b"])

import json
from dataclasses import replace

import pytest

from core.annotation.export import FORMATS, Request, export
from core.annotation.gold.rules import gold_records
from core.annotation.gold.workspace_gold import adjudicate, read_gold
from core.annotation.importing import import_records
from core.files import read_bytes
from core.records import Label
from tests.annotation.export.busy import AWKWARD, XERXES, ZOE, fill

TABLES = ("jsonl", "csv", "xlsx")


def content(workspace, *request):
    return export(workspace, Request(*request)).content


def lines(workspace, *request):
    return [json.loads(line) for line in content(workspace, *request).splitlines()]


def move(source, target, what, format):
    reading = read_bytes(content(source, what, format), f"a{FORMATS[format].suffix}")
    assert not reading.skipped
    return import_records(target, reading.records)


@pytest.mark.parametrize("format", TABLES)
@pytest.mark.parametrize("what", ["labels", "history", "gold", "items"])
def test_export_import_export_gives_the_same_bytes(busy, empty, what, format):
    busy.labels.set_rule("sentence", "majority")
    key = busy.items.all("sentence", "quist_2")[0].key
    for at, text in enumerate(AWKWARD):
        name = f"{text[:9]}{at}"
        busy.labels.add(key, Label(id=name, annotator=name, outcome="skip", comment=text))
    move(busy, empty, what, format)
    assert content(empty, what, format) == content(busy, what, format)
    assert lines(empty, what) == lines(busy, what)
    if what != "items":
        assert lines(empty, "gold") == lines(busy, "gold")
    assert move(busy, empty, what, format).labels == 0


def test_the_history_says_what_stands(workspace):
    fill(workspace)
    found = [
        (line["item"], line["annotator"][:3], line["outcome"], line["adjudicated"], line["current"])
        for line in lines(workspace, "history")
        if line["item"] in ("t", "007", "u", "v")
    ]
    assert found == [
        ("t", "Zoë", "answer", False, False),
        ("t", "Zoë", "answer", False, True),
        ("t", "Zoë", "skip", False, False),
        ("t", "tag", "answer", False, True),
        ("007", "Bar", "answer", False, True),
        ("007", "Zoë", "none", False, True),
        ("007", "=Xe", "answer", False, True),
        ("007", "adj", "none", True, False),
        ("007", "adj", "answer", True, True),
        ("v", "adj", "answer", True, True),
        ("u", "adj", "answer", True, False),
    ]


def test_a_history_restores_the_current_labels_and_decisions(busy, workspace):
    expected = lines(busy, "labels")
    move(busy, workspace, "history", "jsonl")
    assert lines(workspace, "labels") == expected
    assert workspace.labels.left_out() == {XERXES}
    assert len(workspace.labels.adjudications("sentence")) == 1


def test_a_history_in_another_order_has_the_same_current_labels(busy, empty):
    backwards = b"\n".join(reversed(content(busy, "history").splitlines()))
    records = read_bytes(backwards, "a.jsonl").records
    import_records(empty, records)

    def ids(records):
        return {label.id for record in records for label in record.labels}

    assert ids(empty.labels.current()) == ids(busy.labels.current())
    assert ids(gold_records(records)) == ids(read_gold(busy))


def test_an_annotator_called_adjudicator_is_not_taken_for_the_organiser(busy, empty):
    key = busy.items.all("sentence", "quist_2")[0].key
    own = Label(id="a", annotator="adjudicator", keep=(1, 1, 0, 0, 0))
    busy.labels.add(key, own)
    adjudicate(busy, key, own)
    busy.labels.undo_adjudication(key)
    busy.labels.add(key, replace(own, id="b"))
    found = lines(busy, "history", "jsonl", "quist_2")[1:]
    assert [(one["adjudicated"], one["current"]) for one in found] == [
        (False, False),
        (False, True),
        (True, False),
    ]


def test_an_import_changes_no_rule_that_labels_here_go_by(busy, empty):
    busy.labels.set_rule("sentence", "majority")
    busy.labels.set_rule("cluster", "shortest")
    import_records(
        empty, read_bytes(b'{"tokens": ["a"], "keep": [[1]]}', "a.jsonl").records, "mine"
    )
    move(busy, empty, "labels", "jsonl")
    assert (empty.labels.rule("sentence"), empty.labels.rule("cluster")) == (
        "consensus",
        "shortest",
    )


def test_the_items_and_the_history_together_move_everything(busy, empty):
    move(busy, empty, "items", "csv")
    move(busy, empty, "history", "csv")

    def held(workspace):
        return {(one.collection, one.item.id) for one in workspace.items.all()}

    assert held(empty) == {one for one in held(busy) if one[0] != "sample"}
    assert lines(empty, "history") == lines(busy, "history")


def test_conll_has_a_token_a_line_and_only_deletions(busy):
    made = export(busy, Request("labels", "conll", "news"))
    blocks = made.content.decode().removesuffix("\n\n").split("\n\n")
    assert made.holds == f"{len(blocks)} labels" == "7 labels"
    assert "leaves out 4 labels" in made.notes[0]
    assert f"# annotator = {ZOE}\n" in blocks[0]
    assert blocks[0].endswith("\n1\t-\tKEEP\n2\ta\tKEEP\n3\t😀\tKEEP\n4\t#\tDELETE\n5\td\tDELETE")
    assert "# left_out = true" in blocks[2]

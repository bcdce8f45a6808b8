"""An export that comes back to its workspace changes nothing."""

import io
import json
import shutil
import zipfile

import pytest

from core.annotation.export import FORMATS, Request, export
from core.annotation.gold.workspace_gold import adjudicate
from core.annotation.importing import import_records, preview_import
from core.files import read_bytes, read_records
from core.records import Label, Record, make_item
from core.workspace import Workspace
from tests.annotation.export.busy import BART, XERXES, ZOE, fill
from tests.support import ROOT

RELEASED = ROOT / "tests" / "released" / "0.1"
SENTENCE = make_item("sentence", ["a b c d"], id="s")


def exported(workspace, what="bundle", format="bundle", collection=None):
    content = export(workspace, Request(what, format, collection)).content
    return read_bytes(content, f"a{FORMATS[format].suffix}").records


def members(bundle):
    with zipfile.ZipFile(io.BytesIO(bundle)) as archive:
        names = [name for name in archive.namelist() if name.endswith(".jsonl")]
        return [read_bytes(archive.read(name), name).records for name in names]


def state(workspace):
    parts = ("items", "history", "gold")
    return [export(workspace, Request(part)).content for part in parts], workspace.labels.left_out()


def answers(workspace):
    found = workspace.labels.current("sentence")
    return sorted((label.annotator, label.keep) for record in found for label in record.labels)


def label(name, mask, id=None):
    return Label(id=id or name + mask, annotator=name, keep=tuple(map(int, mask)))


@pytest.mark.parametrize("rule", ["consensus", "majority"])
def test_no_own_export_changes_anything_then_or_after_more_work(workspace, rule):
    keys, labels = fill(workspace), workspace.labels
    labels.set_rule("sentence", rule)
    bundle = export(workspace, Request("bundle", "bundle")).content
    exports = [
        exported(workspace),
        exported(workspace, collection="quist_2"),
        *members(bundle),
        *(exported(workspace, what, "csv") for what in ("labels", "gold", "history", "items")),
    ]

    def assert_unchanged():
        before = state(workspace)
        for records in exports:
            assert preview_import(workspace, records).forecast.startswith("This would add nothing")
            assert import_records(workspace, records).summary.startswith("Added nothing new.")
        assert state(workspace) == before

    assert_unchanged()
    labels.add(keys["s"], label(ZOE, "00011"))
    labels.add(keys["s"], label("Newcomer", "00011"))
    labels.undo_adjudication(keys["v"])
    adjudicate(workspace, keys["007"], Label(id="", annotator="", path=((1, 1),)))
    labels.leave_out(XERXES, False)
    labels.leave_out(BART)
    cluster = make_item("cluster", ["Nobody labels this"], id="7", references=["Nobody"])
    assert import_records(workspace, [Record(cluster)], "news").corrected == ("7",)
    assert_unchanged()


def test_nor_does_an_export_of_release_0_1(tmp_path):
    shutil.copy(RELEASED / "wordpath.db", tmp_path)
    with Workspace.open(tmp_path) as workspace:
        for key in workspace.labels.adjudications("sentence"):
            workspace.labels.undo_adjudication(key)
        before = state(workspace)
        names = ("bundle.zip", "gold.jsonl", "history.xlsx", "items.jsonl")
        whole = [read_records(RELEASED / name).records for name in names]
        for records in whole + members((RELEASED / "bundle.zip").read_bytes()):
            assert import_records(workspace, records).labels == 0
        assert state(workspace) == before


def test_a_copy_in_another_collection_is_by_the_same_annotators(busy):
    import_records(busy, exported(busy, collection="news"), "copy")
    copy, news = (busy.labels.full_history(collection=name) for name in ("copy", "news"))
    assert {(r.item.id, one.id, one.annotator, one.current) for r in copy for one in r.labels} == {
        (r.item.id, one.id, one.annotator, one.current) for r in news for one in r.labels
    }


def test_a_copy_of_a_file_for_each_annotator_is_told_by_its_labels(empty):
    for name in ("Ada", "Ben"):
        import_records(empty, [Record(SENTENCE, (label(name, "1100"),))], f"for {name}")
    before = state(empty)
    for collection in (None, "for Ada", "for Ben"):
        import_records(empty, exported(empty, collection=collection))
    assert state(empty) == before


def test_another_workspaces_equal_answers_are_added_and_replace_nobodys(tmp_path, empty):
    import_records(empty, [Record(SENTENCE, (label("Ada", "1100"),))], "news")
    for name, mask in (("one", "1100"), ("two", "0110")):
        with Workspace.open(tmp_path / name) as other:
            import_records(other, [Record(SENTENCE, (label("Ada", mask),))], "news")
            assert [import_records(empty, exported(other)).labels for _ in range(2)] == [1, 0]
    expected = [
        ("Ada", (1, 1, 0, 0)),
        ("annotator-01", (1, 1, 0, 0)),
        ("annotator-02", (0, 1, 1, 0)),
    ]
    assert answers(empty) == expected


def test_a_later_bundle_adds_only_what_is_new(busy, empty):
    import_records(empty, exported(busy))
    key = next(one.key for one in busy.items.all("sentence", "news") if one.item.id == "s")
    busy.labels.add(key, label(ZOE, "00011"))
    for name in "pqrstu":
        busy.labels.add(key, label(name, "00111"))
    assert import_records(empty, exported(busy)).labels == 7
    assert sorted(mask for _, mask in answers(empty)) == sorted(mask for _, mask in answers(busy))
    assert import_records(busy, exported(empty)).labels == 0


@pytest.mark.parametrize(
    ("id", "saved"), [("007", "7"), ("2024-01-05", "1/5/2024"), ("123456789012", "1.23457E+11")]
)
def test_an_id_that_a_spreadsheet_rewrote_is_still_that_item(empty, id, saved):
    import_records(
        empty, [Record(make_item("sentence", ["a b c d"], id=id), (label("Ada", "1100"),))], "n"
    )
    before, table = state(empty), export(empty, Request("labels", "csv")).content
    rewritten = table.replace(json.dumps(id).encode(), saved.encode())
    assert rewritten != table
    import_records(empty, read_bytes(rewritten, "a.csv").records)
    assert state(empty) == before

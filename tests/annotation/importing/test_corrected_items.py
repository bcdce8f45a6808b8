from dataclasses import replace

from core.annotation.gold.workspace_gold import read_gold
from core.annotation.importing import import_records, preview_import
from core.files import read_bytes, read_sample
from core.files.writers.lines import json_lines
from core.files.writers.rows import item_rows
from core.records import Label, Record, make_item

FIRST = make_item("sentence", ["a b"], id="s", references=["wrong"], group="g", language="fr")
SECOND = replace(FIRST, references=("right", "also right"), group="h", language="de")


def add(workspace, *items):
    return import_records(workspace, map(Record, items), "news")


def stored(workspace):
    return [one.item for one in workspace.items.all()]


def exported(item):
    lines = json_lines([Record(item, collection="news")], item_rows)
    return read_bytes(b"".join(lines), "a.jsonl").records


def test_a_file_corrects_its_items_and_their_labels_stay(workspace):
    import_records(workspace, [Record(FIRST, (Label(id="1", annotator="a", keep=(1, 0)),))], "news")
    assert "would correct" in preview_import(workspace, [Record(SECOND)], "news").forecast
    assert stored(workspace) == [FIRST]
    imported = add(workspace, SECOND)
    assert imported.summary.endswith("Corrected the references, group or language of s.")
    assert not imported.warning
    assert [(one.item, one.labels[0].id) for one in read_gold(workspace)] == [(SECOND, "1")]
    assert not add(workspace, SECOND).corrected
    add(workspace, FIRST)
    assert stored(workspace) == [FIRST]


def test_what_a_file_does_not_say_erases_nothing(workspace):
    add(workspace, FIRST)
    assert "Kept the references" in add(workspace, make_item("sentence", ["a b"], id="s")).warning
    assert stored(workspace) == [FIRST]


def test_an_item_given_twice_stays_as_it_is_first_given(workspace):
    for _ in range(2):
        assert add(workspace, FIRST, SECOND).differing == ("s",)
        assert stored(workspace) == [FIRST]


def test_an_edited_export_corrects_and_an_older_one_does_not(workspace):
    add(workspace, FIRST)
    import_records(workspace, exported(SECOND))
    assert import_records(workspace, exported(FIRST)).differing == ("s",)
    assert stored(workspace) == [SECOND]


def test_a_topics_sentences_follow_it(workspace):
    topic = next(record.item for record in read_sample() if record.item.kind == "topic")
    corrected = replace(topic, group="other")
    add(workspace, replace(topic, references=("Nothing alike.",)))
    add(workspace, corrected)
    import_records(workspace, [Record(corrected)], "fresh")
    news, fresh = (workspace.items.all(collection=name) for name in ("news", "fresh"))
    assert {one.item for one in news} >= {one.item for one in fresh}
    assert {one.item.group for one in news} == {"other"}

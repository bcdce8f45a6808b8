import sqlite3
from contextlib import closing
from html import escape, unescape

from core.annotation.gold.workspace_gold import read_gold
from core.annotation.importing import import_records
from core.records import Label, Record, make_item
from tests.pages.driving import click, html, visit

NAME = "<b>Bo</b> :smile:"


def add(workspace, id, *masks):
    labels = tuple(
        Label(id=name, annotator=name, keep=mask, seconds=sum(mask))
        for name, mask in zip(["Ada", NAME], masks, strict=False)
    )
    import_records(
        workspace, [Record(make_item("sentence", [["<i>", "$5", "fell"]], id=id), labels)], "n"
    )


def gold(workspace):
    return {record.item.id: record.labels[0] for record in read_gold(workspace)}


def test_with_no_labels_and_with_one_annotator(workspace):
    assert "no labels to review" in html(visit("4_Review"))
    add(workspace, "only", (1, 0, 1))
    shown = html(visit("4_Review"))
    assert "No item has been labelled by two annotators" in shown
    assert "Gold: A" in shown


def test_settling_deletions(workspace):
    for number in range(6):
        add(workspace, f"near{number}", (1, 1, 1), (0, 1, 1))
    add(workspace, "worst", (1, 1, 0), (0, 0, 1))
    page = visit("4_Review")
    shown = html(page)
    assert shown.index("worst") < shown.index("near0") and "near4" not in shown
    assert NAME not in shown and "<i>" not in shown and NAME in unescape(shown)
    assert list(page.dataframe[0].value["Seconds an item"]) == [2, 3]
    click(page, "Accept B")
    assert gold(workspace)["worst"].keep == (1, 1, 0) and "worst" not in html(page)
    click(page, "Next")
    assert "near5" in html(page)
    click(page, "Write another")
    page.checkbox[2].uncheck().run()
    click(page, "Save as gold")
    assert gold(workspace)["near5"].keep == (0, 1, 0) and "near0" in html(page)
    page.radio[0].set_value("Decided by you").run()
    click(page, "Undo")
    assert gold(workspace)["near5"].keep == (0, 1, 1)
    page.selectbox(key="review-rule-sentence").set_value("majority").run()
    assert gold(workspace)["near0"].keep == (1, 1, 1)
    page.multiselect[0].select("Ada").run()
    assert gold(workspace)["near0"].annotator == NAME and "these figures: Ada" in html(page)
    page.multiselect[0].unselect("Ada").run()
    assert not workspace.labels.left_out()


def test_settling_paths(workspace, analyzer):
    item = make_item("cluster", ["Rain shuts roads", "Heavy rain shuts schools"], id="c")
    labels = (
        Label(id="1", annotator="Ada", path=((0, 0), (0, 1), (1, 3))),
        Label(id="2", annotator="Bo", outcome="none", flagged=True, comment="*a*", dropped=(1,)),
    )
    import_records(workspace, [Record(item, labels)], "n")
    page = visit("4_Review")
    assert "Bo: none is good, dropped source 2, flagged, “*a*”" in html(page)
    assert html(page).index("Rain</td>") < html(page).index("Source sentences (2)")
    assert list(page.dataframe[0].value["None is good"]) == [0, 1]
    click(page, "Write another")
    page.selectbox[-1].set_value("Heavy rain shuts roads").run()
    click(page, "Save as gold")
    assert gold(workspace)["c"].text == "Heavy rain shuts roads"
    page.radio[0].set_value("Decided by you").run()
    click(page, "No gold")
    assert not gold(workspace) and "No gold, decided by you" in html(page)


def test_paths_with_little_in_common_are_written_whole(workspace):
    texts = [
        "Heavy overnight rain shuts the mountain roads <above> the northern valley",
        "Schools stay closed on Monday while engineers inspect several bridges",
    ]
    item = make_item("cluster", texts)
    labels = tuple(
        Label(id=name, annotator=name, path=tuple((at, i) for i in range(len(one.words))))
        for at, (name, one) in enumerate(zip(["Ada", "Bo"], item.sentences, strict=True))
    )
    import_records(workspace, [Record(item, labels)], "n")
    page = html(visit("4_Review"))
    assert all(f"<td>{escape(text)}</td>" in page for text in texts)


def test_a_click_from_before_a_restore_decides_no_other_item(workspace):
    add(workspace, "shown", (1, 1, 0), (0, 0, 1))
    page = visit("4_Review")
    with closing(sqlite3.connect(workspace.folder / "wordpath.db")) as database, database:
        database.execute("UPDATE items SET id = 'another in its row'")
    click(page, "Accept B")
    assert "no longer in the workspace" in html(page)
    assert workspace.labels.adjudications("sentence", "n") == {}

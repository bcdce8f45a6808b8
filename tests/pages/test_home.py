from streamlit.testing.v1 import AppTest

from core.annotation.importing import import_records, import_sample
from core.records import Label, Record, make_item
from tests.support import ROOT


def home():
    page = AppTest.from_file(ROOT / "app.py", default_timeout=90).run()
    assert not page.exception
    return page


def test_the_next_step_follows_the_users_own_work(workspace):
    import_sample(workspace)
    assert "add your text" in home().button[0].label
    import_records(workspace, [Record(make_item("cluster", ["Ferry returns"]))], "mine")
    assert "label your clusters" in home().button[0].label
    [stored] = workspace.items.all("cluster", "mine")
    workspace.labels.add(stored.key, Label(id="1", annotator="ann", path=((0, 0), (0, 1))))
    page = home()
    assert "train" in page.button[0].label
    assert page.text[0].value == "1 of 1 clusters labelled · no trained models"
    workspace.models.add("perceptron", {})
    assert "compare" in home().button[0].label


def test_an_emptied_example_asks_for_text(workspace):
    page = home().text_area[0].set_value(" \n").run()
    assert not page.exception
    assert any("has no text" in element.proto.body for element in page.get("html"))

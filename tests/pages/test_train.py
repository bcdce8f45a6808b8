from streamlit.testing.v1 import AppTest

from core.formats import Record
from core.text import make_item
from core.workspace import Workspace
from tests.support import ROOT


def test_the_form_asks_for_the_papers_preset_on_references(tmp_path, monkeypatch):
    requests = []
    monkeypatch.setenv("WORDPATH_WORKSPACE", str(tmp_path))
    monkeypatch.setattr("core.training.start_training", lambda _, request: requests.append(request))
    with Workspace.open() as workspace:
        item = make_item("cluster", ["Orla buys Tindle at last"], references=["Orla buys Tindle"])
        workspace.items.add([Record(item)], "news")
    app = AppTest.from_file(ROOT / "app.py", default_timeout=60)
    page = app.switch_page("pages/5_Train.py").run()
    page.radio[0].set_value("paper").run()
    page.selectbox(key="paper-Edge features").set_value("2").run()
    next(button for button in page.button if button.label == "Train").click().run()
    (request,) = requests
    assert (request.collections, request.references) == (["news"], True)
    assert "crf" not in request.learners
    recipe = request.recipe
    assert (recipe.preset, recipe.features, recipe.merging) == ("paper", "2", "word")

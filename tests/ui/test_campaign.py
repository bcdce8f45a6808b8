from streamlit.testing.v1 import AppTest

from core.formats import Label, Record
from core.labelling import CompletionCodes
from core.text import make_item
from core.workspace import Campaign, Workspace


def deletion_campaign():
    from ui.campaign import show_campaign
    from ui.page import open_page

    show_campaign(open_page("Campaign").workspace, "sentence")


def test_choosing_least_sure_first_orders_the_queue(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDPATH_WORKSPACE", str(tmp_path))
    with Workspace.open(tmp_path) as workspace:
        workspace.items.add([Record(make_item("sentence", ["Ferries sail today"]))], "news")
        app = AppTest.from_function(deletion_campaign, default_timeout=60).run()
        app.checkbox(key="least-sure-sentence").check()
        app.button(key="save-sentence").click().run()
        assert workspace.settings.campaign("sentence").least_sure_first
        (doubt,) = workspace.queue.priorities.get("sentence").by_key.values()
    assert 0 < doubt <= 1


def test_the_organiser_sets_a_campaign_and_checks_a_code(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDPATH_WORKSPACE", str(tmp_path))
    label = Label(id="one", annotator="ann", keep=(1, 0))
    with Workspace.open(tmp_path) as workspace:
        workspace.items.add([Record(make_item("sentence", ["Ferries sail"]), (label,))], "news")
        app = AppTest.from_function(deletion_campaign, default_timeout=60).run()
        app.selectbox[0].set_value("news")
        app.number_input(key="wanted-sentence").set_value(2)
        app.checkbox(key="codes-sentence").check()
        app.button(key="save-sentence").click().run()
        expected = Campaign("news", annotators_per_item=2, completion_codes=True)
        assert workspace.settings.campaign("sentence") == expected
        assert app.get("progress")[0].proto.text == "1 of 2 labels"
        (earned,) = CompletionCodes(workspace, "sentence", "news").all()
    app.text_input[0].set_value(earned.code).run()
    assert any("Valid: ann, batch 1" in each.proto.body for each in app.get("html"))

from html import unescape

import pytest
from streamlit.testing.v1 import AppTest

from core.workspace import Collection, Workspace
from tests.support import ROOT


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDPATH_WORKSPACE", str(tmp_path))
    with Workspace.open() as opened:
        yield opened


@pytest.fixture
def page(workspace):
    app = AppTest.from_file(ROOT / "app.py", default_timeout=60)
    return app.switch_page("pages/1_Data.py").run()


def shown(page):
    assert not page.exception
    return unescape("\n".join(element.proto.body for element in page.get("html")))


def click(page, label):
    next(button for button in page.button if button.label == label).click().run()


def test_pasted_text_is_previewed_as_typed_then_stored(page, workspace):
    page.text_area[0].set_value("Shares fall from $5 to $3\n*a* :smile:\n\nFerry strike ends").run()
    assert "Found 2 clusters." in shown(page)
    assert page.dataframe[0].value["Begins with"][0] == "Shares fall from $5 to $3"
    page.radio(key="data_kind").set_value("Sentences").run()
    assert workspace.items.count() == 0
    page.text_input[0].set_value("news")
    click(page, "Add to the workspace")
    assert "Added 3 sentences." in shown(page)
    assert workspace.items.collections() == [Collection("news", 0, 3, 0, 0)]
    assert page.text_area[0].value == ""
    assert [link.proto.page for link in page.get("page_link")] == ["Delete_words"]


def test_an_upload_shows_its_skipped_lines_and_brings_its_labels(page, workspace):
    content = '{"tokens": ["Rain", "fell"], "keep": [[1, 0]]}\n{"text": 7}'.encode("utf-16")
    page.radio(key="data_way").set_value("Upload").run()
    page.file_uploader[0].upload("rain.jsonl", content).run()
    assert 'rain.jsonl, line 2: "text" is a whole number' in shown(page)
    assert not page.get("download_button")
    click(page, "Add to the workspace")
    assert workspace.items.collections() == [Collection("rain", 0, 1, 0, 1)]
    assert page.get("download_button")


def test_unusable_text_and_conflicts_are_messages(page, workspace):
    page.text_area[0].set_value('{"text": "cut of').run()
    assert "No line can be used" in shown(page)
    page.text_area[0].set_value('{"id": "*a*", "text": "x"}\n{"id": "*a*", "text": "y"}').run()
    click(page, "Add to the workspace")
    assert 'sentence "*a*" in "pasted text"' in shown(page)
    assert workspace.items.count() == 0


def test_the_sample_comes_on_request_and_is_marked(page, workspace):
    assert workspace.items.count() == 0
    click(page, "Add the sample")
    assert "The sample is model-written and model-labelled" in shown(page)
    assert list(page.dataframe[0].value["Clusters"]) == [30]
    assert not page.get("download_button")

from html import unescape

import pytest
from streamlit.testing.v1 import AppTest

from core.formats import read_text
from core.workspace import Workspace
from tests.support import ROOT


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDPATH_WORKSPACE", str(tmp_path))
    with Workspace.open() as opened:
        opened.items.add(read_text("Rain shuts roads\nRain shuts all roads").records, "*news*")
        yield opened


def open_page():
    app = AppTest.from_file(ROOT / "app.py", default_timeout=60)
    return app.switch_page("pages/1_Data.py").run()


def shown(page):
    assert not page.exception
    return unescape("\n".join(element.proto.body for element in page.get("html")))


def click(page, label):
    next(button for button in page.button if button.label == label).click().run()


def test_only_what_there_is_can_be_downloaded(workspace):
    workspace.items.add_sample()
    page = open_page()
    assert "no labels here yet" in shown(page)
    assert not page.get("download_button")
    assert page.selectbox(key="export_format").options == ["JSON Lines", "CSV", "Excel (XLSX)"]
    page.selectbox(key="export_collection").set_value("sample").run()
    assert "CoNLL (deletions only)" in page.selectbox(key="export_format").options
    assert page.get("download_button")


def test_outputs_and_the_bundle_are_made_on_request(workspace):
    page = open_page()
    page.selectbox(key="export_content").set_value("outputs").run()
    page.multiselect(key="export_systems_fuse").set_value(["shortest", "frequency"]).run()
    assert not page.get("download_button")
    click(page, "Run the systems")
    assert "It holds 2 outputs." in shown(page)
    page.selectbox(key="export_content").set_value("bundle").run()
    assert not page.get("download_button")
    click(page, "Make the bundle")
    assert "It holds 1 cluster." in shown(page)
    assert page.get("download_button")

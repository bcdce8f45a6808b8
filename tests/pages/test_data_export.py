import pytest

from core.annotation.campaign_settings import CampaignSettings
from core.annotation.campaigns.organising import start_campaign
from core.annotation.importing import import_records, import_sample
from core.files import read_text
from tests.pages.driving import click, shown, visit


@pytest.fixture
def workspace(workspace):
    import_records(workspace, read_text("Rain shuts roads\nRain shuts all roads").records, "*news*")
    return workspace


def test_only_what_there_is_can_be_downloaded(workspace):
    import_sample(workspace)
    page = visit("1_Data")
    assert "no labels here yet" in shown(page)
    assert not page.get("download_button")
    assert page.selectbox(key="export_format").options == ["JSON Lines", "CSV", "Excel (XLSX)"]
    page.selectbox(key="export_collection").set_value("sample").run()
    assert "CoNLL (deletions only)" in page.selectbox(key="export_format").options
    assert page.get("download_button")


def test_a_file_is_named_after_all_that_it_is_limited_to(workspace, monkeypatch):
    names = []
    monkeypatch.setattr("streamlit.download_button", lambda *_, **it: names.append(it["file_name"]))
    pilot = start_campaign(workspace, "Pilot: 1/2", "cluster", CampaignSettings("*news*"))
    page = visit("1_Data")
    page.selectbox(key="export_content").set_value("items").run()
    page.selectbox(key="export_campaign").set_value(pilot.id).run()
    page.selectbox(key="export_collection").set_value("*news*").run()
    page.selectbox(key="export_content").set_value("outputs").run()
    page.multiselect(key="export_systems_fuse").set_value(["shortest"]).run()
    click(page, "Run the systems")
    stems = ["items", "Pilot-1-2-items", "news-Pilot-1-2-items", "news-cluster-outputs"]
    assert names == [f"{stem}.jsonl" for stem in stems]


def test_outputs_and_the_bundle_are_made_on_request(workspace):
    page = visit("1_Data")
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

import pytest

from core.formats import Record
from core.text import make_item
from core.workspace import Workspace
from tests.browser.conftest import Server
from tests.browser.editors import Desk, numbered


@pytest.fixture
def hosted(browser, tmp_path):
    server = Server(tmp_path)
    server.environment = {"WORDPATH_PASSWORD": "open sesame"}
    server.start()
    with Workspace.open(server.workspace_folder) as workspace:
        yield server, workspace
    server.kill()


def test_a_link_outlasts_a_restart_and_a_revoked_one_loses_no_label(hosted, page, expect):
    server, workspace = hosted
    workspace.items.add(numbered(4), "news")
    desk = Desk(page, expect, server, workspace, "news")
    menu = page.get_by_test_id("stSidebarNavLink").filter(visible=True)

    page.goto(server.url(f"Train?annotator=Bo&key={workspace.access.make_link('Ada')}"))
    desk.is_at("s0")
    expect(menu).to_have_text(["Pick a sentence", "Delete words"])
    assert "key=" not in page.url
    page.goto(server.url("Data?annotator=Bo"))
    desk.is_at("s0")

    server.kill()
    expect(page.get_by_role("dialog")).to_be_visible()
    server.start()
    expect(page.get_by_role("dialog")).to_be_hidden()
    desk.is_at("s0")
    desk.press("Enter")
    desk.is_at("s1")
    assert [*desk.saved()] == ["s0"]

    workspace.access.revoke("Ada")
    desk.press("Enter")
    expect(page.get_by_text("Your link or sign-in is not valid")).to_be_visible()
    assert workspace.labels.count_gold() == 1
    page.goto(server.url(f"?key={workspace.access.make_link('Ada')}"))
    desk.is_at("s2")
    authors = {item: [each.annotator for each in saved] for item, saved in desk.saved().items()}
    assert authors == {"s0": ["Ada"], "s1": ["Ada"]}

    page.get_by_role("button", name="Sign out").click()
    page.get_by_label("Organiser's password").fill("open sesame")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Your name")).to_be_visible()
    page.wait_for_function("document.cookie.includes('wordpath-')")
    page.goto(server.url("Data"))
    expect(page.get_by_role("heading", name="Data", exact=True)).to_be_visible()


def test_an_annotator_is_led_from_one_task_to_the_other_and_then_let_go(hosted, page, expect):
    server, workspace = hosted
    cluster = Record(make_item("cluster", ["Rain shuts roads", "Rain shuts schools"], id="c0"))
    workspace.items.add([cluster, *numbered(1)], "news")
    desk = Desk(page, expect, server, workspace, "news")
    page.goto(server.url(f"?key={workspace.access.make_link('Ada')}"))
    desk.is_at("c0")
    desk.press("Enter")
    page.get_by_role("link", name="Next: Delete words").click()
    desk.is_at("s0")
    desk.press("Enter")
    expect(page.get_by_text("you can close this tab")).to_be_visible()
    assert workspace.labels.count_gold() == 2

import pytest

from core.annotation.gold.workspace_gold import count_gold
from core.annotation.importing import import_records
from core.records import Record, make_item
from core.workspace import Workspace
from tests.browser.conftest import QUIET, chromium
from tests.browser.editors import Desk, numbered
from tests.browser.server import Server

_PUBLIC_NAME = "--host-resolver-rules=MAP labels.test 127.0.0.1"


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
    import_records(workspace, numbered(4), "news")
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
    assert count_gold(workspace) == 1
    page.goto(server.url(f"?key={workspace.access.make_link('Ada', same_person=True)}"))
    desk.is_at("s2")
    authors = {item: [each.annotator for each in saved] for item, saved in desk.saved().items()}
    assert authors == {"s0": ["Ada"], "s1": ["Ada"]}

    page.get_by_role("button", name="Sign out").click()
    page.get_by_label("Organiser's password").fill("open sesame")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Your name")).to_be_visible()
    page.wait_for_function("document.cookie.includes('-latest=organiser')")
    page.goto(server.url("Data"))
    expect(page.get_by_role("heading", name="Data", exact=True)).to_be_visible()


def test_an_annotator_is_led_from_one_task_to_the_other_and_then_let_go(hosted, page, expect):
    server, workspace = hosted
    cluster = Record(make_item("cluster", ["Rain shuts roads", "Rain shuts schools"], id="c0"))
    import_records(workspace, [cluster, *numbered(1)], "news")
    desk = Desk(page, expect, server, workspace, "news")
    page.goto(server.url(f"?key={workspace.access.make_link('Ada')}"))
    desk.is_at("c0")
    desk.press("Enter")
    page.get_by_role("link", name="Next: Delete words").click()
    desk.is_at("s0")
    desk.press("Enter")
    expect(page.get_by_text("you can close this tab")).to_be_visible()
    assert count_gold(workspace) == 2


def sign_in(page, expect):
    page.get_by_label("Organiser's password").fill("open sesame")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Campaign")).to_be_visible()
    page.wait_for_function("document.cookie.includes('-latest=organiser')")


def is_shut(page, expect):
    expect(page.get_by_role("heading", name="Sign in to Wordpath")).to_be_visible()


def test_signing_out_ends_other_tabs_and_back_but_not_the_link(hosted, context, expect):
    server, workspace = hosted
    import_records(workspace, numbered(2), "news")
    link = server.url(f"Delete_words?key={workspace.access.make_link('Ada')}")
    page, other = context.new_page(), context.new_page()
    desk = Desk(page, expect, server, workspace, "news")
    page.goto(link)
    desk.is_at("s0")
    other.goto(server.url("Delete_words"))
    expect(other.get_by_text("Labelling as Ada")).to_be_visible()
    stolen = context.cookies()

    page.get_by_role("button", name="Sign out").click()
    is_shut(page, expect)
    is_shut(other, expect)
    for reloaded in (False, True):
        page.evaluate("navigation.traverseTo(navigation.entries()[0].key), null")
        page.wait_for_function("navigation.currentEntry.index === 0 && !/key=/.test(location.href)")
        is_shut(page, expect)
        page.reload()
        is_shut(page, expect)
        if not reloaded:
            page = desk.page = context.new_page()
            page.goto(link)
            expect(page.get_by_text("Labelling as Ada")).to_be_visible()
            page.get_by_role("button", name="Sign out").click()
            is_shut(page, expect)
            page.goto(server.url("Pick_a_sentence"))
            is_shut(page, expect)
    context.add_cookies(stolen)
    other.reload()
    expect(other.get_by_text("Your link or sign-in is not valid")).to_be_visible()


def test_the_organiser_signs_out_of_tabs_that_signed_in_apart(hosted, context, expect):
    server, _ = hosted
    tabs = context.new_page(), context.new_page()
    for tab in tabs:
        tab.goto(server.url("Data"))
        tab.wait_for_function("document.cookie.includes('-browser=')")
    for tab in tabs:
        sign_in(tab, expect)
    stolen = context.cookies()
    tabs[0].get_by_role("button", name="Sign out").click()
    for tab in tabs:
        expect(tab.get_by_text("You are signed out")).to_be_visible()
    context.add_cookies(stolen)
    tabs[1].reload()
    expect(tabs[1].get_by_text("Your link or sign-in is not valid")).to_be_visible()


def test_each_tab_stays_its_own_beside_another_account(hosted, context, expect):
    server, workspace = hosted
    import_records(workspace, numbered(2), "news")
    ada, organiser, bo = (context.new_page() for _ in range(3))
    ada.goto(server.url(f"?key={workspace.access.make_link('Ada')}"))
    expect(ada.locator(".editor")).to_be_visible()
    organiser.goto(server.url("Delete_words"))
    organiser.get_by_role("button", name="I am the organiser").click()
    sign_in(organiser, expect)
    organiser.get_by_role("link", name="Campaign").click()
    expect(organiser.get_by_role("heading", name="Campaign")).to_be_visible()
    ada.reload()
    expect(ada.get_by_text("Labelling as Ada")).to_be_visible()
    bo.goto(server.url(f"?key={workspace.access.make_link('Bo')}"))
    expect(bo.locator(".editor")).to_be_visible()
    organiser.reload()
    expect(organiser.get_by_role("heading", name="Campaign")).to_be_visible()
    for tab, name in ((bo, "Bo"), (ada, "Ada")):
        tab.goto(server.url("Data"))
        expect(tab.get_by_text(f"Labelling as {name}")).to_be_visible()


def test_a_link_goes_on_in_a_second_browser_and_both_are_told(hosted, browser, page, expect):
    server, workspace = hosted
    import_records(workspace, numbered(3), "news")
    link = server.url(f"?key={workspace.access.make_link('Ada')}")
    first = Desk(page, expect, server, workspace, "news")
    page.goto(link)
    first.is_at("s0")
    first.press("Enter")
    first.saved()
    with browser.new_context() as elsewhere:
        second = Desk(elsewhere.new_page(), expect, server, workspace, "news")
        second.page.goto(link)
        second.is_at("s1")
        first.press("Enter")
        (answer,) = first.saved()["s1"]
        second.press("d", "Enter")
        assert len(second.saved()["s1"]) == 2
        assert [record.labels[0].id for record in workspace.labels.current()][1:] == [answer.id]
        expect(second.editor).to_contain_text("another browser")
        for desk in (first, second):
            expect(desk.page.get_by_text("This link is open in 2 browsers")).to_be_visible()


def test_without_a_password_a_name_that_leads_to_loopback_is_not_served(server, browser, expect):
    """The app gets the request that a proxy which passes the Host header would send it."""
    options = {"executable_path": chromium(), "args": [*QUIET, _PUBLIC_NAME]}
    with browser.browser_type.launch(**options) as visitor:
        page = visitor.new_page()
        page.goto(f"http://labels.test:{server.port}/Data")
        expect(page.get_by_text("Set WORDPATH_PASSWORD")).to_be_visible()
        page.goto(f"http://localhost:{server.port}/Data")
        expect(page.get_by_role("heading", name="Data", exact=True)).to_be_visible()

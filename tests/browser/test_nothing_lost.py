"""Slips of the hand, restores and changes of page, none of which may cost or misplace work."""

import json
import shutil

from core.workspace import Workspace
from core.workspace.backup import back_up
from tests.browser.editors import Desk, glance, numbered, sentences

# The page's own clock keeps the presses apart, however busy the machine is.
PRESS_EVERY_120_MS = """(editor, keys) => {
  for (const key of keys) {
    const due = performance.now() + 120;
    editor.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    while (performance.now() < due);
  }
}"""


def keep_in_browser(desk, name, record):
    key = f"wordpath/{desk.workspace.uuid}/ann/{name}"
    desk.page.evaluate("(pair) => localStorage.setItem(...pair)", [key, json.dumps(record)])


def go_to(page, title):
    page.get_by_test_id("stSidebarNav").get_by_text(title).click()


def test_keys_that_come_too_soon_label_no_unseen_item(desk):
    desk.open(numbered(4))
    desk.holds(4)
    glance(desk.page)
    desk.editor.evaluate(PRESS_EVERY_120_MS, ["Enter", "Enter", "s", "Enter", "Enter", "Enter"])
    assert list(desk.saved()) == ["s0"]
    desk.is_at("s1")
    desk.expect(desk.page.locator(".hint")).to_contain_text("only just appeared")
    desk.press("Enter")
    assert list(desk.saved()) == ["s0", "s1"]


def test_each_quick_click_on_undo_redo_back_and_forward_counts(desk):
    def click(name, times):
        desk.page.get_by_role("button", name=name, exact=True).click(click_count=times)

    desk.open(numbered(5))
    desk.holds(5)
    desk.press("d", "d", "d", "d")
    click("Undo", 3)
    desk.reads("old ferry number 0 sailed today.")
    click("Redo", 2)
    desk.reads("number 0 sailed today.")
    desk.press(*["Enter"] * 4)
    click("Back", 3)
    desk.is_at("s1")
    click("Forward", 2)
    desk.is_at("s3")


def test_a_changed_revision_is_left_only_by_saving_or_dropping_it(desk):
    desk.open(sentences("one two three", "four five six", "seven eight"))
    desk.holds(3)
    desk.press("Enter", "Enter", "b", "d")
    for _ in range(2):
        desk.expect(desk.delivery).to_have_text("Not saved yet")
        for key in "fbs":
            desk.press(key)
            desk.expect(desk.page.locator(".hint")).to_contain_text("You changed this label")
            desk.is_at("s1")
            desk.reads("five six")
        desk.page.reload()
        desk.is_at("s1")
    desk.press("u")
    desk.reads("four five six")
    desk.expect(desk.delivery).to_have_text("✓ All saved")
    desk.press("d", "z", "b")
    desk.is_at("s0")
    desk.press("c", "Enter", "f")
    desk.is_at("s0")
    desk.press("Enter")
    desk.is_at("s2")
    saved = desk.saved()
    assert ([one.flagged for one in saved["s0"]], len(saved["s1"])) == ([False, True], 1)


def test_after_a_restore_labels_and_drafts_keep_to_their_sentences(server, page, expect, tmp_path):
    mine = sentences("The old ferry sailed", "A new bridge opened")
    with Workspace.open(server.workspace_folder) as workspace:
        backup = back_up(server.workspace_folder, tmp_path / "backup")
        desk = Desk(page, expect, server, workspace, "news")
        desk.open(mine)
        desk.holds(2)
        desk.lose_server()
        desk.press("d", "Enter", "d")
    page.goto("about:blank")
    shutil.rmtree(server.workspace_folder)
    shutil.copytree(backup.parent, server.workspace_folder)
    server.start()
    refusals = page.locator(".refusals")
    page.goto(server.url("Delete_words?annotator=ann"))
    expect(refusals).to_contain_text("“old ferry sailed”")
    with Workspace.open(server.workspace_folder) as desk.workspace:
        desk.collection = "other"
        desk.open(sentences("No dog bit him", "Not one cat fled"))
        page.get_by_role("button", name="Send again").click()
        assert desk.saved() == {}
        desk.press("s")
        desk.reads("Not one cat fled")
        desk.collection = "news"
        desk.open(mine, at="s1")
        desk.reads("new bridge opened")
        page.get_by_role("button", name="Send again").click()
        assert desk.saved_texts() == {"s0": ["old ferry sailed"]}
        expect(refusals).to_be_hidden()


def test_a_label_and_a_draft_from_release_0_1_arrive(desk):
    desk.open(sentences("one two three", "four five six"))
    first, second = (one.key for one in desk.workspace.items.all("sentence", desk.collection))
    desk.page.goto(desk.server.url("_stcore/health"))
    label = {"id": "old", "order": 1, "item": first, "name": "s0", "kind": "sentence"}
    label |= {"collection": desk.collection, "outcome": "answer", "answer": [1, 0, 1]}
    keep_in_browser(desk, "outbox/old", label | {"shown": {"guiding_words": []}, "seconds": 1})
    keep_in_browser(desk, f"draft/{second}", {"answer": [0, 1, 1], "revises": None, "spent": 9})
    desk.open(at="s1")
    desk.reads("five six")
    assert desk.saved_texts() == {"s0": ["one three"]}


def test_waiting_labels_show_above_the_connection_dialog_and_on_other_pages(desk):
    notice = desk.page.locator(".wp-waiting")
    desk.open(numbered(3))
    desk.holds(3)
    desk.server.kill()
    desk.editor.evaluate(PRESS_EVERY_120_MS, ["d", "Enter", "d", "Enter"])
    desk.expect(desk.page.get_by_role("dialog")).to_be_visible()
    desk.expect(notice).to_be_visible()
    desk.expect(notice).to_contain_text("2 labels waiting in this browser")
    desk.page.goto("about:blank")
    desk.server.start()
    desk.page.goto(desk.server.url("Review?annotator=ann"))
    desk.expect(notice).to_contain_text("2 labels waiting in this browser. To send, open an editor")
    go_to(desk.page, "Delete words")
    assert list(desk.saved()) == ["s0", "s1"]
    go_to(desk.page, "Data")
    desk.expect(desk.page.get_by_text("Add text")).to_be_visible()
    desk.expect(notice).to_be_hidden()


def test_pasted_text_outlasts_leaving_the_data_page(shared_server, page, expect):
    page.goto(shared_server.url("Data"))
    pasted = page.get_by_label("Text, cells from a spreadsheet, or JSON")
    for text in ("Ferry strike ends", "Ferry strike ends after nine days"):
        pasted.fill(text)
        go_to(page, "Review")
        expect(page.get_by_role("heading", name="Review")).to_be_visible()
        expect(pasted).to_have_count(0)
        go_to(page, "Data")
        expect(pasted).to_have_value(text)
    page.get_by_text("Upload files").click()
    expect(pasted).to_have_count(0)
    page.get_by_text("Paste", exact=True).click()
    expect(pasted).to_have_value(text)
    page.reload()
    expect(pasted).to_have_value(text)
    page.get_by_role("button", name="Add to the workspace").click()
    expect(page.get_by_text("Added 1 cluster")).to_be_visible()
    expect(pasted).to_have_count(1)
    expect(pasted).to_have_value("")
    page.wait_for_function("sessionStorage.getItem('wordpath/text/data_text') === null")


def test_two_browsers_under_one_name_replace_no_answer(desk, browser):
    desk.open(sentences("one two three", "four five six"))
    desk.holds(2)
    with browser.new_context() as elsewhere:
        other = Desk(
            elsewhere.new_page(), desk.expect, desk.server, desk.workspace, desk.collection
        )
        other.open()
        other.press("d", "Enter")
        other.saved()
    desk.press("End", "d", "Enter")
    desk.expect(desk.page.locator(".refusals")).to_contain_text("That answer stands")
    assert desk.saved_texts() == {"s0": ["two three", "one two"]}
    desk.page.get_by_role("button", name="Dismiss").click()
    desk.press("b")
    desk.reads("two three")
    desk.press("r", "Enter")
    desk.saved()
    [record] = desk.workspace.labels.current("sentence", desk.collection)
    assert record.labels[0].text == "one two three"
    desk.expect(desk.page.locator(".refusals")).to_be_hidden()

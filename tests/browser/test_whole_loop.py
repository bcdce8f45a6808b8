"""Label, train and compare, as a user would. The `context` fixture fails on any outside request."""

from core.annotation.importing import import_records
from core.files import read_sample
from core.records import Record
from core.workspace import Workspace
from tests.browser.editors import press


def test_labels_made_in_the_browser_train_models_that_outlive_the_server(server, page, expect):
    server.kill()
    server.start(by="streamlit")
    clusters = [Record(one.item) for one in read_sample() if one.item.kind == "cluster"][:4]
    topic = next(Record(one.item) for one in read_sample() if one.item.kind == "topic")
    with Workspace.open(server.workspace_folder) as workspace:
        import_records(workspace, [*clusters, topic], "news")

    for address, edit in (("Pick_a_sentence", "ArrowDown"), ("Delete_words", "Delete")):
        page.goto(server.url(f"{address}?annotator=ann"))
        expect(page.locator(".editor")).to_be_focused()
        for _ in range(3):
            expect(page.locator(".editor")).to_have_attribute("data-state", "editing")
            press(page, edit, "Enter")
        expect(page.locator(".delivery")).to_contain_text("saved")

    page.get_by_role("link", name="Train").click()
    expect(page.get_by_text("3 labelled clusters and 3 labelled sentences")).to_be_visible()
    page.get_by_role("button", name="Train", exact=True).click()
    expect(page.get_by_role("status").filter(has_text="Trained in")).to_contain_text(
        "CRF: 3 labels"
    )

    server.kill()
    server.start(by="wordpath")
    page.goto(server.url("Compare"))
    for system in ("filippova", "perceptron", "ssvm", "crf"):
        card = page.locator(f".wp-card[data-system={system}]")
        expect(card.locator(".wp-output")).to_contain_text("library")
        expect(card).to_contain_text("ROUGE-1")
        expect(card).to_contain_text("baseline" if system == "filippova" else "3 labels")
    expect(page.locator("canvas").first).to_be_visible()
    assert "Traceback" not in server.output()

"""An organiser posts one link, and workers come by it."""

from core.annotation.campaign_settings import CampaignSettings
from core.annotation.campaigns.organising import start_campaign
from core.annotation.gold.workspace_gold import adjudicate
from core.annotation.importing import import_records
from core.records import Label
from core.workspace import Workspace
from tests.browser.editors import numbered, press


def test_a_worker_goes_from_consent_to_the_platform_and_changes_device(
    server, browser, page, expect
):
    with Workspace.open(server.workspace_folder) as workspace:
        import_records(workspace, numbered(5), "news")
        for stored in workspace.items.all()[:3]:
            adjudicate(workspace, stored.key, Label(id="known", annotator="me", keep=(1,) * 8))
        start_campaign(workspace, "Main", "sentence", CampaignSettings("news", batch_size=1))
    page.goto(server.url("Campaign"))
    page.get_by_role("tab", name="Crowd").click()
    page.get_by_text("Set up a crowd link").click()
    platform = server.url("_stcore/health?cc=C0DE")
    page.get_by_label("Consent page").fill("We pay <b>$5 to $3</b>.")
    page.get_by_label("Completion code, or address").fill(platform)
    page.get_by_role("button", name="Make the link").click()
    link = page.locator("code", has_text="PROLIFIC_PID").inner_text()
    link = link.replace("{{%PROLIFIC_PID%}}", "5f3a9c0b")

    def answer(tab, *names):
        for name in names:
            expect(tab.locator(".editor")).to_have_attribute("data-item", name)
            expect(tab.locator(".editor")).to_be_focused()
            press(tab, "Enter")

    with browser.new_context() as laptop, browser.new_context() as phone:
        first, second = laptop.new_page(), phone.new_page()
        first.goto(link)
        expect(first.get_by_text("We pay <b>$5 to $3</b>.")).to_be_visible()
        first.get_by_role("button", name="I agree").click()
        first.get_by_role("button", name="Start").click()
        answer(first, "item 1")
        expect(first.get_by_text("Good. That is the answer")).to_be_visible()
        first.get_by_role("button", name="Continue").click()
        expect(first.get_by_text("Qualification.")).to_be_visible()
        answer(first, "item 1")
        expect(first.get_by_text("The task.")).to_be_visible()
        answer(first, "item 1")
        first.goto(link)
        expect(first.locator(".editor")).to_have_attribute("data-item", "item 2")
        expect(first.locator(".editor")).to_have_attribute("data-waiting", "0")
        second.goto(link)
        expect(second.get_by_text("first used in another browser")).to_be_visible()
        page.reload()
        page.get_by_role("tab", name="Crowd").click()
        page.get_by_role("button", name="Release").click()
        second.goto(page.locator("code", has_text="release=").inner_text())
        answer(second, "item 2")
        expect(second.locator("code")).to_have_text("C0DE")
        expect(second).to_have_url(platform)
    page.get_by_role("button", name="Leave out").click()
    expect(page.get_by_text("Left out by the researcher")).to_be_visible()

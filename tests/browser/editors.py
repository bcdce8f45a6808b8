"""A person at an editor, with a collection of their own in the server's workspace."""

from urllib.parse import urlencode

from core.annotation.importing import import_records
from core.records import Record, make_item

# Some paths through these are false.
VERDICTS = [
    "The court found the old mayor not guilty of fraud on Friday",
    "The court found the old mayor guilty of speeding on Friday",
    "The court cleared the old mayor of fraud on Friday",
]
ERRANDS = [
    f"The old {who} {did} the {what} near the {where} on Friday."
    for who, where in [
        ("mayor", "harbour"),
        ("farmer", "school"),
        ("teacher", "station"),
        ("pilot", "river"),
    ]
    for did, what in [
        ("opened", "bakery"),
        ("sold", "boat"),
        ("painted", "bridge"),
        ("found", "map"),
    ]
]
# Sound sentences of these start late or stop early.
REPORTS = [
    "On Monday, the city council approved the new budget after a long debate in the town hall.",
    "The city council approved the new budget on Monday, despite protests from local teachers.",
    "After months of delay, the council approved a budget for schools and roads.",
    "The council approved the budget, which raises spending on schools by five percent.",
]


def glance(page):
    """Wait until the editor holds that its item can have been seen."""
    page.locator(".editor").evaluate("""async (editor) => {
      while (performance.now() < Number(editor.dataset.seenAt) + 10) {
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
    }""")


def press(page, *keys):
    """As a person who looks at an item before saving or skipping it."""
    for key in keys:
        if key in ("Enter", "s", "n"):
            glance(page)
        page.keyboard.press(key)


def sentences(*texts, **options):
    return [
        Record(make_item("sentence", [text], id=f"s{number}", **options))
        for number, text in enumerate(texts)
    ]


def numbered(count):
    return sentences(*(f"The old ferry number {number} sailed today." for number in range(count)))


class Desk:
    def __init__(self, page, expect, server, workspace, collection, annotator="ann"):
        self.page, self.expect, self.server, self.workspace = page, expect, server, workspace
        self.collection, self.annotator = collection, annotator
        self.editor = page.locator(".editor")
        self.tokens = page.locator(".token")
        self.compression = page.locator(".compression")
        self.delivery = page.locator(".delivery")

    def open(self, records=(), at="s0"):
        import_records(self.workspace, records, self.collection)
        query = urlencode({"annotator": self.annotator, "collection": self.collection})
        self.page.goto(self.server.url(f"Delete_words?{query}"))
        self.is_at(at)

    def is_at(self, item):
        self.expect(self.editor).to_have_attribute("data-item", item)
        self.expect(self.editor).to_be_focused()

    def reads(self, text):
        self.expect(self.compression).to_have_js_property("textContent", text)

    def press(self, *keys):
        press(self.page, *keys)

    def holds(self, count):
        """Wait until the browser has this many items, and so can go on without the server."""
        self.expect(self.editor).to_have_attribute("data-ahead", str(count))

    def lose_server(self):
        """Kill the server and close Streamlit's dialog about it, to label on without one."""
        self.server.kill()
        self.expect(self.page.get_by_role("dialog")).to_be_visible()
        self.press("Escape")
        self.expect(self.editor).to_be_focused()

    def saved(self):
        """Once nothing is waiting, every stored label by its item's id, earlier ones first."""
        self.expect(self.editor).to_have_attribute("data-waiting", "0")
        histories = {
            stored.item.id: self.workspace.labels.history(stored.key)
            for stored in self.workspace.items.all("sentence", self.collection)
        }
        return {item: labels for item, labels in histories.items() if labels}

    def saved_texts(self):
        return {item: [label.text for label in labels] for item, labels in self.saved().items()}

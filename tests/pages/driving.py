"""Opening, reading and clicking a page without a browser."""

from html import unescape

from streamlit.testing.v1 import AppTest

from tests.support import ROOT


def visit(script):
    app = AppTest.from_file(ROOT / "app.py", default_timeout=120)
    return app.switch_page(f"pages/{script}.py").run()


def html(page):
    assert not page.exception
    return "\n".join(element.proto.body for element in page.get("html"))


def shown(page):
    return unescape(html(page))


def click(page, label):
    next(button for button in page.button if button.label == label).click().run()

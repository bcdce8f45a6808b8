import re
from xml.etree import ElementTree

import networkx as nx

SENTENCES = """The old ferry returns to the island on Monday
The ferry returns to service after repairs
A&B ferry returns to the island after long repairs"""


def test_a_word_is_explained_the_slider_moves_the_cards_and_the_graph_downloads(
    page, expect, server, analyzer
):
    def downloaded(button):
        with page.expect_download() as download:
            page.get_by_role("button", name=button, exact=True).click()
        return download.value.path()

    page.goto(server.url())
    expect(page.locator(".graph-entry")).to_have_count(5)
    page.get_by_role("button", name="Where costs differ most").click()
    takers = page.get_by_label("Reasons").locator("h4", has_text="goes this way")
    expect(takers).not_to_have_count(0)
    names = " ".join(takers.all_inner_texts())
    assert not all(name in names for name in ("Filippova", "Perceptron", "Structural SVM"))

    page.get_by_role("textbox").fill(SENTENCES)
    page.keyboard.press("Control+Enter")
    expect(page.get_by_label("Explain a word")).to_contain_text("A&B")
    cards = page.locator(".wp-card")
    assert len({card.bounding_box()["y"] for card in cards.all()}) == 1

    page.locator(".graph-entry").first.hover()
    canvas = page.locator(".graph-canvas")
    expect(canvas).to_have_attribute("aria-label", re.compile("Lit path.*ferry returns"))
    svg = ElementTree.parse(downloaded("SVG")).getroot()
    texts = {text.text: text for text in svg.findall(".//{*}text")}
    assert {"A&B", "Filippova"} <= set(texts)

    # The file says where a word is. On screen the figure is centred, and scaled to fit.
    box, width = canvas.bounding_box(), float(svg.get("width")) - 24
    height = float(texts["Filippova"].get("y")) - 20
    scale = min(1.15, (box["width"] - 16) / width, (box["height"] - 4) / height)
    x, y = float(texts["island"].get("x")), float(texts["island"].get("y")) - 4
    x, y = box["width"] / 2 + (x - width / 2) * scale, box["height"] / 2 + (y - height / 2) * scale
    canvas.click(position={"x": x, "y": y})
    reasons = page.get_by_label("Reasons")
    expect(reasons.locator("li mark")).to_have_text(["island", "island"])
    expect(reasons.locator("[data-system=ssvm]")).to_contain_text("Weight × value")
    expect(reasons.locator("[data-system=crf]")).to_contain_text("chance of keeping “island”")

    own = cards.first.locator(".wp-output").inner_text()
    page.get_by_role("slider", name="Length").press("End")
    words = page.locator(".controls output").inner_text()
    shown = cards.first.locator(".wp-output:visible").inner_text()
    assert words == f"{len(shown.split())} words"
    assert len(shown.split()) > len(own.split())
    page.locator(".graph-entry").first.hover()
    expect(canvas).to_have_attribute("aria-label", re.compile(f"Start {shown} End", re.IGNORECASE))

    graph = nx.read_graphml(downloaded("GraphML"))
    assert all({"cost_filippova", "cost_ssvm"} <= set(one) for *_, one in graph.edges(data=True))

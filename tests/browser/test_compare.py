import re
from xml.etree import ElementTree

import networkx as nx

from core.annotation.gold.workspace_gold import read_gold
from core.annotation.importing import import_records
from core.fusion import WordGraph, candidates
from core.records import Label, Record, make_item
from core.workspace import Workspace
from tests.browser.editors import VERDICTS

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


def test_corrections_stay_on_their_item_while_the_losses_are_reordered(page, expect, server):
    texts = [f"The old {ship} sailed to the island on Monday" for ship in ("ferry", "tug", "yawl")]
    label = Label(id="1", annotator="ann", keep=(1,) * 9)
    with Workspace.open(server.workspace_folder) as workspace:
        import_records(
            workspace, [Record(make_item("sentence", [one]), (label,)) for one in texts], "n"
        )
        page.goto(server.url("Compare?annotator=ann"))
        page.get_by_text("Compress a sentence").click()
        expect(page.get_by_text(f"Gold: {texts[0]}")).to_be_visible()
        page.get_by_role("combobox", name="Order").click()
        page.get_by_role("option", name="Biggest losses").click()
        chosen = page.get_by_role("combobox", name="Sentence")
        expect(chosen).to_have_value(re.compile("F1"))
        ship = re.search(r"old (\w+)", before := chosen.input_value())[1]
        page.get_by_text("Correct an output into a label").click()
        for text in (f"The {ship} sailed", f"{ship} sailed"):
            page.get_by_label("The right answer").fill(text)
            page.get_by_role("button", name="Save as my label").click()
            expect(page.get_by_text(f"Saved: {text}")).to_be_visible()
            expect(page.get_by_text(f"Gold: {text}")).to_be_visible()
            expect(chosen).not_to_have_value(before)
            expect(chosen).to_have_value(re.compile(ship))
        gold = {record.labels[0].text for record in read_gold(workspace, "sentence")}
    assert gold == {f"{ship} sailed", *(one for one in texts if ship not in one)}


def test_home_marks_the_baselines_false_sentences_at_every_length(page, expect, server, analyzer):
    graph = WordGraph(analyzer.cluster(make_item("cluster", VERDICTS)))
    refusals = {path.text: path.refusal for path in candidates(graph, 200)}
    page.goto(server.url())
    expect(page.locator(".graph-entry")).to_have_count(5)
    page.get_by_role("textbox").fill("\n".join(VERDICTS))
    page.keyboard.press("Control+Enter")
    expect(page.get_by_label("Explain a word")).to_contain_text("mayor")
    output = page.locator(".wp-card[data-system=filippova] .wp-output:visible")
    slider, marked = page.get_by_role("slider", name="Length"), 0
    for _ in range(int(slider.get_attribute("max")) + 1):
        reason = refusals.get(output.inner_text())
        if reason is not None:
            marks = page.locator(".wp-refusal:visible").all_inner_texts()
            assert marks == [f"May mislead. {reason}"] * bool(reason)
        marked += bool(reason)
        slider.press("ArrowRight")
    assert marked

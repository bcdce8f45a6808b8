import re

import pytest

from core.annotation.gold.workspace_gold import adjudicate, read_gold
from core.annotation.importing import import_records
from core.files import read_sample
from core.fusion import TaughtFuser, WordGraph
from core.fusion.personal.features import TEMPLATES
from core.personal import Validation
from core.records import Label, Record, make_item
from core.systems import Model, Options, runner_for
from core.systems.starters import starter_model
from core.workspace import Collection, Workspace
from tests.pages.driving import click, shown, visit
from ui.compare.reasons import reasons_of


@pytest.fixture
def compare(workspace):
    return visit("6_Compare")


def cards(page):
    assert not page.exception
    html = "".join(element.proto.body for element in page.get("html"))
    return dict(re.findall(r'data-system="([\w-]+)">(.*?)</section>', html, flags=re.DOTALL))


def test_pasted_markup_stays_text_and_the_baseline_comes_first(compare):
    compare.selectbox(key="cluster-source").set_value(0).run()
    found = cards(compare.text_area[0].set_value("Shares fall from $5 to <b>$3</b>").run())
    assert next(iter(found)) == "filippova"
    assert "&lt;b&gt;$3&lt;/b&gt;" in found["filippova"]


def taught(**weights):
    starter = starter_model("reranker").parameters
    return Model("reranker", TaughtFuser(starter, TEMPLATES.read(weights), Validation(1.0)))


def test_the_starter_the_active_model_and_any_stored_one_stand_beside_the_baseline(workspace):
    def words(card):
        return int(re.search(r'wp-facts">(\d+) words', card)[1])

    for weight in (9.0, -9.0):
        workspace.models.add("reranker", taught(long=weight).to_json())
    page = visit("6_Compare")
    assert {"reranker-starter", "reranker"} < set(cards(page))
    chosen = ["reranker", "reranker-starter", "reranker-1"]
    found = cards(page.multiselect[0].set_value(chosen).run())
    assert list(found) == ["filippova", *chosen]
    short, usual, long = (words(found[name]) for name in chosen)
    assert short < usual < long


@pytest.mark.parametrize(("kind", "system"), [("sentence", "crf"), ("topic", "guided")])
def test_other_tasks_offer_their_starters_and_stored_models_too(workspace, kind, system):
    for _ in range(2):
        workspace.models.add(system, starter_model(system).to_json())
    page = visit("6_Compare").radio[0].set_value(kind).run()
    assert list(cards(page))[-2:] == [f"{system}-starter", system]
    assert list(cards(page.multiselect[0].set_value([f"{system}-1"]).run()))[1:] == [f"{system}-1"]


def test_a_taught_models_reasons_sum_to_its_lead_over_the_starters_sentence(analyzer):
    texts = ["The old ferry returns to the island on Monday", "The ferry returns after repairs"]
    graph, model = WordGraph(analyzer.cluster(make_item("cluster", texts))), taught(long=9.0)
    layer = reasons_of(runner_for("fuse", model=model), graph).layer
    assert layer["starter"] == runner_for("fuse").answer(graph, Options()).text
    ranked = model.parameters.ranked(graph)
    lead = next(one.cost for one in ranked if one.text == layer["starter"]) - ranked[0].cost
    assert sum(amount for _, amount in layer["terms"]) == pytest.approx(lead, abs=0.05)
    assert layer["terms"][0][0].startswith(f"{ranked[0].words} words, not")


def test_a_topics_summaries_keep_the_budget_and_strike_deleted_words(compare, analyzer):
    compare.radio[0].set_value("topic").run()
    found = cards(compare.number_input[0].set_value(40).run())
    assert "<del>" in found["guided"]
    assert "<del>" not in found["extractive"]
    for card in found.values():
        assert 0 < int(re.search(r'wp-facts">(\d+) words · ROUGE-1', card)[1]) <= 40
    assert "No sentence fits" in cards(compare.number_input[0].set_value(1).run())["extractive"]


def test_wins_and_losses_are_the_two_ends_of_one_list(compare, analyzer):
    def gains(order):
        compare.selectbox(key="cluster-order").set_value(order).run()
        listed = compare.selectbox(key=f"cluster-of-sample-{order}").options
        return [int(option.split()[0]) for option in listed]

    wins = gains("Biggest wins")
    assert wins == sorted(wins, reverse=True) == gains("Biggest losses")[::-1]
    assert wins[0] > 0 > wins[-1]


def test_a_corrected_output_of_pasted_text_becomes_a_label(compare):
    compare.radio[0].set_value("sentence").run()
    compare.selectbox(key="sentence-source").set_value(0).run()
    compare.text_area[0].set_value("The old ferry sailed at dawn on Monday.").run()
    assert list(cards(compare)) == ["keep-all", "crf"]
    compare.text_input[-2].set_value("The ferry sailed.")
    compare.text_input[-1].set_value("ann")
    compare.button[-1].click().run()
    with Workspace.open() as workspace:
        (record,) = read_gold(workspace, "sentence")
    assert (record.collection, record.labels[0].keep) == (
        "corrections",
        (1, 0, 1, 1, 0, 0, 0, 0, 1),
    )


def test_the_gold_and_the_losses_follow_an_adjudication(workspace, analyzer):
    item = make_item("sentence", ["The old ferry sailed today"])
    whole = Label(id="1", annotator="ann", keep=(1, 1, 1, 1, 1))
    import_records(workspace, [Record(item, (whole,))], "news")
    page = visit("6_Compare").radio[0].set_value("sentence").run()
    page.selectbox(key="sentence-order").set_value("Biggest losses").run()
    assert "Gold: The old ferry sailed today" in shown(page)
    [stored] = workspace.items.all("sentence", "news")
    adjudicate(workspace, stored.key, Label(id="", annotator="", outcome="none"))
    after = shown(page.run())
    assert "Gold:" not in after
    assert "Wins and losses need labels" in after


def test_a_baselines_cut_that_changes_the_meaning_is_marked(compare, analyzer):
    compare.radio[0].set_value("sentence").run()
    compare.selectbox(key="sentence-source").set_value(0).run()
    found = cards(compare.text_area[0].set_value("The ferry did not sail on Monday.").run())
    assert "May mislead" not in "".join(found.values())
    found = cards(compare.slider[0].set_value(3).run())
    assert "May mislead.</b> It leaves out" in found["keep-all"]
    assert "May mislead" not in found["crf"]


def test_a_summarys_refused_sentences_are_marked_and_no_others(compare, workspace, analyzer):
    texts = [
        "The court found the old mayor not even partly guilty of fraud on Friday.",
        "The court found the old mayor guilty of very fast and dangerous driving on Friday.",
        "The court found the old mayor not in the least guilty of fraud on Friday.",
    ]
    compare.radio[0].set_value("topic").run()
    compare.selectbox(key="topic-source").set_value(0).run()
    compare.text_area[0].set_value("\n\n".join(texts)).run()
    topic = analyzer.topic(make_item("topic", texts))
    summary = runner_for("summarize", "filippova").answer(topic, Options(words=50))
    refusals = [one.refusal for one in summary.sentences if one.refusal]
    assert refusals
    for in_sources in (True, False):
        found = cards(compare.toggle[0].set_value(in_sources).run())
        assert re.findall("May mislead.</b> (.*?)</p>", found["filippova"]) == refusals
        assert "May mislead" not in found["guided"] + found["extractive"]


def correct(page, text):
    next(box for box in page.text_input if "right answer" in box.label).set_value(text)
    next(box for box in page.text_input if box.label == "Your name").set_value("me")
    click(page, "Save as my label")


def test_a_corrected_sample_item_joins_the_corrections_alone_and_as_typed(compare, workspace):
    item = next(one.item for one in read_sample() if one.item.kind == "cluster")
    assert 'joins your collection "corrections"' in shown(compare)
    for count in (4, 3):
        correct(compare, text := " ".join(item.sentences[0].words[:count]).swapcase())
        assert f"Gold: {text}<" in shown(compare) and f"Saved: {text}<" in shown(compare)
    assert workspace.items.collections() == [Collection("corrections", 1, 0, 0, 1)]
    assert compare.selectbox(key="cluster-source").value == "sample"


def test_a_correction_that_others_outweigh_can_be_made_the_gold(workspace):
    item = make_item("sentence", ["The old ferry sailed today"])
    labels = tuple(Label(id=name, annotator=name, keep=(1,) * 5) for name in ("ann", "bo"))
    import_records(workspace, [Record(item, labels)], "news")
    page = visit("6_Compare").radio[0].set_value("sentence").run()
    correct(page, "Ferry sailed")
    assert "Gold: The old ferry sailed today" in shown(page)
    click(page, "Make mine the gold")
    assert "Gold: Ferry sailed<" in shown(page)
    assert "outweigh" not in shown(page)


def test_any_item_of_a_long_collection_is_reached_by_its_page_its_words_or_its_id(workspace):
    items = [make_item("sentence", [f"Ferry {n} sails"], id=f"f{n}") for n in range(1, 251)]
    import_records(workspace, map(Record, items), "news")
    page, key = (
        visit("6_Compare").radio[0].set_value("sentence").run(),
        "sentence-of-news-As stored",
    )
    assert len(page.selectbox(key=key).options) == 200
    page.number_input(key=f"{key}-page").set_value(2).run()
    assert page.selectbox(key=key).options[0] == "201. Ferry 201 sails"
    assert "Ferry 201 sails" in cards(page)["keep-all"]
    for wanted, number in (("249 ferry", 249), ("f7", 7)):
        page.text_input(key=f"{key}-find").set_value(wanted).run()
        assert f"Ferry {number} sails" in cards(page)["keep-all"]
    assert "No sentence here" in shown(page.text_input(key=f"{key}-find").set_value("tug").run())

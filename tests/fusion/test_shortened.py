"""Inputs that lose details from their middle or their ends."""

import json
import re

import pytest

from core.annotation.tasks import Material, picking
from core.fusion import Path
from core.fusion.candidates.faults import faults
from core.fusion.candidates.pool import pool_of
from core.fusion.candidates.shortened import shortened_inputs
from core.fusion.drawing.walks import skipping_steps, walk
from core.grammar import statements_of
from core.grammar.details import Details
from core.grammar.spans import has_verb, standalone_spans
from core.records import make_item
from core.systems.starters import starter_model
from core.text import write
from tests.fusion.graphs import graph_of
from tests.support import need_pipeline

REPORTS = [
    "The company, which two brothers founded long ago, has closed its harbour office because of "
    "the storm.",
    "The company, a favourite of summer tourists, has closed its harbour office on Tuesday because "
    "of the storm.",
    "The company, whose owners often quarrel over money, has closed its harbour office in Oslo "
    "because of the storm.",
]
CORE = "The company has closed its harbour office because of the storm."


def cuts(analyzer, text, language="en"):
    """The sentence less each plain detail, and each of its standalone spans."""
    need_pipeline(language)
    (sentence,) = graph_of(analyzer, text, language=language).cluster.sentences
    found = set()
    for statement in filter(has_verb, statements_of(sentence)):
        details = Details(statement)
        kept = [details.keeping({*details.words} - {*one.words}) for one in details if one.plain]
        kept += [range(first, last + 1) for first, last in standalone_spans(statement)]
        found |= {write([sentence.tokens[at] for at in one]).rstrip(".") for one in kept}
    return found


def test_the_starter_says_what_all_inputs_do_and_skips_what_each_adds(analyzer):
    graph = graph_of(analyzer, *REPORTS)
    (best,) = starter_model("reranker").parameters.fuse(graph)
    assert best.text == CORE
    assert (best.refusal, faults(graph, best.nodes)) == ("", [])
    assert len({number for number, _ in best.positions}) == 1
    steps = skipping_steps(graph, [walk(best.nodes)])
    skips = {(graph.nodes[a].word, graph.nodes[b].word) for a, b in steps}
    assert skips == {("company", "has")}


def test_an_annotator_can_pick_each(analyzer):
    material, graph = (
        Material(make_item("cluster", REPORTS), analyzer),
        graph_of(analyzer, *REPORTS),
    )
    assert len(shortened_inputs(graph)) >= len(REPORTS)
    for nodes in shortened_inputs(graph):
        path = Path(graph, nodes, 0)
        sent = json.loads(json.dumps(path.positions))
        assert picking.read_answer(material, sent).text == path.text


def test_a_qualifier_stays_though_no_other_input_has_it(analyzer):
    hedged = "If the strike goes on, the company (Norlink) will not close its harbour office."
    graph = graph_of(analyzer, hedged, *REPORTS)
    texts = [Path(graph, nodes, 0).text for nodes in pool_of(graph).paths]
    assert any("will" in text and "Norlink" not in text for text in texts)
    assert all("strike" in text and "not" in text for text in texts if "will" in text)


@pytest.mark.parametrize(("others", "dropped"), [(2, False), (3, True)])
def test_an_adjective_goes_only_where_several_inputs_do_without_one(analyzer, others, dropped):
    ending = "the closure of the route between the two islands in the north."
    verbs = ["reported", "confirmed", "regretted"][:others]
    graph = graph_of(
        analyzer,
        f"The small company announced {ending}",
        *(f"The company {verb} {ending}" for verb in verbs),
    )
    texts = {Path(graph, nodes, 0).text for nodes in shortened_inputs(graph)}
    assert (f"The company announced {ending}" in texts) == dropped


def test_untagged_inputs_stay_whole(untagged_analyzer):
    graph = graph_of(untagged_analyzer, *REPORTS)
    assert set(pool_of(graph).paths) == set(graph.routes)


def test_a_trimmed_input_keeps_its_own_full_stop(analyzer):
    graph = graph_of(analyzer, "Rain fell.", "The mayor opened the bridge on Monday.")
    own = tuple((1, at) for at in (0, 1, 2, 3, 4, 7))
    assert graph.positions_of(graph.nodes_at(own)) == own


@pytest.mark.parametrize(
    ("language", "text", "wanted"),
    [
        ("en", "The bank (NBK) raised its rates.", "The bank raised its rates"),
        ("en", "Voters ousted Prime Minister Ana Ruiz.", "Voters ousted Ana Ruiz"),
        ("fr", "Le maire a inauguré mardi 8 novembre le pont.", "Le maire a inauguré le pont"),
        ("fr", "Le maire a inauguré hier soir le pont.", "Le maire a inauguré le pont"),
        ("fr", "Depuis lundi, la route est impraticable.", "La route est impraticable"),
        ("fr", "Un homme a été arrêté à New York alors qu'il préparait un vol.",
         "Un homme a été arrêté à New York"),
    ],
)  # fmt: skip
def test_a_plain_detail_may_go(analyzer, language, text, wanted):
    assert wanted in cuts(analyzer, text, language)


@pytest.mark.parametrize(
    ("language", "text", "broken"),
    [
        ("en", "India, second to China in bamboo production, is set to build plants.", "India, is"),
        ("en", "The firm opened shops in Spain, Italy, Greece and Malta.", "Italy$"),
        ("en", "The law, which becomes effective January 1, covers drugs.", "effective,"),
        ("en", "Police searched a house in Dover (Kent) on Monday.", "Dover Kent"),
        ("fr", "Le maire a inauguré mardi 8 novembre le pont.", "inauguré 8|mardi nov|8 le"),
        ("fr", "Le maire a inauguré hier soir vers 19h30 le pont.", "inauguré vers"),
        ("fr", "La police a fouillé la maison dans la nuit de mardi à mercredi.", "mardi$"),
        ("fr", "Le vaccin protège selon une étude publiée ce mercredi soir.", "publiée$"),
    ],
)  # fmt: skip
def test_no_cut_leaves_a_seam(analyzer, language, text, broken):
    found = cuts(analyzer, text, language)
    assert found
    assert not [one for one in found if re.search(broken, one)]

"""The second list of candidates."""

import json
from itertools import combinations

import pytest
from nltk import edit_distance

from core.annotation.tasks import Material, picking
from core.annotation.tasks.candidates import listing
from core.annotation.tasks.suggestions import default_suggester
from core.errors import WordpathError
from core.fusion.personal import TaughtFuser
from core.fusion.similarity import path_stems
from core.records import Label, Record, make_item
from core.systems import LEARNERS, Recipe
from core.training import Examples, Instance, train
from tests.browser.editors import REPORTS, VERDICTS


@pytest.mark.parametrize("texts", [REPORTS, VERDICTS, ["Rain"]])
def test_it_is_varied_sound_and_in_the_models_order(workspace, analyzer, texts):
    ranker = default_suggester(workspace, "cluster")
    choice = listing(Material(make_item("cluster", texts), analyzer), ranker=ranker)
    ranked = [one.nodes for one in TaughtFuser(ranker.runner.model.parameters).ranked(choice.graph)]
    places = [ranked.index(path.nodes) for path in choice.listed]
    assert places[0] == 0
    assert places == sorted(places)
    assert not any(path.refusal for path in choice.listed)
    words = [choice.graph.spelling(path.nodes) for path in choice.listed]
    assert all(edit_distance(a, b) > 1 for a, b in combinations(words, 2))
    if texts is REPORTS:
        assert len({*map(len, words)}) >= 8


@pytest.mark.parametrize("dropped", [(), (1,)])
def test_a_trimmed_sentence_is_stored_and_learned_exactly(workspace, analyzer, dropped):
    material = Material(make_item("cluster", REPORTS), analyzer)
    choice = listing(material, dropped, default_suggester(workspace, "cluster"))
    trimmed = [path for path in choice.listed if not choice.graph.network.is_path(path.nodes)]
    assert trimmed
    examples, recipe, instances = Examples(analyzer), Recipe().with_usual_start(), []
    for path in trimmed:
        sent = json.loads(json.dumps({"path": choice.positions(path), "dropped": dropped}))
        answer = picking.read_answer(material, sent)
        assert (answer.text, answer.path) == (path.text, choice.positions(path))
        label = Label(id="l", annotator="ann", path=answer.path, dropped=dropped)
        instances.append(Instance(Record(material.item), label))
        [made] = examples.prepare(instances[-1:], LEARNERS["reranker"].settings(recipe))
        assert made.example.gold.target.similarity(path_stems(choice.graph, path.nodes)) == 1
    for name in ("reranker", "perceptron"):
        assert train(LEARNERS[name], instances, examples, recipe).training.exact == len(trimmed)


def test_a_fragment_and_an_unknown_list_are_refused(analyzer):
    material = Material(make_item("cluster", REPORTS), analyzer)
    with pytest.raises(WordpathError, match="no path"):
        picking.read_answer(material, [[1, index] for index in range(5)])
    assert picking.read_shown(material, {"candidates": []})["list"] == "cheapest"
    with pytest.raises(WordpathError, match="no list"):
        picking.read_shown(material, {"candidates": [], "list": ["varied"]})

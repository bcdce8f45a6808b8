import json

import pytest

from core.annotation.tasks import Material, picking
from core.errors import WordpathError
from core.records import make_item

TEXTS = [
    "Harbour ferry returns to service after the long winter repairs",
    "Old Harbour Ferry Returns To Service On Monday, Council Says",
    "Crowds cheer as ferry returns after the storm",
]


def material(analyzer, texts=TEXTS):
    return Material(make_item("cluster", texts), analyzer)


def sent(view):
    return json.loads(json.dumps(view))


def test_every_candidate_is_a_legal_answer_that_reads_as_shown(analyzer):
    listed = sent(picking.prepare(material(analyzer)))["candidates"]
    assert len({"".join(candidate["pieces"]) for candidate in listed}) == len(listed) > 3
    for candidate in listed:
        answer = picking.read_answer(material(analyzer), candidate["path"])
        assert (answer.text, sent(answer.path)) == ("".join(candidate["pieces"]), candidate["path"])
    shown = {
        "candidates": [candidate["path"] for candidate in reversed(listed)],
        "list": "cheapest",
    }
    assert picking.read_shown(material(analyzer), shown) == shown


def test_an_answer_outlives_a_change_of_tagger(analyzer, untagged_analyzer):
    for candidate in sent(picking.prepare(material(untagged_analyzer)))["candidates"]:
        answer = picking.read_answer(material(analyzer), candidate["path"])
        assert sent(answer.path) == candidate["path"]


@pytest.mark.parametrize(
    "answer",
    [None, [], "ab", [[0]], [[0, 99]], [[-1, 0]], [[False, 0]], [[0, 0], [0, 9]], [[0, 0], [0, 1]]],
)
def test_what_is_no_path_is_refused(untagged_analyzer, answer):
    with pytest.raises(WordpathError):
        picking.read_answer(material(untagged_analyzer), answer)


@pytest.mark.parametrize("shown", [None, {}, {"candidates": 3}, {"candidates": [[[9, 9]]]}])
def test_candidates_of_another_cluster_are_refused(untagged_analyzer, shown):
    with pytest.raises(WordpathError):
        picking.read_shown(material(untagged_analyzer), shown)


def test_a_relaxed_rule_is_said(untagged_analyzer):
    view = picking.prepare(material(untagged_analyzer, ["Ferry news", "Ferry news"]))
    assert len(view["candidates"]) == 1
    assert "8 words and a verb" in view["notes"][0]


def test_a_cluster_without_words_says_so(untagged_analyzer):
    with pytest.raises(WordpathError, match="no words"):
        picking.prepare(material(untagged_analyzer, ["...", "?"]))

"""Which answers are near enough to the known one."""

from dataclasses import replace

import pytest

from core.annotation.crowd.grading import is_right
from core.records import Label, make_item
from core.records.judgement import Judgement


@pytest.mark.parametrize(
    ("measure", "given", "known", "right"),
    [
        ("best", "100000000", "010000000", False),
        ("best", "11", "10", False),
        ("best", "010", "110", True),
        ("grammar", "2101", "2201", True),
        ("grammar", "2222", "2221", False),
        ("grammar", "2222", "2222", True),
        ("grammar", "2110", "2002", False),
    ],
)
def test_a_judgement_may_break_a_tie_or_differ_by_a_point(measure, given, known, right):
    def judgement(digits):
        scores = {f"o{n}": {measure: int(digit)} for n, digit in enumerate(digits)}
        return Judgement(id="a", annotator="a", scores=scores)

    item = make_item("sentence", ["Ferries sail"])
    assert is_right(item, judgement(given), judgement(known), 0.7) == right


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        ("The ferry will not sail this winter", True),
        ("The ferry will not sail .", True),
        ("The ferry will sail this winter .", False),
        ("The old ferry will not sail this winter , officials said .", False),
        ("not winter", False),
    ],
)
def test_a_deletion_may_differ_a_little(answer, right):
    item = make_item("sentence", ["The old ferry will not sail this winter, officials said."])

    def label(text):
        keep = tuple(int(word in text.split()) for word in item.sentences[0].words)
        return Label(id="a", annotator="a", keep=keep)

    expected = label("The ferry will not sail this winter .")
    assert is_right(item, label(answer), expected, 0.7) == right


def test_a_pick_may_differ_by_a_word():
    texts = ["Heavy storm closes the Marlow harbour today", "Ferry firm says it will reopen"]
    item = make_item("cluster", texts)

    def pick(sentence, start, end):
        return Label(id="a", annotator="a", path=tuple((sentence, n) for n in range(start, end)))

    none = Label(id="a", annotator="a", outcome="none")
    answers = [pick(0, 0, 7), pick(0, 1, 7), pick(0, 0, 3), pick(1, 0, 6), none]
    assert [is_right(item, one, answers[0], 0.7) for one in answers] == [True, True] + [False] * 3
    assert is_right(item, none, none, 0.7) and not is_right(item, answers[0], none, 0.7)
    # Saving the first candidate passes only where that is the known answer.
    whole, near = (replace(one, shown={"candidates": [answers[1].path]}) for one in answers[:2])
    assert [is_right(item, one, whole, 0.7) for one in (whole, near)] == [True, False]
    assert is_right(item, near, near, 0.7)

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.scoring import Score, rouge, rouge_n

texts = st.lists(st.sampled_from("abcd"), max_size=10)


def test_counts_are_clipped_and_pooled_over_references():
    scores = rouge("the the cat", ["the cat sat", "a cat"])
    assert scores.rouge_1 == Score(3 / 5, 3 / 6, 6 / 11)
    assert scores.rouge_2.recall == 1 / 3


@given(texts, texts)
def test_su4_equals_a_count_of_all_near_pairs(text, reference):
    def grams(words):
        pairs = combinations(enumerate(words), 2)
        return Counter([a + b for (i, a), (j, b) in pairs if j - i <= 5] + words[:-1])

    hits = (grams(text) & grams(reference)).total()
    expected = hits / grams(reference).total() if hits else 0
    assert rouge(" ".join(text), [" ".join(reference)]).rouge_su4.recall == pytest.approx(expected)


def test_stemming_applies_to_both_sides_and_can_be_turned_off():
    assert rouge_n("looks", ["Looked."], 1).f1 == 1
    assert rouge_n("looks", ["Looked."], 1, stem=False).f1 == 0


@pytest.mark.parametrize(
    ("text", "reference", "recall"),
    [
        ("café", "cafe\u0301 fermé", 0.5),
        ("résumé", "r sum", 0),
        ("Мост закрыт", "мост открыт", 0.5),
        ("किताब", "किताब नई", 0.5),
        ("大桥", "大桥关闭", 0.5),
    ],
)
def test_words_of_every_script_count(text, reference, recall):
    assert rouge(text, [reference], stem=False).rouge_1.recall == recall


@pytest.mark.parametrize(("text", "references"), [("", ["a b"]), ("a b", []), ("a b", ["c d"])])
def test_no_overlap_scores_zero(text, references):
    assert set(vars(rouge(text, references)).values()) == {Score(0, 0, 0)}


def test_english_is_stemmed_as_the_official_script_stems_it():
    assert rouge_n("environmental professionals", ["environment profession"], 1).f1 == 1

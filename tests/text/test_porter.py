from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.stem.porter import PorterStemmer

from core.text.lang.en.porter import porter_stem, rouge_stem

oracle = PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS).stem


def test_it_equals_nltk_on_english_words():
    lines = (files("wordsegment") / "unigrams.txt").read_text(encoding="utf-8").splitlines()
    words = [line.split()[0] for line in lines[::7]]
    assert [word for word in words if porter_stem(word) != oracle(word)] == []


@given(st.text("aeylsdingtÉ'-", max_size=8), st.sampled_from(["", "ed", "ing", "s", "e", "ion"]))
def test_it_equals_nltk_on_anything(start, ending):
    assert porter_stem(start + ending) == oracle(start + ending)


@pytest.mark.parametrize(
    ("word", "porters", "rouges"),
    [
        ("agreement", "agreement", "agreem"),
        ("statements", "statement", "statem"),
        ("documents", "document", "docum"),
        ("environmental", "environment", "environ"),
        ("accidentally", "accident", "accid"),
        ("commissioner", "commission", "commiss"),
        ("representative", "repres", "repres"),
        ("replacement", "replac", "replac"),
        ("element", "element", "elem"),
        ("moment", "moment", "moment"),
        ("adoption", "adopt", "adopt"),
        ("opinion", "opinion", "opinion"),
    ],
)
def test_rouge_goes_on_to_the_next_suffix_where_porter_stops(word, porters, rouges):
    assert (porter_stem(word), rouge_stem(word)) == (porters, rouges)

from importlib.resources import files

from hypothesis import given
from hypothesis import strategies as st
from nltk.stem.porter import PorterStemmer

from core.text.porter import porter_stem

oracle = PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS).stem


def test_it_equals_nltk_on_english_words():
    lines = (files("wordsegment") / "unigrams.txt").read_text(encoding="utf-8").splitlines()
    words = [line.split()[0] for line in lines[::7]]
    assert [word for word in words if porter_stem(word) != oracle(word)] == []


@given(st.text("aeylsdingtÉ'-", max_size=8), st.sampled_from(["", "ed", "ing", "s", "e", "ion"]))
def test_it_equals_nltk_on_anything(start, ending):
    assert porter_stem(start + ending) == oracle(start + ending)

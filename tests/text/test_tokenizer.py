import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import WordpathError
from core.records import make_item
from core.text import split_sentences, tokenize


@given(st.text(), st.sampled_from(["en", "fr", "zh", "no-such-language"]))
def test_tokens_spell_the_text_with_only_white_space_changed(text, language):
    assert tokenize(text, language).text == " ".join(text.split())


@given(st.lists(st.sampled_from(["Go", "home", ".", "?", '"', "\n", "\n\n", " ", "U.S.", "3"])))
def test_splitting_a_document_loses_no_character(pieces):
    text = "".join(pieces)
    sentences = split_sentences(text)
    assert all(sentences)
    assert "".join("".join(sentence.words) for sentence in sentences) == "".join(text.split())


@pytest.mark.parametrize(
    "token",
    ["24/7", "and/or", "U.S.", "don't", "can’t", "$1.1bn", "6.2%", "white-hot", "AT&T", "it's",
     "e\u0301te\u0301", "👩‍👩‍👧", "👍🏽", "🇫🇷"],
)  # fmt: skip
def test_what_a_person_deletes_whole_is_one_token(token):
    assert tokenize(f"see {token}, then").words == ("see", token, ",", "then")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mr. Oak left. He ran.", ["Mr. Oak left.", "He ran."]),
        ('"Why?" he asked. "Go."', ['"Why?" he asked.', '"Go."']),
        ("It is in the U.S. The rest is not.", ["It is in the U.S.", "The rest is not."]),
        ("Lt. Gov. Oak met Sgt. Elm.", ["Lt. Gov. Oak met Sgt. Elm."]),
        ("1. Apple wins", ["1. Apple wins"]),
        ("A title\nThe text\nwraps here.", ["A title", "The text wraps here."]),
        ("good price. nice fit", ["good price.", "nice fit"]),
    ],
)
def test_sentence_ends(text, expected):
    assert [sentence.text for sentence in split_sentences(text)] == expected


def test_a_missing_id_depends_on_the_text_alone():
    first = make_item("cluster", ["a  b", "", "c"])
    assert first.id == make_item("cluster", ["a b", "c"], references=["x"]).id
    assert first.id != make_item("cluster", ["a", "b c"]).id


def test_an_item_without_text_is_refused():
    with pytest.raises(WordpathError, match="no text"):
        make_item("topic", ["", " \n"])

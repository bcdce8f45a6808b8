import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.text import from_tokens, tokenize, untagged, write


def spliced(text, language="en"):
    return write(untagged(from_tokens(text.split()), language).tokens)


@pytest.mark.parametrize(
    "text",
    [
        "Shares fall from $5 to $3",
        "1. Apple wins",
        "*a*",
        "I like :smile:",
        "So a -- b",
        "</script>",
        "<a href=x>",
        "Open 24/7 and/or U.S. hours don't cost $1.1bn, a white-hot deal.",
        "She said \"no\" (twice) to the players' 'offer'.",
        "iPhone sales rise",
    ],
)
def test_a_whole_sentence_is_written_as_typed(text):
    assert write(untagged(tokenize(text)).tokens) == text


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ("Al 's $ 5 bid ( up 3 % ) is n't `` final '' .", "Al's $5 bid (up 3%) isn't \"final\"."),
        (", and it ( closed , , today , .", "And it closed, today."),
        ("`` we won , '' , Ruiz said .", '"We won," Ruiz said.'),
        ("the players ' fund is known as ' unfit ' .", "The players' fund is known as 'unfit'."),
        ("it was “ good ) enough", "It was good enough"),
        ("he said “ ” nothing :", "He said nothing"),
        ("made in the U.S. .", "Made in the U.S."),
    ],
)  # fmt: skip
def test_stranded_punctuation_is_dropped(tokens, text):
    assert spliced(tokens) == text


def test_french_spacing():
    assert spliced("l' agence dit : oui , merci !", "fr") == "L'agence dit : oui, merci !"
    assert write(untagged(tokenize("l' agence part .", "fr"), "fr").tokens) == "L'agence part."


@given(st.lists(st.sampled_from(["cat", "sat", "(", ")", "[", "]", "“", "”", ",", "."])))
def test_pairs_are_balanced_and_no_word_is_lost(tokens):
    tokens = ["cat", *tokens]
    text = spliced(" ".join(tokens))
    assert all(text.count(left) == text.count(right) for left, right in ("()", "[]", "“”"))
    assert all(text.lower().count(word) == tokens.count(word) for word in ("cat", "sat"))


def test_punctuation_and_clitics_are_no_words():
    assert untagged(tokenize("The Fed's chief, at last, speaks!")).word_count == 6

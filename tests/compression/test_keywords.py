import pytest

from core.compression import find_phrases
from core.text import tokenize, untagged

SENTENCE = untagged(tokenize("New York's mayor didn't like the new York-based art, art, art."))


@pytest.mark.parametrize(
    ("phrase", "found"),
    [
        ("MAYOR", "mayor"),
        ("new", "Newnew"),
        ("didn’t  like", "didn'tlike"),
        ("art, art", "art,art,art"),
        ("york-based", "York-based"),
        ("may", ""),
        ("mayor like", ""),
        (" ", ""),
        (".*", ""),
    ],
)
def test_a_phrase_is_found_whole_at_every_place(phrase, found):
    positions = sorted(find_phrases(SENTENCE, [phrase]))
    assert "".join(SENTENCE.tokens[at].text for at in positions) == found

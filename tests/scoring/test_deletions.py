import pytest

from core.errors import WordpathError
from core.scoring import Score, kept_word_f1, share_dropped
from core.text import tokenize, untagged

SENTENCE = untagged(tokenize("the cat saw the dog."))


def test_words_match_by_position_and_punctuation_is_left_out():
    assert kept_word_f1(SENTENCE, [1, 1, 0, 0, 0, 1], [0, 1, 0, 1, 0, 1]) == Score(0.5, 0.5, 0.5)
    assert share_dropped(SENTENCE, [1, 1, 1, 0, 1, 0]) == pytest.approx(0.2)


def test_a_mask_of_another_length_is_refused():
    with pytest.raises(WordpathError, match="6 tokens"):
        kept_word_f1(SENTENCE, [1], [1] * 6)

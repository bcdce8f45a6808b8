import pytest

from core.text.lang.en.wordnet import path_similarity


@pytest.mark.parametrize(
    ("first", "second", "by_nltk"),
    [
        ("car", "automobile", 1),
        ("dog", "cat", 1 / 5),
        ("geese", "ducks", 1 / 3),
        ("ran", "walking", 1 / 3),
        ("paris", "city", 1 / 3),
        ("ferry", "dawn", 1 / 11),
        ("ferry", "quickly", 0),
    ],
)
def test_similarity_is_nltks_for_the_closest_senses(first, second, by_nltk):
    assert path_similarity(first, second) == path_similarity(second, first) == by_nltk

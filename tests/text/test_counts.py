from core.text.lang.en.counts import pair_count, word_count


def test_a_pair_that_is_not_listed_is_rarer_than_any_that_is_but_not_impossible():
    assert 0 < pair_count("ferry", "walrus") < pair_count("the", "went") <= 100_000
    assert word_count("the") > pair_count("of", "the") > 2e9


def test_what_is_no_word_has_no_count():
    assert word_count("?!") == 0

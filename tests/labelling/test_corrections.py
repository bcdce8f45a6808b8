import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import WordpathError
from core.labelling.corrections import mask_of, path_of
from core.text import from_tokens, make_item, tokenize


@given(
    st.lists(st.tuples(st.sampled_from(["the", "cat", "saw", "dog"]), st.booleans()), min_size=1)
)
def test_any_deletion_gets_a_mask_that_spells_it(marked):
    sentence, kept = from_tokens([word for word, _ in marked]), [w for w, keep in marked if keep]
    mask = mask_of(sentence, kept)
    assert [word for word, keep in zip(sentence.words, mask, strict=True) if keep] == kept


def test_a_mask_prefers_unbroken_runs_and_follows_given_tokens():
    assert mask_of(tokenize("the cat saw the dog"), ["The", "dog"]) == (0, 0, 0, 1, 1)
    given_tokens = from_tokens(["We", "do", "n't", "pay", "$", "5", "now"])
    assert mask_of(given_tokens, tokenize("We don't pay $5.").words) == (1, 1, 1, 1, 1, 1, 0)


def test_a_fusion_is_found_in_the_longest_runs():
    item = make_item("cluster", ["Orla buys Tindle", "Giant Orla buys rival Tindle today"])
    path = path_of(item, tokenize("orla buys rival Tindle.").words)
    assert path == ((1, 1), (1, 2), (1, 3), (1, 4))


def test_a_new_or_moved_word_is_refused_by_name():
    with pytest.raises(WordpathError, match='"sells"'):
        path_of(make_item("cluster", ["Orla buys Tindle"]), ["Orla", "sells"])
    with pytest.raises(WordpathError, match='"cat"'):
        mask_of(tokenize("the cat saw the dog"), ["dog", "cat"])

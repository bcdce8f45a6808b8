import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import WordpathError
from core.text import from_tokens, tokenize
from core.text.alignment import mask_of

WORDS = st.lists(st.sampled_from(["the", "cat", "saw"]), min_size=1, max_size=7)


def runs(mask):
    return sum(kept for kept, _ in itertools.groupby(mask))


@given(WORDS, WORDS)
def test_the_mask_has_the_fewest_runs_of_all_that_spell_the_compression(words, kept):
    fitting = [
        mask
        for mask in itertools.product((0, 1), repeat=len(words))
        if list(itertools.compress(words, mask)) == kept[:3]
    ]
    if not fitting:
        with pytest.raises(WordpathError, match="can only be deleted"):
            mask_of(from_tokens(words), " ".join(kept[:3]))
        return
    mask = mask_of(from_tokens(words), " ".join(kept[:3]))
    assert mask in fitting
    assert runs(mask) == min(map(runs, fitting))


@pytest.mark.parametrize(
    ("sentence", "compression", "mask"),
    [
        (from_tokens(["We", "do", "n't", "pay", "$", "5", "now"]), "we don’t pay $5.", "1111110"),
        (tokenize("We don't pay $5 now."), "We do n't pay $ 5 .", "111101"),
        (tokenize("Orla, a bank, left the U.S. today."), "Orla left the U.S", "1000011100"),
        (tokenize("“Rain” fell, he said."), '"Rain" fell.', "11110001"),
    ],
)
def test_case_spacing_and_punctuation_do_not_matter(sentence, compression, mask):
    assert "".join(map(str, mask_of(sentence, compression))) == mask


@pytest.mark.parametrize(("compression", "named"), [("dog cat", '"cat"'), ("...", "no word")])
def test_what_is_no_deletion_is_named(compression, named):
    with pytest.raises(WordpathError, match=named):
        mask_of(tokenize("the cat saw the dog."), compression)

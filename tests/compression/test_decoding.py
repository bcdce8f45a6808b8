import math
from dataclasses import replace
from itertools import product
from typing import get_args

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from core.compression import CrfModel, best_compressions, keep_probabilities
from core.compression.features import CRF_TEMPLATES
from core.errors import WordpathError
from core.grammar import deletion_refusal
from core.records import make_item
from core.text import Sentence, from_tokens, tokenize, untagged, write
from core.text.values import Relation

MODEL = CrfModel(
    CRF_TEMPLATES.read(
        {"bias": -0.5, "word[0:0]=cat": 2.0, "word[0:0]=dog": 1.1, "word[-1:-1]=the": 0.3}
    ),
    ((0.4, -0.2), (-0.7, 0.1)),
)
SENTENCE = untagged(tokenize("the cat saw the dog."))
RELATIONS = [name for name in get_args(Relation) if name not in ("", "root")]


@st.composite
def parsed_sentences(draw):
    """Any tree over any tokens, as a parser that is lost might give."""
    vocabulary = ["cat", "a", "not", "say", "and", "if", "Ana", ",", '"', "(", ")", ".", "-", "$"]
    words = draw(st.lists(st.sampled_from(vocabulary), min_size=1, max_size=10))
    order = draw(st.permutations(range(len(words))))
    tokens = list(untagged(from_tokens(words)).tokens)
    for rank, index in enumerate(order):
        tokens[index] = replace(
            tokens[index],
            head=draw(st.sampled_from(order[:rank])) if rank else -1,
            dep="dep",
            relation=draw(st.sampled_from(RELATIONS)) if rank else "root",
            pos=draw(st.sampled_from(["NOUN", "VERB"])),
            tag="VBD",
            lemma=tokens[index].lower,
            entity_kind="person" if words[index] == "Ana" else "",
        )
    return Sentence(tuple(tokens))


def test_unconstrained_n_best_is_every_text_by_its_most_probable_mask():
    scores = MODEL.keep_scores(SENTENCE)
    odds = {
        mask: math.exp(
            sum(scores[at] * mask[at] for at in range(6))
            + sum(MODEL.transitions[mask[at - 1]][mask[at]] for at in range(1, 6))
        )
        for mask in product((0, 1), repeat=6)
    }
    total = sum(odds.values())
    found = best_compressions(SENTENCE, MODEL, 100, constrained=False)
    expected = {
        write(SENTENCE.kept(mask)): math.log(odds[mask] / total)
        for mask in sorted(odds, key=odds.get)
        if any(mask[:5])
    }
    assert {one.text: one.score for one in found} == pytest.approx(expected)
    assert [one.score for one in found] == pytest.approx(sorted(expected.values(), reverse=True))
    cat = sum(odds[mask] for mask in odds if mask[1]) / total
    assert keep_probabilities(SENTENCE, MODEL)[1] == pytest.approx(cat)


@settings(max_examples=200)
@given(parsed_sentences(), st.none() | st.integers(1, 5))
def test_any_parse_gives_distinct_compressions_that_the_guards_allow(sentence, words):
    found = best_compressions(sentence, MODEL, 5, words=words)
    assert len({one.text for one in found}) == len(found) > 0
    for one in found:
        assert any(one.keep)
        assert not deletion_refusal(sentence, one.keep)
        assert min(1, sentence.word_count) <= one.words
        assert one.relaxed or one.words <= (words or 10)
        assert words or not one.relaxed


@settings(max_examples=100)
@given(parsed_sentences(), st.integers(1, 12), st.none() | st.integers(1, 8), st.booleans())
def test_a_target_reorders_the_masks_by_nearness_first(sentence, target, words, constrained):
    options = {"words": words, "constrained": constrained}
    every = best_compressions(sentence, MODEL, 1024, **options)
    assume(every[0].words <= (words or 10))
    expected = sorted((abs(one.words - target), -one.score) for one in every)
    found = best_compressions(sentence, MODEL, 1024, target=target, **options)
    assert [abs(one.words - target) for one in found] == [miss for miss, _ in expected]
    assert [-one.score for one in found] == pytest.approx([cost for _, cost in expected])


def test_positions_to_keep_are_kept():
    found = best_compressions(SENTENCE, MODEL, 10, words=3, keep=[2], constrained=False)
    assert {one.keep[2] for one in found} == {1}


def test_a_limit_that_breaks_the_grammar_says_so_and_keeps_negation(analyzer):
    sentence = analyzer.sentence(make_item("sentence", ["The mayor will not sign the bill."]))
    [found] = best_compressions(sentence, MODEL, words=3)
    assert found.relaxed
    assert "not" in found.text.lower()


def test_a_thousand_tokens_are_compressed(analyzer):
    text = "The old cat, a stray, saw the dog in the yard on Monday and " * 67 + "left."
    sentence = analyzer.sentence(make_item("sentence", [text]))
    assert 0 < best_compressions(sentence, MODEL, 3, words=300)[0].words <= 300


@pytest.mark.parametrize(
    "options", [{"top": 0}, {"words": 0}, {"keep": [6]}, {"keep": [0, 1], "words": 1}]
)
def test_impossible_requests_are_refused(options):
    with pytest.raises(WordpathError):
        best_compressions(SENTENCE, MODEL, **options)

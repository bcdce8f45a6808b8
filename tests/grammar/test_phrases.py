import pytest

from core.grammar.phrases import phrases
from core.records import make_item
from core.text import write_as_typed


def without(analyzer, text, word):
    sentence = analyzer.sentence(make_item("sentence", [text]))
    gone = phrases(sentence)[[token.text for token in sentence.tokens].index(word)]
    return write_as_typed(sentence.kept([at not in gone for at in range(len(sentence))]))


@pytest.mark.parametrize(
    ("text", "word", "rest"),
    [
        ("The ferry, which was old, sailed.", "was", "The ferry sailed."),
        ("After the storm, the ferry sailed.", "After", "the ferry sailed."),
        ("The ferry sailed, although it rained.", "rained", "The ferry sailed."),
        ("The ferry (a small boat) sailed.", "boat", "The ferry sailed."),
        ("They sell apples and ripe pears.", "pears", "They sell apples."),
        ("On Monday, the old ferry sailed.", "old", "On Monday, the ferry sailed."),
        ("The ferry sailed to the island.", "to", "The ferry sailed."),
    ],
)
def test_a_subtree_goes_with_its_punctuation(analyzer, text, word, rest):
    assert without(analyzer, text, word) == rest


@pytest.mark.parametrize(
    ("text", "word", "rest"),
    [
        ("The ferry, a well-known boat, sailed.", "boat", "The ferry sailed."),
        ("The ferry (a small boat) sailed.", "small", "The ferry sailed."),
        ("It sailed, at last.", "at", "It sailed."),
        ("It sailed, at last.", ",", "It sailed at last."),
    ],
)
def test_untagged_text_loses_the_stretch_between_punctuation(untagged_analyzer, text, word, rest):
    assert without(untagged_analyzer, text, word) == rest

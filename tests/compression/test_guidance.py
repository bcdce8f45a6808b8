import pytest

from core.compression import guiding_words
from core.records import make_item


@pytest.mark.parametrize(
    ("text", "reference", "positions"),
    [
        ("She looks at the map near the map shop.", "He looked at the map.", (1, 2, 3, 4)),
        ("It is in the shed with the red boat.", "A red boat is in the bay.", (1, 2, 3, 7, 8)),
        ("The mill closed, as it was in May.", "As it was. Now the mill burns.", (4, 5, 6)),
        ("It is in a big old red barn.", "One big old red barn, it is in.", (4, 5, 6, 7)),
        ("The ferry left.", "The ferry sank.", ()),
    ],
)
def test_runs_shared_with_a_reference_guide(untagged_analyzer, text, reference, positions):
    topic = untagged_analyzer.topic(make_item("topic", [text], references=[reference]))
    found = guiding_words(topic.sentences[0], topic)
    assert (found.positions, found.source) == (positions, "references")


def test_without_references_shared_bigrams_guide(untagged_analyzer):
    documents = ["Divers found a gas leak in the bay.", "Gas leaks grew in the night."]
    topic = untagged_analyzer.topic(make_item("topic", documents))
    found = guiding_words(topic.sentences[0], topic)
    assert (found.positions, found.source) == ((3, 4), "shared bigrams")

from core.records import make_item
from core.summary import sentences_to_annotate

DOCUMENTS = [
    "The gas leak ended. Crews sealed the gas leak on Monday. A storm closed the coast road.",
    "Crews sealed the gas leak on Monday! Nobody was hurt by the gas leak.",
]


def test_closest_to_the_references_first_without_repeats_or_fragments(untagged_analyzer):
    item = make_item("topic", DOCUMENTS, references=["A storm closed the coast."])
    assert sentences_to_annotate(untagged_analyzer.topic(item)) == [2, 1, 4]


def test_without_references_shared_bigrams_decide(untagged_analyzer):
    assert sentences_to_annotate(untagged_analyzer.topic(make_item("topic", DOCUMENTS))) == [
        1,
        4,
        2,
    ]


def test_a_topic_gives_25_sentences(untagged_analyzer):
    documents = [f"The ferry made trip number {number}." for number in range(40)]
    assert len(sentences_to_annotate(untagged_analyzer.topic(make_item("topic", documents)))) == 25

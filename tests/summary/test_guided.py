from dataclasses import replace

import pytest

from core.compression import document_frequencies, guiding_words
from core.files import read_sample
from core.records import make_item
from core.summary import TopicExample, derived_masks, guided_summary, train_guided
from core.summary.candidates.grouping import related_groups
from core.summary.concepts.features import CONCEPT_TEMPLATES
from core.summary.concepts.weights import learned_concept_weights, train_concept_weights
from core.summary.salience import preselection_size, salience_features
from core.systems.starters import starter_model


def test_the_preselection_rule_is_the_papers():
    sizes = {5: 10, 99: 10, 120: 12, 150: 15, 900: 15}
    assert {count: preselection_size(count) for count in sizes} == sizes


def test_the_salience_features_are_position_length_and_interpolated_frequency(untagged_analyzer):
    topic = untagged_analyzer.topic(make_item("topic", ["Fog came. Ferry sank.", "Ferry sank."]))
    rows = salience_features(topic, document_frequencies(topic.documents))
    assert rows[1] == (1 / 2, 0, (0.5 * (2 + 2) + 0.5 * 2) / 2 / 2)


def test_learned_weights_favour_what_references_keep_and_stay_near_their_start(untagged_analyzer):
    item = make_item("topic", ["Ferry sank. Fog came."] * 2, references=["Ferry sank."])
    topic = untagged_analyzer.topic(item)
    unseen = CONCEPT_TEMPLATES.named("left=unseen")
    fitted = train_concept_weights([topic] * 20, {unseen: 2.0})
    weights = learned_concept_weights(topic, document_frequencies(topic.documents), fitted)
    assert weights["ferri", "sank"] > 0.8 > 0.2 > weights["fog", "came"]
    assert fitted[unseen] == 2.0
    assert train_guided([TopicExample(topic)]).crf is None


def test_a_derived_label_keeps_the_guiding_words_and_drops_others(analyzer):
    topic = analyzer.topic(next(one.item for one in read_sample() if one.item.kind == "topic"))
    masks = derived_masks(topic, 8)
    for number, mask in masks.items():
        assert all(mask[at] for at in guiding_words(topic.sentences[number], topic).positions)
    assert any(0 in mask for mask in masks.values())


def test_related_sentences_share_a_group(untagged_analyzer):
    documents = ["The ferry sank in fog.", "Taxes rose again.", "A ferry sank near Selvane."]
    topic = untagged_analyzer.topic(make_item("topic", documents))
    assert list(related_groups(topic, range(3), 5)) == [[0, 2], [1]]


@pytest.fixture
def summarise(analyzer):
    model = replace(starter_model("guided").parameters, crf=starter_model("crf").parameters)
    return lambda *texts: guided_summary(analyzer.topic(make_item("topic", texts)), model).text


def test_a_fact_is_said_once_though_there_is_room(summarise):
    text = summarise(
        "A ferry sank near Selvane on Monday. Divers rescued twelve passengers.",
        "The old ferry sank in fog off Selvane. He blamed the captain.",
    )
    assert text.count("sank") == 1
    assert text.endswith("Divers rescued twelve passengers.")
    assert "blamed" not in text


def test_a_carelessly_written_review_gives_way(summarise):
    text = summarise("I ate here. The soup was delicous today.", "I came. The soup was very good.")
    assert text == "The soup was very good."


def test_a_short_review_is_told_whole(summarise):
    text = "The lamp is bright. It folds flat & looks smart. I don't like the switch."
    assert summarise(text) == text

"""Topics move the starter only where that helps, and a taught CRF's style shows in summaries."""

import json
import random
from dataclasses import replace

import pytest

from core import Model, WordpathError
from core.compression import CrfExample, document_frequencies, teach_crf
from core.files import read_sample
from core.records import Label, Record, make_item
from core.records.record import convert
from core.summary import fuse_by_compression
from core.summary.concepts.weights import ConceptExamples, learned_concept_weights
from core.systems import LEARNERS, Options, Recipe, runner_for
from core.systems.starters import starter_model, starter_name
from core.training import Examples, instances_in, train

TOPICS = [one.item for one in read_sample() if one.item.kind == "topic"]
WHO = ["bank", "mill", "club", "council", "school", "museum", "farm", "union", "library", "zoo"]
WHAT = ["van", "hall", "barn", "boat", "garden", "tower", "shop", "bridge", "field", "kiln"]
NAMES = ["Anna Berg", "John Miller", "Maria Lopez", "David Stone", "Laura Hill"]
TITLES = ["Mayor", "President", "Senator", "Governor"]
STORY = [
    "Governor Peter Walsh has opened a new harbour (the third) near the old town on Monday.",
    "The ferry company is hiring twelve sailors (all local) for the busy summer season.",
    "The storm did not damage the northern lighthouse.",
]
STYLES = {
    "titles": lambda tokens, at: tokens[at] in TITLES,
    "telegraph": lambda tokens, at: tokens[at].lower() in ("a", "the", "has", "is", "did"),
    "parentheses": lambda tokens, at: tokens[: at + 1].count("(") > tokens[:at].count(")"),
}
IN_STYLE = {
    "titles": [STORY[0].removeprefix("Governor "), *STORY[1:]],
    "telegraph": [
        "Governor Peter Walsh opened new harbour (third) near old town on Monday.",
        "Ferry company hiring twelve sailors (all local) for busy summer season.",
        "Storm not damage northern lighthouse.",
    ],
    "parentheses": [
        STORY[0].replace(" (the third)", ""),
        STORY[1].replace(" (all local)", ""),
        STORY[2],
    ],
}


def labelled_texts():
    chance = random.Random(0)
    for who, what in zip(WHO, WHAT, strict=True):
        person = f"{chance.choice(TITLES)} {chance.choice(NAMES)}"
        yield f"{person} has visited a small {what} (the oldest) near the {who} on Friday."
        yield f"The {who} is buying two engines (both new) for the large {what}."


def mask(style, tokens):
    return tuple(int(not style(tokens, at)) for at in range(len(tokens)))


def taught_crf(analyzer, style, texts):
    sentences = [analyzer.sentence(make_item("sentence", [text])) for text in texts]
    examples = [CrfExample(one, mask(style, [t.text for t in one.tokens])) for one in sentences]
    return teach_crf(examples, starter_model("crf").parameters)


@pytest.fixture(scope="module")
def crfs(analyzer):
    return {name: taught_crf(analyzer, one, labelled_texts()) for name, one in STYLES.items()}


def summary(analyzer, texts, *active, **options):
    runner = runner_for("summarize", source={one.system: one for one in active}.get)
    result = runner.answer(analyzer.topic(make_item("topic", texts)), Options(**options))
    return sorted(one.text for one in result.sentences)


def teach(analyzer, records):
    instances, recipe = instances_in(records, "topic"), Recipe().with_usual_start()
    return train(LEARNERS["guided"], instances, Examples(analyzer), recipe)


@pytest.mark.parametrize("style", STYLES)
def test_a_summary_shows_the_taught_style_and_no_other_cut(analyzer, crfs, style):
    crf = Model("crf", crfs[style])
    assert summary(analyzer, STORY, crf) == sorted(IN_STYLE[style])
    short = " ".join(summary(analyzer, STORY, crf, words=20, fused=True))
    assert set(short.lower().replace(".", "").split()) < set(
        " ".join(IN_STYLE[style]).lower().replace(".", "").split()
    )


@pytest.mark.parametrize("style", STYLES)
def test_the_crf_fuser_shows_the_taught_style(analyzer, crfs, style):
    cluster = analyzer.cluster(make_item("cluster", [STORY[0]] * 2))
    found = fuse_by_compression(cluster, crfs[style], top=3)
    assert found[0].text == IN_STYLE[style][0]
    assert len({one.text for one in found}) == 3
    assert len(fuse_by_compression(cluster, crfs[style], words=8)[0].text.split()) <= 8


def test_a_style_gives_way_where_nothing_in_it_fits(analyzer, crfs):
    crf = Model("crf", crfs["parentheses"])
    (text,) = summary(analyzer, STORY[:2], crf, words=9)
    assert len(text.split()) <= 9
    assert "(" not in text
    assert summary(analyzer, ["Fire"], crf) == ["Fire."]


def test_no_style_drops_a_negation(analyzer):
    texts = [f"The {who} did not sell the {what}." for who, what in zip(WHO, WHAT, strict=True)]
    crf = taught_crf(analyzer, lambda tokens, at: tokens[at] in ("not", "the", "The"), texts)
    assert crf.weights
    assert summary(analyzer, STORY[2:], Model("crf", crf)) == [
        "Storm did not damage northern lighthouse."
    ]


def test_a_crf_that_learned_nothing_summarises_as_the_starter(analyzer, crfs):
    starter = starter_model("crf").parameters
    unmoved = Model("crf", replace(crfs["titles"], weights={}, transitions=starter.transitions))
    assert summary(analyzer, STORY, unmoved, words=20) == summary(analyzer, STORY, words=20)


@pytest.mark.parametrize("count", [1, 2, 5])
def test_references_that_teach_nothing_leave_the_starter(analyzer, count):
    records = [
        Record(replace(TOPICS[at % len(TOPICS)], id=str(at), references=(f"A {WHO[at]} shut.",)))
        for at in range(count)
    ]
    model, starter = teach(analyzer, records), starter_model("guided").parameters
    layer = Model.from_bytes(model.to_bytes()).parameters
    assert (layer.weights, layer.salience, layer.crf) == (starter.weights, starter.salience, None)
    assert model.training.starter == starter_name("guided")
    assert model.training.origins == {}
    assert model.to_json()["parameters"]["personal"] == {}


def story_that_ends_in_its_point(number):
    chance = random.Random(number)
    opening = [
        f"The {who} sold the {what} to the {chance.choice(WHO)} in the spring."
        for who, what in zip(chance.sample(WHO, 10), chance.sample(WHAT, 10), strict=True)
    ]
    point = f"Experts expect higher {WHAT[number]} prices next year."
    return [" ".join([*opening, point]), " ".join(opening)], point


def test_references_with_a_habit_teach_it_and_the_file_holds_only_the_layer(analyzer):
    stories = [story_that_ends_in_its_point(number) for number in range(9)]
    records = [Record(make_item("topic", texts, references=[point])) for texts, point in stories]
    model, (texts, point) = teach(analyzer, records[:8]), stories[8]
    assert point not in summary(analyzer, texts, words=20)
    assert model.parameters.changes
    assert point in summary(analyzer, texts, model, words=20)
    assert Model.from_bytes(model.to_bytes()) == model
    stored = json.loads(model.to_bytes())["parameters"]
    assert set(stored) == {"validation", "personal", "crf"}
    assert len(stored["personal"]) < len(starter_model("guided").parameters.weights) / 2


def test_a_topics_labelled_sentences_teach_its_own_crf(analyzer, crfs):
    topic = Record(make_item("topic", list(labelled_texts()), references=["A farm grew."]))
    records = []
    for one in convert(topic, "sentence"):
        keep = mask(STYLES["parentheses"], list(one.item.sentences[0].words))
        records.append(replace(one, labels=(Label(id=one.item.id, annotator="a", keep=keep),)))
    model = Model.from_bytes(teach(analyzer, records).to_bytes())
    assert summary(analyzer, STORY, model) == sorted(IN_STYLE["parentheses"])
    unmoved = Model("crf", replace(crfs["titles"], weights={}))
    assert summary(analyzer, STORY, model, unmoved) == sorted(IN_STYLE["parentheses"])


def test_validation_weighs_concepts_as_a_summary_does(analyzer):
    topics, start = [analyzer.topic(one) for one in TOPICS[:2]], starter_model("guided").parameters
    concepts = ConceptExamples(topics, start.weights)
    for at, topic in enumerate(topics):
        frequencies = document_frequencies(topic.documents)
        expected = learned_concept_weights(topic, frequencies, start.weights)
        assert concepts.chances(at) == pytest.approx(expected)
    assert not concepts.fit(10.0, 5, without=[0, 1]).any()


def test_other_crf_features_cannot_start_from_the_starter(analyzer):
    recipe = Recipe(
        start="starter", crf_groups=starter_model("crf").parameters.settings.features[:1]
    )
    with pytest.raises(WordpathError, match="Start from nothing"):
        train(LEARNERS["guided"], [], Examples(analyzer), recipe)

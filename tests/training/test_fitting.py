from dataclasses import replace

import pytest

from core.errors import WordpathError
from core.files import read_sample
from core.records import Label, Record, make_item
from core.records.record import convert
from core.scoring import rouge
from core.systems import KIND_OF_TASK, LEARNERS, Options, Recipe, analyse, runner_for
from core.training import Examples, instances_in, train


def sample_instances(name):
    return instances_in(read_sample(), LEARNERS[name].learns_from)


@pytest.mark.parametrize("name", LEARNERS)
def test_the_same_seed_gives_the_same_model(analyzer, sample_models, name):
    again = train(LEARNERS[name], sample_instances(name), Examples(analyzer))
    assert again.to_bytes() == sample_models[name].to_bytes()


@pytest.mark.parametrize("preset", ["default", "paper"])
@pytest.mark.parametrize("name", LEARNERS)
def test_one_label_gives_a_model_that_works_untagged(untagged_analyzer, name, preset):
    examples = Examples(untagged_analyzer)
    model = train(LEARNERS[name], sample_instances(name)[:1], examples, Recipe(preset))
    task = "summarize" if name == "guided" else "fuse"
    record = convert(replace(read_sample()[1], labels=()), KIND_OF_TASK[task])[0]
    subject = analyse(record.item, untagged_analyzer)
    assert "Halvermont" in runner_for(task, model=model).answer(subject, Options()).text


@pytest.mark.parametrize("name", LEARNERS)
def test_no_label_says_what_is_needed(untagged_analyzer, name):
    with pytest.raises(WordpathError, match="needs at least"):
        train(LEARNERS[name], [], Examples(untagged_analyzer))


@pytest.mark.parametrize("name", ["perceptron", "ssvm", "reranker"])
def test_a_model_comes_closer_to_its_labels_than_the_baseline_does(analyzer, sample_models, name):
    examples, instances = Examples(analyzer), sample_instances(name)
    # Only the baseline may say a label that the guards refuse.
    instances = [
        one for one in instances if not examples.graph(one.record.item).refusal(one.label.path)
    ]

    def closeness(runner):
        return sum(
            rouge(
                runner.answer(examples.graph(one.record.item), Options()).text, [one.label.text]
            ).rouge_1.f1
            for one in instances
        )

    learned = closeness(runner_for("fuse", model=sample_models[name]))
    assert learned > closeness(runner_for("fuse", "filippova"))


def test_training_reports_exact_projected_and_skipped_examples(untagged_analyzer):
    item = make_item("cluster", ["Orla buys Tindle today", "Giant Orla buys Tindle"])
    whole = tuple((0, index) for index in range(4))
    records = [
        Record(replace(item, id="a"), (Label(id="1", annotator="ann", path=whole),)),
        Record(replace(item, id="b"), (Label(id="2", annotator="ann", path=whole[1:]),)),
        Record(replace(item, id="c", references=("Rain again",))),
        Record(replace(item, id="d"), (Label(id="3", annotator="ann", outcome="none"),)),
    ]
    instances = instances_in(records, "cluster")
    training = train(LEARNERS["ssvm"], instances, Examples(untagged_analyzer)).training
    assert training.summary == "2 labels and 1 derived label: 1 exact, 1 projected, 1 skipped"
    assert training.origins == {"person": 2, "derived": 1}


@pytest.mark.parametrize(("preset", "gold"), [("default", (1, 1, 0)), ("paper", (0, 1, 0))])
def test_the_shortest_of_several_compressions_is_gold_only_as_in_the_paper(preset, gold):
    masks = [(1, 1, 1), (0, 1, 0), (1, 1, 0)]
    labels = tuple(Label(id=str(at), annotator=str(at), keep=mask) for at, mask in enumerate(masks))
    (instance,) = instances_in(
        [Record(make_item("sentence", ["a b c"]), labels)], "sentence", preset
    )
    assert instance.label.keep == gold


def test_the_sample_is_what_its_description_says():
    items = [record.item for record in read_sample()]
    assert [5 <= len(item.sentences) <= 10 for item in items if item.kind == "cluster"] == [
        True
    ] * 30
    assert [len(item.documents) >= 6 for item in items if item.kind == "topic"] == [True] * 4
    assert {label.origin for record in read_sample() for label in record.labels} == {"model"}

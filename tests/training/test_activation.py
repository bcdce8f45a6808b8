"""A model that cross-validates worse than the active one is stored, but not made active."""

import pytest

from core.cli import main
from core.systems import LEARNERS, Recipe
from core.training import Examples, activation, instances_in, train
from core.training.activation import objection, recipe_of
from core.workspace import Workspace
from tests.training.habitual import articles_dropped, labelled_sentences

USUAL = Recipe().with_usual_start()


@pytest.fixture
def workspace(tmp_path):
    with Workspace.open(tmp_path) as opened:
        yield opened


@pytest.fixture(scope="module")
def examples(analyzer):
    return Examples(analyzer)


@pytest.fixture(scope="module")
def instances():
    return instances_in(labelled_sentences(articles_dropped), "sentence")


def crf(instances, examples, recipe=USUAL):
    return train(LEARNERS["crf"], instances, examples, recipe)


def test_labels_too_few_for_a_habit_do_not_replace_a_taught_model(workspace, instances, examples):
    good = crf(instances[:20], examples)
    assert objection(workspace, good, instances[:20], examples) == ""
    workspace.models.add("crf", good.to_json())
    few = instances[20:23]
    poor = crf(few, examples, Recipe(crf_groups=["entities"]))
    assert "worse than the active model" in objection(workspace, poor, few, examples)
    assert objection(workspace, crf(few[:2], examples), few[:2], examples)
    assert objection(workspace, crf(instances, examples), instances, examples) == ""


def test_no_model_is_scored_on_what_it_learned_from(workspace, instances, examples, monkeypatch):
    workspace.models.add("crf", crf(instances[:4], examples, Recipe()).to_json())
    score, seen = activation._Trial._score, []

    def spy(trial, model, instance):
        seen.append(activation._hash(instance) in model.training.items)
        return score(trial, model, instance)

    monkeypatch.setattr(activation._Trial, "_score", spy)
    objection(workspace, crf(instances[:6], examples, Recipe()), instances[:6], examples)
    assert seen == [False] * 12


def test_a_models_recipe_is_read_back(instances, examples):
    for recipe in USUAL, Recipe("paper", 3), Recipe(crf_groups=("entities",)):
        assert recipe_of(crf(instances[:2], examples, recipe)) == recipe


@pytest.mark.parametrize(
    ("flags", "active"), [([], False), (["--activate"], True), (["--preset=paper"], True)]
)
def test_the_command_holds_back_unless_asked(workspace, flags, active, capsys):
    command = ["train", "crf", "--sample", "--features=entities", f"--workspace={workspace.folder}"]
    assert main([*command, *flags]) == 0
    assert [one.active for one in workspace.models.all()] == [active]
    assert ("cross-validates worse than the starter" in capsys.readouterr().err) != active

from dataclasses import replace

import pytest

from core.systems import TrainingRecord
from core.systems.starters import starter_model
from core.training.learned_weights import largest_changes
from core.training.wording import in_plain_words


@pytest.mark.parametrize(("learner", "sign"), [("ssvm", -1), ("crf", 1)])
def test_changes_are_from_the_starter_and_a_higher_cost_is_less_favour(learner, sign):
    starter = starter_model(learner)
    weights = dict(starter.parameters.weights)
    for name, change in ("head=orla", 0.5), ("root=orla", -2.0):
        weights[name] = weights.get(name, 0.0) + change
    parameters = replace(starter.parameters, weights=weights)
    model = replace(starter, parameters=parameters, training=TrainingRecord(start="starter"))
    assert largest_changes(model) == [
        ("“orla” as the main verb", -2.0 * sign),
        ("words that depend on “orla”", 0.5 * sign),
    ]


def test_no_wording_of_the_starters_features_shows_a_truth_value():
    for learner in "ssvm", "guided":
        wordings = [*map(in_plain_words, starter_model(learner).parameters.weights)]
        assert [one for one in wordings if "True" in one or "False" in one or not one] == []
    assert all(map(in_plain_words, starter_model("crf").parameters.weights))


@pytest.mark.parametrize(
    ("feature", "wording"),
    [
        ("word[-1:-1]={x}", "words after “{x}”"),
        ("fifth,entity=4 time", "words in the last fifth of the sentence that name a time"),
        ("stop,documents=False 0", "content words that no other document uses"),
        ("personal: quoted=True", "in reviews and the like, word pairs in quotes"),
    ],
)
def test_features_in_plain_words(feature, wording):
    assert in_plain_words(feature) == wording

from dataclasses import replace

import pytest

from core.systems import TrainingRecord
from core.systems.starters import starter_model
from core.training.taught import largest_changes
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


def test_every_feature_of_the_starters_has_a_wording():
    for learner in "ssvm", "crf", "guided":
        assert all(map(in_plain_words, starter_model(learner).parameters.weights))
    assert in_plain_words("word[-1:-1]={x}") == "words after “{x}”"

from dataclasses import replace

import pytest

from core.compression.features import CRF_TEMPLATES
from core.systems import TrainingRecord
from core.systems.starters import starter_model
from core.training.learned_weights import largest_changes


@pytest.mark.parametrize(("learner", "sign"), [("ssvm", -1), ("crf", 1)])
def test_changes_are_from_the_starter_and_a_higher_cost_is_less_favour(learner, sign):
    starter = starter_model(learner)
    weights = dict(starter.parameters.weights)
    for name, change in ("head=orla", 0.5), ("root=orla", -2.0):
        feature = CRF_TEMPLATES.named(name)
        weights[feature] = weights.get(feature, 0.0) + change
    parameters = replace(starter.parameters, weights=weights)
    model = replace(starter, parameters=parameters, training=TrainingRecord(start="starter"))
    assert largest_changes(model) == [
        ("“orla” as the main verb", -2.0 * sign),
        ("words that depend on “orla”", 0.5 * sign),
    ]

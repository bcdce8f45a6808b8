from dataclasses import replace

import pytest

from core.files import read_sample
from core.systems import Recipe
from core.training import instances_in
from core.training.evaluation.signature import signature
from core.training.folds import make_folds


def signed(**changes):
    instances = instances_in(read_sample(), "cluster")[:6]
    for at in (0, 1):
        record = instances[at].record
        record = replace(record, item=replace(record.item, **changes))
        instances[at] = replace(instances[at], record=record)
    return signature(instances, make_folds([one.record.item for one in instances], 3), Recipe(), 9)


@pytest.mark.parametrize("change", [{"group": "x"}, {"language": "fi"}, {"references": ("A b",)}])
def test_whatever_changes_the_figures_changes_the_signature(change):
    assert signed(**change) != signed() == signed(id="renamed")

"""A new model becomes the active one, unless it cross-validates worse than that."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import cast

from ..annotation.workspace_models import active_models
from ..errors import WordpathError
from ..personal import held_out_folds
from ..records import content_hash
from ..systems import LEARNERS, Model, Options, Preset, Recipe, runner_for
from ..systems.learners import PATH_SETTINGS, Start
from ..systems.starters import starter_model
from ..workspace import Workspace
from .evaluation import MEASURES_BY_KIND
from .examples import Examples, Instance
from .fitting import train
from .folds import group_of, outside

# In points of the headline measure. Less than this is a tie, which goes to the newer model.
_TOLERANCE = 1.0
_MOST_SCREENED = 40


def objection(
    workspace: Workspace, model: Model, instances: Sequence[Instance], examples: Examples
) -> str:
    """Why a model just trained on `instances` should not replace the active one, or "".

    Neither is scored on an item that it learned from. Whoever asks for the papers' preset wants
    their method, however it scores.
    """
    if model.training.preset == "paper":
        return ""
    starter = starter_model(model.system)
    assert starter is not None
    active = active_models(workspace)(model.system)
    rival = active if active and not active.is_starter else starter
    trial = _Trial(model, rival, starter, instances, examples)
    if trial.is_plainly_no_worse():
        return ""
    whose = "the starter" if rival is starter else "the active model"
    pairs = trial.held_out_scores()
    if not pairs:
        return f"There are too few labels to check it against {whose}."
    ours, theirs = map(fmean, zip(*pairs, strict=True))
    if ours >= theirs - _TOLERANCE:
        return ""
    kind = LEARNERS[model.system].learns_from
    return (
        f"It cross-validates worse than {whose}: {ours:.1f} {MEASURES_BY_KIND[kind].headline} "
        f"against {theirs:.1f}, on {len(pairs)} held-out {kind}s."
    )


@dataclass(frozen=True)
class _Trial:
    model: Model
    rival: Model
    starter: Model
    instances: Sequence[Instance]
    examples: Examples

    def is_plainly_no_worse(self) -> bool:
        """Personal layers know their held-out gains on the starter, which spares most refits."""
        ours, theirs = self.model.validation, self.rival.validation
        if ours is None or self.rival is self.starter:
            return ours is not None
        if theirs is None:
            return False
        known = set(self.rival.training.items)
        new = [one for one in self.instances if _hash(one) not in known]
        gains = [
            self._score(self.rival, one) - self._score(self.starter, one)
            for one in new[:_MOST_SCREENED]
        ]
        share = len(new) / len(self.instances)
        rivals = share * fmean(gains or [0]) + (1 - share) * 100 * theirs.gain
        return 100 * ours.gain >= rivals - _TOLERANCE

    def held_out_scores(self) -> list[tuple[float, float]]:
        """The model's and the rival's, item by item.

        For an item that the rival learned from, it is trained again without that item's fold.
        """
        instances, known = self.instances, set(self.rival.training.items)
        # No fold hides an item from a starter.
        spent = set(self.starter.training.items)
        pairs = []
        for fold in held_out_folds([group_of(one.record.item) for one in instances]):
            tested = [instances[at] for at in fold if _hash(instances[at]) not in spent]
            others = [instances[at] for at in outside(fold, len(instances))]
            ours, stand_in = self._refitted(self.model, others), self.rival
            if any(_hash(one) in known for one in tested):
                stand_in = self._refitted(self.rival, [o for o in others if _hash(o) in known])
            for one in tested:
                theirs = stand_in if _hash(one) in known else self.rival
                pairs.append((self._score(ours, one), self._score(theirs, one)))
        return pairs

    def _refitted(self, model: Model, instances: Sequence[Instance]) -> Model:
        """With nothing to learn from, a user would have the starter."""
        try:
            return train(LEARNERS[model.system], instances, self.examples, recipe_of(model))
        except WordpathError:
            return self.starter

    def _score(self, model: Model, instance: Instance) -> float:
        measures = MEASURES_BY_KIND[instance.record.item.kind]
        runner = runner_for(measures.task, model.system, model)
        return measures.score(runner, instance, self.examples, Options())[measures.headline]


def _hash(instance: Instance) -> str:
    return content_hash(instance.record.item.documents)


def recipe_of(model: Model) -> Recipe:
    """The one that trains such a model."""
    training, learner = model.training, LEARNERS[model.system]
    recipe = Recipe(cast(Preset, training.preset), training.seed, cast(Start, training.start))
    own, usual = getattr(model.parameters, "settings", None), learner.settings(recipe)
    if own and learner.learns_costs:
        changed = [name for name in PATH_SETTINGS if getattr(own, name) != getattr(usual, name)]
        return replace(recipe, **{name: getattr(own, name) for name in changed})
    if own and learner.learns_from == "sentence" and own.features != usual.features:
        return replace(recipe, crf_groups=own.features)
    return recipe

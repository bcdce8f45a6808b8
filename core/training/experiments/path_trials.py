"""Training the path learners on some clusters, and placing the gold paths of others."""

from __future__ import annotations

from collections.abc import Sequence

from ...errors import WordpathError
from ...fusion import LabelledGraph, candidates
from ...systems import LEARNERS, Recipe
from ..examples import Instance
from ..fitting import train
from ..folds import Fold
from ..ranks import BASELINE_RANKERS, Placing, Ranker, accuracy, mean_rank, model_ranker, place_gold
from .experiment import Row, Setup

_LEARNERS = ("perceptron", "ssvm")


class PathTrials:
    """Folds are indices into `instances`, which holds those of the setup that have a gold path."""

    def __init__(self, setup: Setup, paper_features: Sequence[str]) -> None:
        self._setup = setup
        paper = setup.preset == "paper"
        self._settings = LEARNERS["ssvm"].settings(Recipe(setup.preset))
        features = setup.features or (paper_features if paper else [self._settings.features])
        self._recipes = {name: Recipe(setup.preset, setup.seed, features=name) for name in features}
        for recipe in self._recipes.values():
            LEARNERS["ssvm"].settings(recipe)
        self._baseline = "frequency" if paper else "filippova"
        self.instances, labelled = self._with_gold(setup.instances)
        self.items = [instance.record.item for instance in self.instances]
        tested = self._with_gold(setup.test)[1] if setup.test else labelled
        self._cases = [(one, candidates(one.graph, paper=paper)) for one in tested]
        self._baseline_placings = self._place(BASELINE_RANKERS[self._baseline], range(len(tested)))

    def rows(self, splits: Sequence[tuple[Fold, Fold]]) -> list[Row]:
        """A row a system, over all (training, test) splits. The setup's own test set overrides."""
        if self._setup.test:
            splits = [(training, [*range(len(self._cases))]) for training, _ in splits]
        baseline = [self._baseline_placings[index] for _, test in splits for index in test]
        results = {(self._baseline, ""): baseline}
        for learner in _LEARNERS:
            for features, recipe in self._recipes.items():
                self._setup.report(f"  {learner}, features {features}")
                placings = results[learner, features] = []
                for training, test in splits:
                    instances = [self.instances[index] for index in training]
                    model = train(LEARNERS[learner], instances, self._setup.examples, recipe)
                    placings += self._place(model_ranker(model.parameters), test)
        size = round(sum(len(training) for training, _ in splits) / len(splits))
        return [
            {
                "system": system,
                "features": features,
                "training clusters": size,
                "accuracy": accuracy(placings),
                "mean rank": mean_rank(placings),
            }
            for (system, features), placings in results.items()
        ]

    def _place(self, ranker: Ranker, test: Sequence[int]) -> list[Placing]:
        cases = (self._cases[index] for index in test)
        return [place_gold(ranker, one.graph, one.gold.nodes, shown) for one, shown in cases]

    def _with_gold(
        self, instances: Sequence[Instance]
    ) -> tuple[list[Instance], list[LabelledGraph]]:
        examples = self._setup.examples
        examples.analyzer.prepare(instance.record.item for instance in instances)
        usable = [one for one in examples.prepare(instances, self._settings) if one.example]
        if not usable:
            raise WordpathError(
                "No cluster has a label or a reference that is close to a path, so there is "
                "nothing to measure. Give labelled clusters, or add --sample."
            )
        exact = sum(one.exact for one in usable)
        derived = sum(one.instance.origin == "derived" for one in usable)
        self._setup.report(
            f"{len(instances)} clusters: {exact} exact, {len(usable) - exact} projected, "
            f"{len(instances) - len(usable)} skipped; {derived} derived from references."
        )
        return [one.instance for one in usable], [one.example for one in usable]

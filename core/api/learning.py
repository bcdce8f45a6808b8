"""Training systems, and scoring them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from ..errors import WordpathError
from ..garbage import rare_collections
from ..records import Kind
from ..systems import Model, Preset, find_learner
from ..systems.learners import Start
from ..systems.notes import missing_resources
from ..systems.recipes import choose_recipe, recipe_for
from ..text.threads import one_thread
from .arguments import analyzer, strings
from .data import ReadingOptions, as_data
from .messages import python_names, warn

if TYPE_CHECKING:
    import pandas as pd

    from ..training.evaluation import Evaluation


def train(
    system: str,
    data: Any,
    *,
    preset: Preset = "default",
    start: Start | None = None,
    seed: int = 0,
    features: str | Sequence[str] | None = None,
    graph: str | None = None,
    loss: str | None = None,
    decoder: str | None = None,
    c: float | None = None,
    epochs: int | None = None,
    **options: Unpack[ReadingOptions],
) -> Model:
    """Teach a system, and give the model that `wordpath train --out` would write.

    "perceptron", "ssvm" and "reranker" learn from clusters with labels or references, "crf" from
    sentences with compressions, and "guided" from topics with references. `data` and `options`
    are as for `read`. The other arguments are the command's flags.

    By default the labels fit a personal layer over the starter, with a penalty chosen by
    cross-validation, so labels that agree with the starter leave it unchanged: `is_starter` tells.
    `start="nothing"` trains a whole model. Most of the time goes on analysing the text, and is
    linear in it. The same data and `seed` give the same model. No workspace is read or changed.

    >>> pairs = [{"text": "The leak was stopped today.", "compression": "The leak was stopped."}]
    >>> model = train("crf", pairs, start="nothing")
    >>> model.training.summary
    '1 label: 1 exact, 0 projected, 0 skipped'
    """
    from ..training import Examples, instances_in
    from ..training.fitting import train_with_bar

    if not isinstance(system, str):
        raise WordpathError(f"Give a system's name first, and then the data, not {system!r:.60}.")
    learner = find_learner(system)
    paths = {"graph": graph, "loss": loss, "decoder": decoder, "c": c, "epochs": epochs}
    with python_names():
        recipe = recipe_for(learner, features, preset=preset, start=start, seed=seed, **paths)
    kind = learner.learns_from
    with one_thread(), rare_collections():
        instances = instances_in(as_data(data, kind, options, converts=False), kind, preset)
        warn(missing_resources(instance.record for instance in instances))
        return train_with_bar(learner, instances, Examples(analyzer()), recipe)


def evaluate(
    data: Any,
    systems: str | Iterable[str] | None = None,
    *,
    kind: Kind | None = None,
    folds: int = 5,
    words: int | None = None,
    curves: bool = True,
    jobs: int | None = None,
    preset: Preset = "default",
    start: Start | None = None,
    seed: int = 0,
    features: str | None = None,
    crf_features: str | Sequence[str] | None = None,
    graph: str | None = None,
    loss: str | None = None,
    decoder: str | None = None,
    c: float | None = None,
    epochs: int | None = None,
    **options: Unpack[ReadingOptions],
) -> pd.DataFrame:
    """Cross-validate systems, and give the figures of `wordpath evaluate`, a row a system.

    `systems` are names, by default of all that learn. Those are trained afresh for each fold, so
    this costs several trainings each. The baselines and the untaught starters get rows too. `data`
    and `options` are as for `read`, and the other arguments are the command's flags.

    The columns are `system`, `kind`, the measures, the first measure's `difference` from the
    baseline with its 95% interval from `low` to `high`, a `verdict`, and a `signature` of the
    settings. A learner also has `from_starter`, the same three figures against its starter, and
    its learning `curve`. `attrs["conclusion"]` says in words how the best learner did.

    >>> pairs = [{"text": "The leak was stopped today.", "compression": "The leak was stopped."}]
    >>> evaluate(pairs, ["keep-all"])[["system", "kept-word F1"]].round(1).values.tolist()
    [['keep-all', 88.9]]
    """
    import pandas as pd

    from ..training import Examples, instances_in
    from ..training.evaluation import Plan, evaluate_kinds, kinds_to_score

    if isinstance(systems, Model):
        raise WordpathError(
            f"`evaluate` trains afresh for each fold, so give the name {systems.system!r} instead "
            "of a model."
        )
    names = [] if systems is None else strings(systems, "systems' names")
    recipe = choose_recipe(
        preset, start, seed, features, crf_features, graph, loss, decoder, c, epochs
    )
    plan = Plan(names, recipe, folds, words, curves, jobs)
    with one_thread(), rare_collections():
        records = as_data(data, kind, options, converts=False)
        by_kind = {
            one: instances
            for one in kinds_to_score(records, names, kind)
            if (instances := instances_in(records, one, preset))
        }
        if not by_kind:
            raise WordpathError(
                "There is nothing to score against. Give data with references, compressions or "
                "labels."
            )
        warn(missing_resources(one.record for each in by_kind.values() for one in each))
        evaluations = list(evaluate_kinds(by_kind, Examples(analyzer()), plan))
    table = pd.DataFrame(_rows(evaluations))
    table.attrs["conclusion"] = "\n".join(filter(None, (one.conclusion() for one in evaluations)))
    return table


def _rows(evaluations: Sequence[Evaluation]) -> Iterator[dict[str, Any]]:
    nan = float("nan")
    measures = [
        name
        for one in evaluations
        for name in (one.headline, *(name for row in one.rows for name in row.scores))
    ]
    for one in evaluations:
        for row in one.rows:
            yield {
                "system": row.system,
                "kind": one.kind,
                **{name: row.scores.get(name, nan) for name in measures},
                **dict(
                    zip(("difference", "low", "high"), row.difference or [nan] * 3, strict=True)
                ),
                "verdict": one.verdict(row),
                "from_starter": row.from_starter,
                "curve": list(row.curve),
                "signature": one.signature,
            }

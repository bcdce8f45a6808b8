"""Rebuild the starter models from the corpora's `train` splits. See docs/models.md.

python -m scripts.build_starters CORPORA [LEARNER ...]
"""

from __future__ import annotations

import gzip
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.corpora import analyzer, argument_parser, load
from core.fusion import PathSettings
from core.records import Record
from core.summary import GuidedSettings
from core.systems import LEARNERS, Model, Recipe
from core.systems.starters import STARTER, starter_model, starter_path
from core.training import Examples, instances_in, train

from .large_clusters import large_clusters

_TOPICS = [f"topics/{name}-train" for name in ("neus", "fewsum-amazon", "fewsum-yelp")]
_PAPER_TOPICS_A_CORPUS = 300


def _small_clusters(corpora: Path) -> list[Record]:
    return [*load(corpora, "clusters/pyramid-train"), *load(corpora, "clusters/neus-train")]


def reranker_model(corpora: Path) -> Model:
    records = [*_small_clusters(corpora), *large_clusters(corpora)]
    return train(LEARNERS["reranker"], instances_in(records, "cluster"), Examples(analyzer()))


def path_model(learner: str, corpora: Path) -> Model:
    """Edge costs from the small clusters, and the reranker's sense of length for all sizes.

    C is that of 100 clusters, spread over these: more, and the costs fit only small clusters.
    """
    instances = instances_in(_small_clusters(corpora), "cluster")
    recipe = Recipe(c=PathSettings().c * 100 / len(instances))
    model = train(LEARNERS[learner], instances, Examples(analyzer()), recipe)
    reranker = starter_model("reranker")
    assert reranker is not None
    rule = reranker.parameters.without_stems()
    return replace(model, parameters=replace(model.parameters, length_rule=rule))


def compression_model(corpora: Path) -> Model:
    """The CRF of features that `--preset paper` decodes. train_network.py fits the default one."""
    names = ("google-train", "clarke-written-train")
    records = [record for name in names for record in load(corpora, f"deletions/{name}")]
    return train(LEARNERS["crf"], instances_in(records, "sentence"), Examples(analyzer()))


def guided_model(corpora: Path) -> Model:
    """It has no CRF of its own, so it compresses with the user's, or else with that starter."""
    records = [record for name in _TOPICS for record in load(corpora, name)]
    learner = replace(LEARNERS["guided"], settings=lambda recipe: GuidedSettings(crf=None))
    return train(learner, instances_in(records, "topic"), Examples(analyzer()))


def paper_guided_model(corpora: Path) -> Model:
    """Li et al.'s pipeline, whose CRF learns from compressions that the references guide."""
    records = [one for name in _TOPICS for one in load(corpora, name, _PAPER_TOPICS_A_CORPUS)]
    instances = instances_in(records, "topic")
    return train(LEARNERS["guided"], instances, Examples(analyzer()), Recipe("paper"))


RECIPES: dict[str, Callable[[Path], Model]] = {
    "reranker": reranker_model,
    "perceptron": partial(path_model, "perceptron"),
    "ssvm": partial(path_model, "ssvm"),
    "crf": compression_model,
    "guided": guided_model,
    "guided-paper": paper_guided_model,
}


def save_starter(model: Model) -> Path:
    """Its items' hashes stay, so that no score counts them."""
    training = replace(
        model.training, collections=[STARTER], items=sorted(set(model.training.items)), labels=[]
    )
    path = starter_path(model.system, training.preset)
    path.write_bytes(gzip.compress(replace(model, training=training).to_bytes(), mtime=0))
    return path


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("learners", nargs="*", help=f"default: {', '.join(RECIPES)}")
    arguments = parser.parse_args()
    for name in arguments.learners or RECIPES:
        model = RECIPES[name](arguments.corpora)
        print(f"{save_starter(model).name}: {model.training.summary}")


if __name__ == "__main__":
    main()

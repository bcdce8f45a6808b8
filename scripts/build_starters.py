"""Rebuild the starter models from the corpora's `train` splits. See docs/models.md.

python -m scripts.build_starters CORPORA [LEARNER ...]
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.corpora import analyzer, argument_parser, load
from core.formats.record import convert
from core.summary import GuidedSettings
from core.systems import LEARNERS, Model
from core.systems.starters import save_starter
from core.training import Examples, lessons_in, train


def fusion_model(learner: str, corpora: Path) -> Model:
    records = [*load(corpora, "clusters/pyramid-train"), *load(corpora, "clusters/neus-train")]
    # Those clusters have 2 to 4 sentences, so a product's reviews stand in for large ones. They
    # teach which words matter, but their summaries are no paths to learn edge costs from.
    for name in () if LEARNERS[learner].learns_costs else ("amazon", "yelp"):
        topics = load(corpora, f"topics/fewsum-{name}-train")
        records += [one for topic in topics for one in convert(topic, "cluster")]
    return train(LEARNERS[learner], lessons_in(records, "cluster"), Examples(analyzer()))


def compression_model(corpora: Path) -> Model:
    names = ("google-train", "clarke-written-train")
    records = [record for name in names for record in load(corpora, f"deletions/{name}")]
    return train(LEARNERS["crf"], lessons_in(records, "sentence"), Examples(analyzer()))


def guided_model(corpora: Path) -> Model:
    """It has no CRF of its own, so it compresses with the user's, or else with that starter."""
    names = ("neus", "fewsum-amazon", "fewsum-yelp")
    records = [record for name in names for record in load(corpora, f"topics/{name}-train")]
    learner = replace(LEARNERS["guided"], settings=lambda recipe: GuidedSettings(crf=None))
    return train(learner, lessons_in(records, "topic"), Examples(analyzer()))


RECIPES: dict[str, Callable[[Path], Model]] = {
    "perceptron": partial(fusion_model, "perceptron"),
    "ssvm": partial(fusion_model, "ssvm"),
    "reranker": partial(fusion_model, "reranker"),
    "crf": compression_model,
    "guided": guided_model,
}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("learners", nargs="*", help=f"default: {', '.join(RECIPES)}")
    arguments = parser.parse_args()
    for name in arguments.learners or RECIPES:
        model = RECIPES[name](arguments.corpora)
        print(f"{save_starter(model).name}: {model.training.summary}")


if __name__ == "__main__":
    main()

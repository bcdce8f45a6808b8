"""The flags that say how to learn, which `train` and `evaluate` share."""

from __future__ import annotations

import argparse
from typing import get_args

from ..fusion import DECODERS
from ..fusion.learners.path_model import LossName
from ..systems import PRESETS, Recipe
from ..systems.learners import GRAPHS, Start
from .inputs import positive

PATH_FLAGS = ("graph", "loss", "decoder", "c", "epochs")


def add_recipe_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--preset", choices=PRESETS, default="default")
    parser.add_argument(
        "--start",
        choices=get_args(Start),
        help="default: starter, unless the preset or another setting of the learner is given",
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    paths = parser.add_argument_group("learning paths", "Each overrides the preset's choice.")
    paths.add_argument("--graph", choices=GRAPHS, help="which words share a node")
    paths.add_argument("--loss", choices=get_args(LossName))
    paths.add_argument("--decoder", choices=DECODERS, help="what finds the paths in training")
    paths.add_argument("-C", "--c", type=float, help="the SVM's price of slack")
    paths.add_argument("--epochs", type=positive, metavar="N", help="at most N passes")


def read_recipe(
    args: argparse.Namespace, edge_features: str | None, crf_features: str | None
) -> Recipe:
    groups = [name.strip() for name in (crf_features or "").split(",") if name.strip()]
    recipe = Recipe(
        args.preset,
        args.seed,
        args.start or "nothing",
        features=edge_features,
        merging=GRAPHS.get(args.graph),
        loss=args.loss,
        decoder=args.decoder,
        c=args.c,
        epochs=args.epochs,
        crf_groups=groups or None,
    )
    return recipe if args.start else recipe.with_usual_start()

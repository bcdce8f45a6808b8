"""The command line that repeats a training job's evaluation."""

from __future__ import annotations

import os
import shlex
import subprocess
from pathlib import Path

from ...records import Kind
from ...systems import LEARNERS
from ...systems.learners import GRAPHS
from ..jobs.launching import TrainingRequest


def command_for(request: TrainingRequest, kind: Kind, folder: Path) -> str:
    """The command that prints a training job's table for one kind of item."""
    recipe = request.recipe
    options = {
        "preset": recipe.preset,
        "start": recipe.start,
        "seed": recipe.seed or None,
        "features": recipe.features,
        "graph": {merging: name for name, merging in GRAPHS.items()}.get(recipe.merging or ""),
        "loss": recipe.loss,
        "decoder": recipe.decoder,
        "c": recipe.c,
        "epochs": recipe.epochs,
        "crf-features": ",".join(recipe.crf_groups or ()) or None,
        "workspace": folder,
    }
    words = ["wordpath", "evaluate", f"--kind={kind}", "--system"]
    words += [name for name in request.learners if LEARNERS[name].learns_from == kind]
    words += [f"--collection={name}" for name in request.collections or ()]
    words += ["--references"] * request.references
    words += [f"--{name}={value}" for name, value in options.items() if value is not None]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)

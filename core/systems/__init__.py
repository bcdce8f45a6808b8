"""Every system and learner by name, and the models that they use."""

from .learners import LEARNERS, Learner, Recipe, find_learner
from .models import Model, TrainingRecord
from .results import (
    PRESETS,
    CompressionResult,
    FusionResult,
    Options,
    Preset,
    Result,
    SummaryResult,
    read_target,
)
from .runner import KIND_OF_TASK, ModelSource, Runner, analyse, runner_for
from .table import DEFAULT_SYSTEMS, System, Task, find_system, systems_for

__all__ = [
    "DEFAULT_SYSTEMS",
    "KIND_OF_TASK",
    "LEARNERS",
    "PRESETS",
    "CompressionResult",
    "FusionResult",
    "Learner",
    "Model",
    "ModelSource",
    "Options",
    "Preset",
    "Recipe",
    "Result",
    "Runner",
    "SummaryResult",
    "System",
    "Task",
    "TrainingRecord",
    "analyse",
    "find_learner",
    "find_system",
    "read_target",
    "runner_for",
    "systems_for",
]

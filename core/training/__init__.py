"""From labels to models: examples, fitting, and jobs in a worker process."""

from ..annotation.workspace_models import active_models, stored_model
from .examples import Examples, Instance, instances_in
from .fitting import train
from .gold import gold_instances
from .jobs.launching import TrainingRequest, start_training, stop_worker, warm_worker

__all__ = [
    "Examples",
    "Instance",
    "TrainingRequest",
    "active_models",
    "gold_instances",
    "instances_in",
    "start_training",
    "stop_worker",
    "stored_model",
    "train",
    "warm_worker",
]

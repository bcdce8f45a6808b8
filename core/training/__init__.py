"""From labels to models: examples, fitting, and jobs in a worker process."""

from ..workspace.loading import active_models, stored_model
from .examples import Examples, Lesson, lessons_in
from .fitting import train
from .gold import gold_lessons
from .jobs.launching import TrainingRequest, start_training, stop_worker, warm_worker

__all__ = [
    "Examples",
    "Lesson",
    "TrainingRequest",
    "active_models",
    "gold_lessons",
    "lessons_in",
    "start_training",
    "stop_worker",
    "stored_model",
    "train",
    "warm_worker",
]

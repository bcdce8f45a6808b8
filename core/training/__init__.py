"""From labels to models: examples, fitting, and jobs in a worker process."""

from ..workspace.loading import active_models, stored_model
from .examples import Examples, Lesson, lessons_in
from .fitting import train
from .jobs import TrainingRequest, start_training, stop_worker, warm_worker
from .stored import gold_lessons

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

"""From labels to models: examples, fitting, and jobs in a worker process."""

from .examples import Examples, Lesson, lessons_in
from .fitting import train
from .jobs import TrainingRequest, start_training
from .stored import active_models, gold_lessons, stored_model

__all__ = [
    "Examples",
    "Lesson",
    "TrainingRequest",
    "active_models",
    "gold_lessons",
    "lessons_in",
    "start_training",
    "stored_model",
    "train",
]

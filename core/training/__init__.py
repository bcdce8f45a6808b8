"""From labels to models: examples, fitting, and jobs in a worker process."""

from .examples import Examples, Instance, instances_in
from .fitting import train

__all__ = ["Examples", "Instance", "instances_in", "train"]

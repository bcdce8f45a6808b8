"""Between the workspace and an editor: items go out as tasks, and submissions come in as labels."""

from .batches import Batch, Request, next_batch
from .submissions import Receipt, store_submissions
from .task import Answer, Json, Material, Task, task_for

__all__ = [
    "Answer",
    "Batch",
    "Json",
    "Material",
    "Receipt",
    "Request",
    "Task",
    "next_batch",
    "store_submissions",
    "task_for",
]

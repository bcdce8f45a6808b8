"""Between the workspace and an editor: items go out as tasks, and submissions come in as labels."""

from .batches import Batch, Request, next_batch
from .completion import Completion, CompletionCodes
from .instructions import DEFAULT_INSTRUCTIONS, instructions_for
from .submissions import Receipt, store_submissions
from .task import Answer, Json, Material, Task, task_for

__all__ = [
    "DEFAULT_INSTRUCTIONS",
    "Answer",
    "Batch",
    "Completion",
    "CompletionCodes",
    "Json",
    "Material",
    "Receipt",
    "Request",
    "Task",
    "instructions_for",
    "next_batch",
    "store_submissions",
    "task_for",
]

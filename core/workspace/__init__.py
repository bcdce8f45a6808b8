"""The database: schema, queries and migrations. What to store, and when, is decided above it."""

from .corpus.items import Collection, StoredItem
from .corpus.labels import StoredLabel
from .database import Connection, DatabaseError
from .jobs import Job
from .models import ModelEntry
from .workspace import Workspace

__all__ = [
    "Collection",
    "Connection",
    "DatabaseError",
    "Job",
    "ModelEntry",
    "StoredItem",
    "StoredLabel",
    "Workspace",
]

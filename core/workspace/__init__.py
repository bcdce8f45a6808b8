"""The database: items, labels, the queue, models, training jobs and cached analysis."""

from .coverage import Progress
from .database import DatabaseError
from .importing import Imported, preview_import
from .items import Collection, StoredItem
from .jobs import Job
from .labels import StoredLabel
from .models import ModelEntry
from .settings import Campaign
from .workspace import Workspace, workspace_folder

__all__ = [
    "Campaign",
    "Collection",
    "DatabaseError",
    "Imported",
    "Job",
    "ModelEntry",
    "Progress",
    "StoredItem",
    "StoredLabel",
    "Workspace",
    "preview_import",
    "workspace_folder",
]

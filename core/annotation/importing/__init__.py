"""Bringing records into a workspace, its own exports among them."""

from .records import import_records, import_sample, preview_import
from .report import ImportReport

__all__ = ["ImportReport", "import_records", "import_sample", "preview_import"]

"""What Wordpath exports, and reading it back."""

from .bundle import bundle_members
from .cells import exported_fields, is_exported_table
from .lines import export_lines
from .reading import is_exported, join_exported, read_exported

__all__ = [
    "bundle_members",
    "export_lines",
    "exported_fields",
    "is_exported",
    "is_exported_table",
    "join_exported",
    "read_exported",
]

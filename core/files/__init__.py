"""Reading and writing users' files. Nothing here knows of a database."""

from ..records.record import in_words
from .events import DEFAULT_MIN_SIZE
from .options import Format, ReadOptions, Role
from .readers.formats import SUFFIXES
from .reading import read_bytes, read_records, read_text, read_uploads
from .report import Layout, Reading, Skipped, UnclearColumns
from .sample import SAMPLE, default_collection, read_sample
from .writers.atomic import write_atomically

__all__ = [
    "DEFAULT_MIN_SIZE",
    "SAMPLE",
    "SUFFIXES",
    "Format",
    "Layout",
    "ReadOptions",
    "Reading",
    "Role",
    "Skipped",
    "UnclearColumns",
    "default_collection",
    "in_words",
    "read_bytes",
    "read_records",
    "read_sample",
    "read_text",
    "read_uploads",
    "write_atomically",
]

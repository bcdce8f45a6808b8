"""Reading and writing users' files. Nothing here knows of a database."""

from .atomic import write_atomically
from .events import DEFAULT_MIN_SIZE
from .exports import export_lines
from .label import Label, Origin, Outcome, answer_text, check_label
from .options import Format, Progress, ReadOptions, Role
from .readers.formats import SUFFIXES
from .reading import read_bytes, read_records, read_text, read_uploads
from .record import (
    Layout,
    Reading,
    Record,
    Skipped,
    UnclearColumns,
    in_words,
    stands_in,
    topic_sentence,
)
from .sample import SAMPLE, default_collection, read_sample

__all__ = [
    "DEFAULT_MIN_SIZE",
    "SAMPLE",
    "SUFFIXES",
    "Format",
    "Label",
    "Layout",
    "Origin",
    "Outcome",
    "Progress",
    "ReadOptions",
    "Reading",
    "Record",
    "Role",
    "Skipped",
    "UnclearColumns",
    "answer_text",
    "check_label",
    "default_collection",
    "export_lines",
    "in_words",
    "read_bytes",
    "read_records",
    "read_sample",
    "read_text",
    "read_uploads",
    "stands_in",
    "topic_sentence",
    "write_atomically",
]

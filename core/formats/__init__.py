"""Reading and writing users' files. Nothing here knows of a database."""

from .atomic import write_atomically
from .exports import export_lines
from .label import Label, Origin, Outcome, answer_text, check_label
from .reading import SUFFIXES, read_bytes, read_records, read_text
from .record import Reading, Record, Skipped, in_words, stands_in, topic_sentence
from .sample import SAMPLE, default_collection, read_sample

__all__ = [
    "SAMPLE",
    "SUFFIXES",
    "Label",
    "Origin",
    "Outcome",
    "Reading",
    "Record",
    "Skipped",
    "answer_text",
    "check_label",
    "default_collection",
    "export_lines",
    "in_words",
    "read_bytes",
    "read_records",
    "read_sample",
    "read_text",
    "stands_in",
    "topic_sentence",
    "write_atomically",
]

"""The values that every layer passes: items, labels, and records of both."""

from .analyzer import Analyzer
from .item import Item, Kind, Place, content_hash, make_item
from .label import Label, Origin, Outcome, answer_text, check_label
from .record import SAMPLE, Record, stands_in, topic_sentence

__all__ = [
    "SAMPLE",
    "Analyzer",
    "Item",
    "Kind",
    "Label",
    "Origin",
    "Outcome",
    "Place",
    "Record",
    "answer_text",
    "check_label",
    "content_hash",
    "make_item",
    "stands_in",
    "topic_sentence",
]

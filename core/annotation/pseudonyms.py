"""What stands in for names and label ids in anything that is published."""

from __future__ import annotations

import hashlib
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count

from ..records import SAMPLE
from ..records.label import ADJUDICATOR

PSEUDONYM = re.compile(r"annotator-\d+")
RENAMED_COLLECTION = re.compile(r"collection-\d+")
PUBLIC_ID = re.compile(r"anon-[0-9a-f]{32}")

_NOBODYS_NAME = re.compile(rf"imported \d+|{PSEUDONYM.pattern}|{ADJUDICATOR}")
_WORD = re.compile(r"[^\W_]+")
_SHORTEST_PART_OF_A_NAME = 3


def public_id(workspace_uuid: str, item_id: str, label_id: str, time: object) -> str:
    """A label's id in a bundle. Its own workspace can make it again, and so knows the label.

    An id can be made from a name, so the hash has two parts that no bundle holds: the UUID,
    and the time, which annotators' browsers do not know for each other's labels either.
    """
    if PUBLIC_ID.fullmatch(label_id):
        return label_id
    parts = json.dumps([workspace_uuid, item_id, label_id, str(time)])
    return f"anon-{hashlib.sha256(parts.encode()).hexdigest()[:32]}"


def unused_names(pattern: str, taken: Iterable[str]) -> Iterator[str]:
    """The pattern with 1, 2 and so on in it."""
    used = set(taken)
    return (name for number in count(1) if (name := pattern.format(number)) not in used)


def renamed_collections(collections: Iterable[str], people: Iterable[str]) -> dict[str, str]:
    """New names for the collections that are called after one of the people."""
    taken = sorted(set(collections))
    telling = {
        part
        for name in _real(people)
        for part in (_words(name), *(f" {word} " for word in _telling_words(name)))
    }
    free = unused_names("collection-{}", taken)
    return {
        name: next(free)
        for name in taken
        if name != SAMPLE and any(part in _words(name) for part in telling)
    }


def named_in(texts: Iterable[str], people: Iterable[str]) -> list[str]:
    """The people whose whole names occur in the texts."""
    names = _real(people)
    text = _words(" ".join(texts)) if names else ""
    return [name for name in names if _words(name) in text]


def _real(people: Iterable[str]) -> list[str]:
    return [one for one in sorted(set(people)) if not _NOBODYS_NAME.fullmatch(one) and _words(one)]


def _telling_words(name: str) -> list[str]:
    words = _words(name).split()
    return [word for word in words if len(word) >= _SHORTEST_PART_OF_A_NAME and not word.isdigit()]


def _words(text: str) -> str:
    """Between spaces, so that `in` finds whole words, whatever their case."""
    words = _WORD.findall(unicodedata.normalize("NFKC", text).casefold())
    return f" {' '.join(words)} " if words else ""

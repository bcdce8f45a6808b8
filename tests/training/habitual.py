"""The sample's items, labelled by someone with a habit."""

import random
from dataclasses import replace

from core.files import read_sample
from core.records import Label, Record


def articles_dropped(words):
    return tuple(int(word.lower() not in ("a", "an", "the")) for word in words)


def labelled_sentences(habit):
    """Each in a group of its own."""
    items = [*dict.fromkeys(one.item for one in read_sample() if one.item.kind == "sentence")]
    return [
        Record(
            replace(item, group="", place=None),
            (Label(id=str(number), annotator="ann", keep=habit(item.sentences[0].words)),),
        )
        for number, item in enumerate(random.Random(0).sample(items, 40))
    ]

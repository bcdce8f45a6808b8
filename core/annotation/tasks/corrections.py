"""Making a label of a system's output, as someone has corrected it by typing."""

from __future__ import annotations

import uuid
from collections.abc import Sequence
from dataclasses import replace

from ...errors import WordpathError
from ...records import SAMPLE, Item, Label, Record
from ...text import Position, tokenize
from ...text.alignment import mask_of
from ...text.languages import fold
from ...text.spacing import is_word
from ...workspace import Workspace
from ...workspace.corpus.items import fingerprint
from ..importing import import_records, import_sample

CORRECTIONS = "corrections"
"""The collection that pasted text joins when an output for it is corrected."""


def save_correction(
    workspace: Workspace, record: Record, annotator: str, text: str, system: str
) -> Label:
    """Store `text` as the annotator's label on the record's item, and the item too if it is new."""
    item = record.item
    words = tokenize(text, item.language).words
    if not any(map(is_word, words)):
        raise WordpathError(
            "The correction has no word. Type the sentence that should be the label."
        )
    label = Label(id=uuid.uuid4().hex, annotator=annotator, shown={"corrected": {"system": system}})
    if item.kind == "cluster":
        label = replace(label, path=path_of(item, words))
    else:
        label = replace(label, keep=mask_of(item.sentences[0], text))
    collection = record.collection or CORRECTIONS
    if collection == SAMPLE:
        import_sample(workspace)
    elif record.collection is None:
        import_records(workspace, [record], collection)
    stored = workspace.items.recall(collection, item.kind, item.id, fingerprint(collection, item))
    workspace.labels.add(stored.key, label)
    return label


def path_of(item: Item, words: Sequence[str]) -> tuple[Position, ...]:
    """Tokens of a cluster that spell the words, in runs as long as can be.

    They need not be a path of the graph, since training projects a label onto the nearest.
    """
    sources = [[fold(word) for word in sentence.words] for sentence in item.sentences]
    wanted = [fold(word) for word in words]
    positions: list[Position] = []
    while wanted:
        runs = (
            (_shared_start(source[index:], wanted), -number, -index)
            for number, source in enumerate(sources)
            for index, word in enumerate(source)
            if word == wanted[0] and (number, index) not in positions
        )
        length, number, index = max(runs, default=(0, 0, 0))
        if not length and is_word(wanted[0]):
            raise WordpathError(
                f'No source sentence has the word "{wanted[0]}" to spare. A fusion can only use '
                "the sources' words."
            )
        positions += [(-number, offset - index) for offset in range(length)]
        wanted = wanted[max(length, 1) :]
    return tuple(positions)


def _shared_start(first: Sequence[str], second: Sequence[str]) -> int:
    pairs = zip(first, second, strict=False)
    return next((at for at, (a, b) in enumerate(pairs) if a != b), min(len(first), len(second)))

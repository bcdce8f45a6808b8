"""A result's signature: everything that changes its figures, on one line."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import asdict

from ... import __version__
from ...records import content_hash
from ...systems import Recipe
from ...text.pipelines import find_pipeline
from ..examples import Instance
from ..folds import Fold, group_of


def signature(
    instances: Sequence[Instance], folds: Sequence[Fold], recipe: Recipe, words: int | None
) -> str:
    items = [one.record.item for one in instances]
    groups = [group_of(item) for item in items]
    first = {group: number for number, group in reversed(list(enumerate(groups)))}
    pipelines = map(find_pipeline, sorted({item.language for item in items}))
    settings = {
        "wordpath": __version__,
        "items": len(items),
        "data": _digest([_content(one) for one in instances]),
        "folds": len(folds),
        # Groups decide the intervals too, whatever they are called.
        "groups": f"{len(first)}-{_digest([folds, [first[group] for group in groups]])}",
        **asdict(recipe),
        "words": words,
        "tagger": [pipeline.version if pipeline else "none" for pipeline in pipelines],
        "rouge": "stemmed",
    }
    return "|".join(
        f"{name}:{','.join(value) if isinstance(value, list | tuple) else value}"
        for name, value in settings.items()
        if value is not None
    )


def _content(instance: Instance) -> object:
    item, label, topic = instance.record.item, instance.label, instance.record.topic
    return (
        [content_hash(one.documents) for one in (item, topic) if one],
        item.language,
        item.references,
        label and (label.path, label.keep, label.dropped, label.shown),
        [_content(one) for one in instance.sentences],
    )


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:8]

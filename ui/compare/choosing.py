"""Choosing the text to compare systems on: a stored item, one of the sample's, or pasted text."""

from __future__ import annotations

import re

import streamlit as st

from core.formats import SAMPLE, read_sample
from core.text import Item, Kind, make_item
from core.workspace import Workspace

_PASTED = 0
_PREVIEW_LENGTH = 110
_PASTE_PROMPTS = {
    "cluster": "Sentences about one event, one a line",
    "topic": "Documents about one subject, with a blank line between them",
}


def choose_item(workspace: Workspace, kind: Kind) -> Item | None:
    own = [
        one.name
        for one in workspace.items.collections()
        if getattr(one, f"{kind}s") and one.name != SAMPLE
    ]
    left, right = st.columns([1, 3])
    sources: list[str | int] = [*own, SAMPLE, _PASTED]
    source = left.selectbox("Text from", sources, format_func=_source_name, key=f"{kind}-source")
    if source == _PASTED:
        reference = right.text_input("A reference, for ROUGE (optional)", key=f"{kind}-reference")
        text = st.text_area(_PASTE_PROMPTS[kind], height=130)
        texts = re.split(r"\n\s*\n", text) if kind == "topic" else text.splitlines()
        return make_item(kind, texts, references=[reference]) if text.strip() else None
    if source == SAMPLE:
        items = [record.item for record in read_sample() if record.item.kind == kind]
    else:
        items = [stored.item for stored in workspace.items.all(kind, str(source))]
    index = right.selectbox(
        kind.capitalize(),
        range(len(items)),
        format_func=lambda at: _preview(at, items[at]),
        key=f"{kind}-of-{source}",
    )
    return items[index]


def _source_name(source: str | int) -> str:
    names = {_PASTED: "Paste your own", SAMPLE: "The sample (model-written)"}
    return names.get(source, str(source))


def _preview(index: int, item: Item) -> str:
    first = item.sentences[0].text
    return f"{index + 1}. {first[:_PREVIEW_LENGTH]}{'…' * (len(first) > _PREVIEW_LENGTH)}"

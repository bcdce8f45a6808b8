"""Choosing the text to compare systems on: a stored item, one of the sample's, or pasted text."""

from __future__ import annotations

import streamlit as st

from core.formats import SAMPLE, read_sample
from core.text import Item, make_item
from core.workspace import Workspace

_PASTED = 0
_PREVIEW_LENGTH = 110


def choose_cluster(workspace: Workspace) -> Item | None:
    own = [one.name for one in workspace.items.collections() if one.clusters and one.name != SAMPLE]
    left, right = st.columns([1, 3])
    sources: list[str | int] = [*own, SAMPLE, _PASTED]
    source = left.selectbox("Text from", sources, format_func=_source_name)
    if source == _PASTED:
        lines = st.text_area("Sentences about one event, one a line", height=130).splitlines()
        references = right.text_input("A reference sentence, for ROUGE (optional)")
        return (
            make_item("cluster", lines, references=[references])
            if any(map(str.strip, lines))
            else None
        )
    if source == SAMPLE:
        items = [record.item for record in read_sample() if record.item.kind == "cluster"]
    else:
        items = [stored.item for stored in workspace.items.all("cluster", str(source))]
    index = right.selectbox(
        "Cluster",
        range(len(items)),
        format_func=lambda at: _preview(at, items[at]),
        key=f"of-{source}",
    )
    return items[index]


def _source_name(source: str | int) -> str:
    names = {_PASTED: "Paste your own", SAMPLE: "The sample (model-written)"}
    return names.get(source, str(source))


def _preview(index: int, item: Item) -> str:
    first = item.sentences[0].text
    first = first if len(first) <= _PREVIEW_LENGTH else first[:_PREVIEW_LENGTH] + "…"
    return f"{index + 1}. {first} ({len(item.sentences)})"

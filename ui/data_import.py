"""The Data page's upper half: paste or upload, preview, then store."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace

import streamlit as st

from core.errors import WordpathError
from core.formats import (
    SUFFIXES,
    Reading,
    Record,
    default_collection,
    in_words,
    read_bytes,
    read_text,
)
from core.text import Kind
from core.workspace import Imported, Workspace

from .text import plain_errors, show_error, show_notice, show_text

_KINDS: dict[str, tuple[Kind | None, str]] = {
    "Automatic": (
        None,
        "JSON Lines as they are. Plain text as clusters: a sentence on each line, "
        "and a blank line between events.",
    ),
    "Clusters": ("cluster", "To fuse. A sentence on each line, and a blank line between events."),
    "Sentences": ("sentence", "To compress. A sentence on each line."),
    "Topics": ("topic", "To summarise. A document on each line, and a blank line between topics."),
}
_EXAMPLE = (
    "Marlowick library reopens after two years of repairs\n"
    "Town library reopens to cheering crowds\n\n"
    "Ferry strike ends after nine days\n"
    "Crews return to work as ferry strike ends"
)
_PREVIEW_ROWS = 200
_PREVIEW_CHARACTERS = 300
_PASTED = "pasted text"


@dataclass(frozen=True)
class _Source:
    name: str
    content: str | bytes


def show_import(workspace: Workspace) -> None:
    # New widget keys are the only way to empty an uploader once its files are stored.
    form = st.session_state.get("data_imports", 0)
    left, right = st.columns([4, 5], gap="large")
    with left:
        st.subheader("Add text", anchor=False)
        sources = _ask_sources(form)
        choice = st.radio("Read as", list(_KINDS), horizontal=True, key="data_kind")
        kind, explanation = _KINDS[choice]
        show_text(explanation, "caption")
    with right:
        st.subheader("Preview", anchor=False)
        if not sources:
            _show_waiting()
        elif records := _read(sources, kind):
            _show_preview(records)
            _offer_storing(workspace, records, form)


def _ask_sources(form: int) -> list[_Source]:
    way = st.radio(
        "Source", ["Paste", "Upload"], horizontal=True, label_visibility="collapsed", key="data_way"
    )
    if way == "Paste":
        text = st.text_area(
            "Text or JSON Lines",
            height=170,
            placeholder=_EXAMPLE,
            label_visibility="collapsed",
            key=f"data_text_{form}",
        )
        return [_Source(_PASTED, text)] if text.strip() else []
    files = st.file_uploader(
        "Text or JSON Lines files, or labels exported from Wordpath",
        type=SUFFIXES,
        accept_multiple_files=True,
        key=f"data_files_{form}",
    )
    return [_Source(file.name, file.getvalue()) for file in files]


def _show_waiting() -> None:
    imported: Imported | None = st.session_state.pop("data_imported", None)
    if imported:
        show_notice(imported.summary, "success")
        if imported.warning:
            show_notice(imported.warning, "warning")
    else:
        show_text("Paste text or upload a file. Nothing is stored until you have seen it here.")
    if st.session_state["data_way"] == "Paste":
        # A text area sends its text on losing the focus, which is all that this button is for.
        st.button("Preview")


@st.cache_resource(max_entries=16, ttl=900, show_spinner="Reading…")
def _reading(name: str, content: str | bytes, kind: Kind | None) -> Reading:
    return read_text(content, kind) if isinstance(content, str) else read_bytes(content, name, kind)


def _read(sources: list[_Source], kind: Kind | None) -> list[Record]:
    """The sources' records; none if any source is unreadable, as with `wordpath import`."""
    records, skipped = [], []
    for source in sources:
        try:
            reading = _reading(source.name, source.content, kind)
        except WordpathError as error:
            show_error(error)
            return []
        name = default_collection(source.name)
        records += [replace(each, collection=each.collection or name) for each in reading.records]
        skipped += [f"{source.name}, {row}" for row in reading.skipped]
    if skipped:
        show_notice(f"{in_words({'line': len(skipped)})} will be skipped.", "warning")
        with st.container(height=110 if len(skipped) > 2 else "content"):
            show_text("\n".join(skipped), "caption")
    return records


def _show_preview(records: list[Record]) -> None:
    counts = Counter[str](record.item.kind for record in records)
    counts["label"] = sum(len(record.labels) for record in records)
    shown = f" The first {_PREVIEW_ROWS} are shown." if len(records) > _PREVIEW_ROWS else ""
    show_text(f"Found {in_words(counts)}.{shown}")
    rows = [
        {
            "Begins with": record.item.sentences[0].text[:_PREVIEW_CHARACTERS],
            "Sentences": len(record.item.sentences),
            "References": len(record.item.references),
        }
        for record in records[:_PREVIEW_ROWS]
    ]
    st.dataframe(
        rows,
        hide_index=True,
        height=180 if len(rows) > 4 else "content",
        column_config={"Begins with": st.column_config.TextColumn(width=340)},
    )


def _offer_storing(workspace: Workspace, records: list[Record], form: int) -> None:
    own_names = ", ".join(dict.fromkeys(record.collection or "" for record in records))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Collection", placeholder=own_names, key=f"data_collection_{form}")
        store = st.button("Add to the workspace", type="primary")
    if store:
        with plain_errors(), st.spinner("Storing…"):
            imported = workspace.items.add(records, name.strip() or None)
            st.session_state.update(data_imported=imported, data_imports=form + 1)
            st.rerun()

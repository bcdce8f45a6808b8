"""Writing a gold answer that no annotator gave."""

from __future__ import annotations

from collections.abc import Callable

import streamlit as st

from core.errors import WordpathError
from core.fusion import WordGraph, candidates
from core.records import Label, answer_text
from core.workspace import StoredItem, Workspace

from ..text import plain_errors, refusal_mark, show_text
from .overview import safely


def write_another(
    workspace: Workspace, stored: StoredItem, gold: Label | None, accept: Callable[[Label], None]
) -> None:
    with plain_errors():
        if stored.item.kind == "cluster":
            answer = _pick_candidate(workspace, stored)
        else:
            answer = _toggle_tokens(stored, gold)
        st.button(
            "Save as gold",
            key=f"gold-{stored.fingerprint}",
            type="primary",
            disabled=not (answer.path or any(answer.keep)),
            on_click=safely,
            args=(lambda: accept(answer),),
        )


def _toggle_tokens(stored: StoredItem, gold: Label | None) -> Label:
    show_text("Click a token to delete it or bring it back.", "caption")
    keep = []
    with st.container(horizontal=True, gap="xxsmall"):
        for index, word in enumerate(stored.item.sentences[0].words):
            key, kept = f"{stored.fingerprint}-{index}", gold is None or bool(gold.keep[index])
            # A widget's label is Markdown, so the token is text with the checkbox laid over it.
            with st.container(key=f"token-{key}", width="content", gap=None):
                name = f"Keep token {index + 1}"
                keep.append(st.checkbox(name, kept, f"keep-{key}", label_visibility="collapsed"))
                show_text(word)
    answer = Label(id="", annotator="", keep=tuple(map(int, keep)))
    show_text(answer_text(stored.item, answer) or "Keep at least one token.", "strong")
    return answer


def _pick_candidate(workspace: Workspace, stored: StoredItem) -> Label:
    offered = candidates(WordGraph(workspace.analyzer.cluster(stored.item)))
    paths = {path.text: tuple(path.positions) for path in offered if path.words}
    if not paths:
        raise WordpathError("This cluster has no words, so it has no candidates. Choose No gold.")
    refusals = {path.text: path.refusal for path in offered if path.words}
    text = st.selectbox(
        "Another candidate",
        paths,
        format_func=lambda one: one + " (may mislead)" * bool(refusals[one]),
        key=f"candidate-{stored.fingerprint}",
    )
    if refusals[text]:
        st.html(refusal_mark(refusals[text]))
    shown = {"candidates": [*paths.values()]}
    return Label(id="", annotator="", path=paths[text], text=text, shown=shown)

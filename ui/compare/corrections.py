"""Correcting an output into a new label, on the spot."""

from __future__ import annotations

from collections.abc import Sequence

import streamlit as st

from core.annotation.gold.workspace_gold import adjudicate
from core.annotation.tasks.corrections import (
    CORRECTIONS,
    collection_for,
    corrected_item,
    save_correction,
)
from core.records import Label, Record
from core.systems import Result, Runner
from core.workspace import Workspace
from core.workspace.corpus.items import fingerprint

from ..page import Page
from ..text import plain_errors, show_notice, show_text
from .gold import gold_text

_HINTS = {"cluster": "Use the sources' words.", "sentence": "Only delete words."}


def offer_correction(page: Page, record: Record, answers: Sequence[tuple[Runner, Result]]) -> None:
    item = record.item
    # A form of its own for each item, so that what was typed for one is never saved on another.
    key = f"correction-{fingerprint(record.collection or '', item)}"
    with st.expander("Correct an output into a label", key="correction"):
        by_title = {runner.system.title: (runner, result) for runner, result in answers}
        runner, result = by_title[
            st.radio("Start from", by_title, len(by_title) - 1, horizontal=True)
        ]
        with st.form(key, border=False):
            text = st.text_input(f"The right answer. {_HINTS[item.kind]}", result.text)
            name = page.known_annotator or st.text_input("Your name", max_chars=80, width=300)
            row = st.container(horizontal=True, vertical_alignment="center")
            submitted = row.form_submit_button("Save as my label", type="primary")
            if record.collection != collection_for(record):
                with row:
                    show_text(f'This text joins your collection "{CORRECTIONS}".', "caption")
        with plain_errors():
            if submitted:
                st.session_state.pop(f"{key}-saved", None)
                name = page.known_annotator or page.workspace.access.annotator(name)
                label = save_correction(page.workspace, record, name, text, runner.system.name)
                st.session_state[f"{key}-saved"] = label
                # The gold and the order above were drawn before this label.
                st.rerun()
            if saved := st.session_state.get(f"{key}-saved"):
                _show_saved(page.workspace, record, saved)


def _show_saved(workspace: Workspace, record: Record, label: Label) -> None:
    show_notice(f"Saved: {label.text}", "success")
    if gold_text(workspace, record) == label.text:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Make mine the gold"):
            adjudicate(workspace, corrected_item(workspace, record).key, label)
            st.rerun()
        show_text("Training uses the gold, where other answers outweigh yours.", "caption")

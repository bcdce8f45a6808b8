"""The organiser's view of one task: its settings, how far it is, and its completion codes."""

from __future__ import annotations

import streamlit as st

from core.annotation.campaign_settings import Campaign, get_campaign, has_code_secret, set_campaign
from core.annotation.campaigns.completion import CompletionCodes, find_code
from core.annotation.campaigns.instructions import DEFAULT_INSTRUCTIONS, instructions_for
from core.annotation.queue import campaign_progress
from core.records import SAMPLE, Kind
from core.workspace import Workspace

from .cluster_sentences import offer_cluster_sentences
from .editor.collection import collections_of
from .page import page_link
from .text import plain_errors, show_notice, show_text


def show_campaign(workspace: Workspace, kind: Kind) -> None:
    settings, standing = st.columns([3, 2], gap="large")
    with plain_errors():
        names = collections_of(workspace, kind)
        with settings, plain_errors():
            _show_settings(workspace, kind, names)
        campaign = get_campaign(workspace, kind)
        with standing:
            st.subheader("Progress", anchor=False)
            if not names:
                st.write(f"There are no {kind}s to label yet.")
                page_link("Data", "Add your text")
            if kind == "sentence":
                offer_cluster_sentences(workspace, workspace.items.collections())
            running = [campaign.collection] if campaign.collection else names
            for name in running:
                _show_standing(workspace, kind, name, campaign.annotators_per_item)
            if has_code_secret(workspace):
                _show_codes(workspace, kind, names)


def _show_settings(workspace: Workspace, kind: Kind, names: list[str]) -> None:
    saved = get_campaign(workspace, kind)
    # Inside a form a choice of None would read as "nothing chosen".
    options = ["", *names]
    with st.form(f"campaign-{kind}", border=False):
        first, second, third = st.columns([4, 3, 3])
        collection = first.selectbox(
            "Collection",
            options,
            options.index(saved.collection) if saved.collection in names else 0,
            format_func=lambda name: name or "Annotators choose",
            key=f"campaign-collection-{kind}",
        )
        wanted = second.number_input(
            "Annotators per item",
            min_value=1,
            value=saved.annotators_per_item,
            help="Each item goes to this many different people. None sees another's answer.",
            key=f"wanted-{kind}",
        )
        size = third.number_input(
            "Items in a batch", min_value=1, value=saved.batch_size, key=f"batch-{kind}"
        )
        instructions = st.text_area(
            "Instructions",
            instructions_for(kind, saved),
            height=300,
            help="Plain text, shown when an annotator presses I. Empty it to restore the default.",
            key=f"instructions-{kind}",
        ).strip()
        codes = st.checkbox(
            "Show a completion code after each batch, for a crowd platform",
            saved.completion_codes,
            key=f"codes-{kind}",
        )
        shuffle = kind == "cluster" and st.checkbox(
            "Shuffle the candidates for each annotator, so that the first is not favoured",
            saved.shuffle,
        )
        suggestions = st.checkbox(
            "Start from a model's suggestion: faster, but it sways annotators",
            saved.suggestions,
            help="The model learns each annotator's style from their own labels as they work.",
            key=f"suggestions-{kind}",
        )
        if st.form_submit_button("Save settings", type="primary", key=f"save-{kind}"):
            campaign = Campaign(
                collection=collection or None,
                annotators_per_item=wanted,
                batch_size=size,
                instructions="" if instructions == DEFAULT_INSTRUCTIONS[kind] else instructions,
                completion_codes=codes,
                shuffle=shuffle,
                suggestions=suggestions,
            )
            set_campaign(workspace, kind, campaign)
            show_notice("Saved. Open editors follow within a minute.", "success")


def _show_standing(workspace: Workspace, kind: Kind, collection: str, wanted: int) -> None:
    show_text(collection, "strong")
    if collection == SAMPLE:
        st.caption("The sample is for practice: everyone gets all of it.")
        return
    standing = campaign_progress(workspace, kind, collection)
    places = standing.items * wanted
    st.progress(
        standing.places_filled / max(places, 1),
        f"{standing.places_filled:,} of {places:,} labels",
    )
    st.caption(
        f"Items finished: {standing.finished:,} of {standing.items:,} · "
        f"Held for someone: {standing.held:,} · People: {len(standing.by_annotator):,}"
    )


def _show_codes(workspace: Workspace, kind: Kind, collections: list[str]) -> None:
    """Codes outlive the settings that they were given under, so this goes by none of them."""
    st.subheader("Completion codes", anchor=False)
    if typed := st.text_input("Check a code", key=f"check-{kind}").strip():
        if found := find_code(workspace, typed):
            show_notice(
                f"Valid: {found.annotator}, batch {found.batch}, which ends at their label "
                f"{found.labels:,} on the {found.kind}s of {found.collection}.",
                "success",
            )
        else:
            show_notice("No stored batch in this workspace has that code.", "error")
    rows = [
        {"Annotator": each.annotator, "Batch": each.batch, "Code": each.code, "Collection": name}
        for name in collections
        for each in CompletionCodes(workspace, kind, name).all()
    ]
    if rows:
        st.dataframe(rows, hide_index=True)
    else:
        st.caption("No code has been given out for this task.")

"""The offer to label the same text in both tasks."""

from __future__ import annotations

from collections.abc import Iterable

import streamlit as st

from core.annotation.campaigns.cluster_sentences import add_cluster_sentences
from core.records import SAMPLE
from core.workspace import Collection, Workspace

from .text import plain_errors, show_text


def offer_cluster_sentences(workspace: Workspace, collections: Iterable[Collection]) -> None:
    """A button for each collection that has clusters and nothing for Delete words."""
    for collection in collections:
        if collection.name == SAMPLE or collection.sentences or not collection.clusters:
            continue
        with st.container(horizontal=True, vertical_alignment="center"):
            key = f"cluster-sentences-{collection.name.encode().hex()}"
            wanted = st.button("Use in Delete words too", key=key)
            show_text(f"Each sentence of the clusters in {collection.name}.", "caption")
        if wanted:
            with plain_errors(), st.spinner("Adding the sentences…"):
                add_cluster_sentences(workspace, collection.name)
                st.rerun()

"""The gold of the item that is being compared."""

from __future__ import annotations

from collections.abc import Hashable

import streamlit as st

from core.annotation.gold.workspace_gold import read_gold
from core.annotation.tasks.corrections import collection_for
from core.records import Kind, Record
from core.workspace import Workspace


def gold_text(workspace: Workspace, record: Record) -> str | None:
    """As its annotator wrote it. Pasted text and the sample's have gold once they are corrected."""
    kind = record.item.kind
    version = gold_version(workspace, kind)
    return _gold(workspace, workspace.uuid, kind, collection_for(record), version).get(
        record.item.id
    )


def gold_version(workspace: Workspace, kind: Kind) -> Hashable:
    """Changes whenever the gold may have."""
    labels = workspace.labels
    labelled: Kind = "sentence" if kind == "topic" else kind
    decisions = tuple(label.id for label in labels.adjudications(labelled).values())
    return labels.version(), labels.rule(labelled), decisions


@st.cache_resource(max_entries=4, show_spinner=False)
def _gold(
    _workspace: Workspace, uuid: str, kind: Kind, collection: str, version: Hashable
) -> dict[str, str]:
    return {one.item.id: one.labels[0].text for one in read_gold(_workspace, kind, collection)}

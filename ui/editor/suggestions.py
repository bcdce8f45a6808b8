"""Suggestions that learn while an annotator labels, and the organiser's switch for them."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import streamlit as st

from core.annotation.campaign_settings import get_campaign, set_campaign
from core.records import Kind
from core.workspace import Workspace

if TYPE_CHECKING:
    from core.training.live import Learning


def learning_of(
    workspace: Workspace, annotator: str, kind: Kind, collection: str, *, changed: bool = False
) -> Learning | None:
    """None while suggestions are off, when no learner is even imported."""
    if not get_campaign(workspace, kind).suggestions:
        return None
    from core.training.live import follow_labels

    return follow_labels(workspace, annotator, kind, collection, changed=changed)


def show_switch(workspace: Workspace, kind: Kind) -> None:
    campaign = get_campaign(workspace, kind)
    wanted = st.toggle(
        "Suggestions",
        campaign.suggestions,
        # With the setting in its key, the switch follows a change that was made elsewhere.
        key=f"suggest-{kind}-{campaign.suggestions}",
        help="Each item opens with a model's answer, and the model learns from each label that "
        "you save. This is the Campaign setting, so it holds for everyone who does this task.",
    )
    if wanted != campaign.suggestions:
        set_campaign(workspace, kind, replace(campaign, suggestions=wanted))
        st.rerun()

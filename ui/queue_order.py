"""Keeping "least sure first" up to date with the items and the active models."""

from __future__ import annotations

import streamlit as st

from core.annotation.campaign_settings import get_campaign
from core.records import Kind
from core.workspace import Workspace

_KINDS: tuple[Kind, ...] = ("cluster", "sentence")
_WAIT = "Ordering the queue. Stay on this page until it is done."


def order_queues(workspace: Workspace) -> None:
    """Of the campaigns that want it. What the active model has measured is not measured again."""
    for kind in _KINDS:
        if get_campaign(workspace, kind).least_sure_first:
            _order_queue(workspace, kind)


def _order_queue(workspace: Workspace, kind: Kind) -> None:
    from core.training.uncertainty import prioritise

    bar = st.progress(0.0, _WAIT)
    prioritise(workspace, kind, lambda share: bar.progress(share, _WAIT))
    bar.empty()

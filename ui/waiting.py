"""Saying on every page that labels wait in this browser. See editor/waiting.js."""

from __future__ import annotations

from core.workspace import Workspace

from .components import component, unseen


def show_waiting_labels(workspace: Workspace) -> None:
    notice = component("waiting", "editor/dom.js", "editor/outbox.js", "editor/waiting.js")
    with unseen("waiting-labels"):
        notice(key="waiting-labels", data={"workspace": workspace.uuid})

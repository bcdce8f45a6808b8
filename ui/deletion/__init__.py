"""The Delete words editor."""

from __future__ import annotations

from ..editor import editor_component, show_editor
from ..page import Page


def show_deletion_editor(page: Page) -> None:
    editor = editor_component("deletion", "deletion/deletion.js", "deletion/deletion.css")
    show_editor(page, "sentence", editor)

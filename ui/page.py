"""The first call of every page, and what it gives: the workspace and the annotator."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import streamlit as st

from core.formats.decoding import check_name
from core.text import untagged_notice
from core.workspace import Workspace, workspace_folder

from .components import UI_FOLDER
from .text import plain_errors, show_notice, show_text

_ANNOTATOR = "annotator"
_ICON = UI_FOLDER / "icon.svg"


@dataclass(frozen=True)
class Page:
    title: str
    workspace: Workspace
    known_annotator: str | None
    """Who is labelling, if they have said."""

    def annotator(self) -> str:
        """Who is labelling. If that is not known yet, asks, and ends this run of the page."""
        if self.known_annotator is None:
            _ask_for_name(self.title)
            st.stop()
        return self.known_annotator


def open_page(title: str) -> Page:
    """Set up a page, and draw nothing in its body: the heading is the page's own."""
    st.set_page_config(
        page_title=title if title == "Wordpath" else f"{title} · Wordpath",
        page_icon=_read(_ICON),
        layout="wide",
    )
    st.html(f"<style>{_read(UI_FOLDER / 'page.css')}</style>")
    with plain_errors(stop=True):
        workspace = _workspace(workspace_folder())
    annotator = _remembered_annotator()
    if annotator is not None:
        with st.sidebar:
            show_text(f"Labelling as {annotator}", "caption")
            st.button("Change name", type="tertiary", on_click=_forget_annotator)
    return Page(title, workspace, annotator)


def page_link(name: str, label: str) -> None:
    """A link to the page at /`name`, whatever its place in the menu."""
    for script in (UI_FOLDER.parent / "pages").glob(f"*_{name}.py"):
        st.page_link(f"pages/{script.name}", label=f"{label} →")


def show_untagged_notice(language: str) -> None:
    """Say what is weaker, if text in this language cannot be tagged."""
    with plain_errors():
        if notice := _untagged_notice(language):
            show_notice(notice, "warning")


@st.cache_resource(show_spinner=False)
def _workspace(folder: Path) -> Workspace:
    return Workspace.open(folder)


# Looking for a pipeline reads every installed package's metadata: too slow for each save.
@st.cache_data(ttl=60, show_spinner=False)
def _untagged_notice(language: str) -> str | None:
    return untagged_notice(language)


@cache
def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _remembered_annotator() -> str | None:
    """The address outlives a reload and the session a change of page, so each feeds the other."""
    if given := st.query_params.get(_ANNOTATOR, "").strip():
        with plain_errors():
            st.session_state[_ANNOTATOR] = _clean(given)
    name: str | None = st.session_state.get(_ANNOTATOR)
    if name is not None and name != given:
        st.query_params[_ANNOTATOR] = name
    return name


def _forget_annotator() -> None:
    st.session_state.pop(_ANNOTATOR, None)
    st.query_params.pop(_ANNOTATOR, None)


def _clean(name: str) -> str:
    """One person stays one annotator however their keyboard composes accents."""
    return check_name(unicodedata.normalize("NFC", " ".join(name.split())), "Your name")


def _ask_for_name(title: str) -> None:
    st.title(title, anchor=False)
    with st.form("who", width=440):
        name = st.text_input("Your name", max_chars=80, autocomplete="nickname")
        st.caption("Labels are saved under it. Give the same name later to resume.")
        submitted = st.form_submit_button("Start labelling", type="primary")
    if submitted:
        with plain_errors():
            st.session_state[_ANNOTATOR] = st.query_params[_ANNOTATOR] = _clean(name)
            st.rerun()

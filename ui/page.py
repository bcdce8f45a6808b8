"""The first call of every page, and what it gives: the workspace and the annotator."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import streamlit as st

from core.annotation.campaign_tasks import CAMPAIGN_TASKS
from core.annotation.campaigns.offers import first_task
from core.annotation.crowd import admission
from core.demo import GUEST
from core.hosting import demo_folder, is_demo, organiser_password
from core.locations import workspace_folder
from core.text import untagged_notice
from core.text.lang import language_of
from core.text.pipelines import can_fetch, fetch_pipeline
from core.workspace import DatabaseError, Workspace
from core.workspace.people.access import Visitor

from .access import admit, offer_sign_out
from .access_session import LINK_PARAMETER, secret_of, sign_in_required
from .components import UI_FOLDER
from .guests import GUESTS_PAGES, admit_guest
from .server import forbid_address_look_ups
from .text import plain_errors, show_notice, show_text
from .waiting import show_waiting_labels

_ANNOTATOR = "annotator"
_PROOF = "link"
_ICON = UI_FOLDER / "icon.svg"

# For `streamlit run`, which runs nothing of ours sooner.
forbid_address_look_ups()


@dataclass(frozen=True)
class Page:
    title: str
    workspace: Workspace
    known_annotator: str | None
    """Who is labelling, if they have said."""
    is_organiser: bool
    """Where no sign-in is required, everyone is."""

    def annotator(self) -> str:
        """Who is labelling. If that is not known yet, asks, and ends this run of the page."""
        if self.known_annotator is None:
            _ask_for_name(self.title, self.workspace)
            st.stop()
        return self.known_annotator


def open_page(title: str, *, for_annotators: bool = False) -> Page:
    """Set up a page, and end its run if the visitor may not see it. The heading is its own."""
    st.set_page_config(
        page_title=title if title == "Wordpath" else f"{title} · Wordpath",
        page_icon=_read(_ICON),
        layout="wide",
    )
    st.html(f"<style>{_read(UI_FOLDER / 'page.css')}</style>")
    if demo := demo_folder():
        workspace = admit_guest(demo, title)
        show_waiting_labels(workspace)
        return Page(title, workspace, GUEST, is_organiser=True)
    with plain_errors(stop=True):
        workspace = _workspace(workspace_folder())
    if admission.LINK_PARAMETER in st.query_params:
        # Imported here, since the editors import this module.
        from .crowd import show_crowd_page

        show_crowd_page(workspace)
        st.stop()
    show_waiting_labels(workspace)
    signed_in = sign_in_required()
    if signed_in:
        visitor = admit(workspace)
    else:
        visitor = Visitor(is_organiser=True, name=_remembered_annotator(workspace))
    if not (visitor.is_organiser or for_annotators):
        st.switch_page(page_script(_first_task(workspace, visitor.name or "")))
    with st.sidebar:
        _show_name(workspace, visitor)
        if signed_in:
            offer_sign_out(workspace, visitor)
    return Page(title, workspace, visitor.name, visitor.is_organiser)


def page_link(name: str, label: str) -> None:
    """A link to the page at /`name`, whatever its place in the menu."""
    if not is_demo() or name in GUESTS_PAGES.values():
        st.page_link(page_script(name), label=f"{label} →")


def page_script(name: str) -> str:
    return f"pages/{next((UI_FOLDER.parent / 'pages').glob(f'*_{name}.py')).name}"


def show_untagged_notice(page: Page, language: str) -> None:
    """Say what is weaker, if text in this language cannot be tagged, and offer the remedy."""
    with plain_errors():
        if notice := _untagged_notice(language):
            show_notice(notice, "warning")
            if page.is_organiser and not is_demo() and can_fetch(language):
                _offer_pipeline(language)


def _offer_pipeline(language: str) -> None:
    name = language_of(language).name
    if st.button(f"Download the {name} pipeline", key=f"fetch-{language}"):
        with st.spinner(f"Downloading the {name} pipeline. This happens once."):
            fetch_pipeline(language)
        st.cache_data.clear()
        st.rerun()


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


def _first_task(workspace: Workspace, annotator: str) -> str:
    with plain_errors(stop=True):
        return CAMPAIGN_TASKS[first_task(workspace, annotator)].page


def _remembered_annotator(workspace: Workspace) -> str | None:
    """The address outlives a reload and the session a change of page, so each feeds the other.

    A name that has a link counts only beside that link.
    """
    state, address = st.session_state, st.query_params
    given = address.get(_ANNOTATOR, "").strip()
    with plain_errors():
        if LINK_PARAMETER in address:
            state[_PROOF] = address.pop(LINK_PARAMETER)
            state[_ANNOTATOR] = _link_holder(workspace, state[_PROOF])
        elif given and given != state.get(_ANNOTATOR):
            state[_PROOF] = address.get(_PROOF)
            is_holder = _link_holder(workspace, state[_PROOF]) == given
            state[_ANNOTATOR] = given if is_holder else workspace.access.annotator(given)
    name: str | None = state.get(_ANNOTATOR)
    # An editor must stay open while the database is away.
    with suppress(DatabaseError):
        if name is None or not workspace.access.has_link(name):
            state[_PROOF] = None
        elif _link_holder(workspace, state.get(_PROOF)) != name:
            name = state[_ANNOTATOR] = state[_PROOF] = None
    for parameter, value in ((_ANNOTATOR, name), (_PROOF, state.get(_PROOF))):
        if value is not None and value != address.get(parameter):
            address[parameter] = value
    if not state.get(_PROOF) and _PROOF in address and not given:
        del address[_PROOF]
    return name


def _link_holder(workspace: Workspace, secret: str | None) -> str | None:
    holder = workspace.access.visitor(secret, password="") if secret else None
    return holder.name if holder else None


def _show_name(workspace: Workspace, visitor: Visitor) -> None:
    if visitor.name is not None:
        show_text(f"Labelling as {visitor.name}", "caption")
        if visitor.is_organiser and st.button("Change name", type="tertiary"):
            with plain_errors():
                _take_name(workspace, None)


def _take_name(workspace: Workspace, name: str | None) -> None:
    if sign_in_required():
        workspace.access.name_organiser(secret_of(workspace), organiser_password(), name)
    else:
        st.session_state[_ANNOTATOR] = name
        st.query_params.pop(_ANNOTATOR, None)
    st.rerun()


def _ask_for_name(title: str, workspace: Workspace) -> None:
    st.title(title, anchor=False)
    with st.form("who", width=440):
        name = st.text_input("Your name", max_chars=80, autocomplete="nickname")
        st.caption("Labels are saved under it. Give the same name later to resume.")
        submitted = st.form_submit_button("Start labelling", type="primary")
    if submitted:
        with plain_errors():
            _take_name(workspace, workspace.access.annotator(name))

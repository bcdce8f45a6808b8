"""Signing in and out, and the organiser's list of annotators' links."""

from __future__ import annotations

from urllib.parse import urljoin

import streamlit as st

from core.hosting import NO_PASSWORD, organiser_password
from core.workspace import Workspace
from core.workspace.access import Link, Visitor, annotator_name

from .access_session import (
    LINK_PARAMETER,
    has_signed_out,
    hold_secret,
    identify,
    secret_of,
    sign_in_required,
    write_cookie,
)
from .text import plain_errors, show_notice, show_text

_NEW_LINK = "access-new-link"


def admit(workspace: Workspace) -> Visitor:
    """Who has signed in. If nobody has, asks, and ends this run of the page."""
    with plain_errors(stop=True):
        visitor = identify(workspace)
    if visitor is None:
        _ask_to_sign_in(workspace)
        st.stop()
    write_cookie(workspace, secret_of(workspace))
    if not visitor.is_organiser:
        _show_in_menu("Pick_a_sentence", "Delete_words")
    return visitor


def offer_sign_out(workspace: Workspace, visitor: Visitor) -> None:
    if st.button("Sign out", type="tertiary"):
        with plain_errors():
            if visitor.is_organiser:
                workspace.access.sign_out(secret_of(workspace), organiser_password())
            hold_secret("")
            st.rerun()


def show_links(workspace: Workspace) -> None:
    """Make, list and revoke links. It draws no heading, and belongs on an organiser's page."""
    if not sign_in_required():
        show_notice(
            "Only this machine can reach the app, so annotators just give their name. Links are "
            "needed once it is started with WORDPATH_PASSWORD set: see docs/hosting.md."
        )
    with (
        st.form("access-link", clear_on_submit=True, border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        name = st.text_input("Annotator's name", max_chars=80, width=300)
        asked = st.form_submit_button("Make a link")
    with plain_errors():
        if asked:
            _make_link(workspace, annotator_name(name, "The annotator's name"))
    if _NEW_LINK in st.session_state:
        _show_new_link(*st.session_state.pop(_NEW_LINK))
    with plain_errors():
        for link in workspace.access.links():
            _show_link(workspace, link)


def _make_link(workspace: Workspace, name: str) -> None:
    st.session_state[_NEW_LINK] = name, workspace.access.make_link(name)


def _show_new_link(name: str, secret: str) -> None:
    show_notice(
        f"Copy this link now and send it to {name} alone. It is shown only once, and takes the "
        "place of any earlier one.",
        "success",
    )
    address = urljoin(st.context.url or "", f"./?{LINK_PARAMETER}={secret}")
    st.code(address, language=None, wrap_lines=True)


def _show_link(workspace: Workspace, link: Link) -> None:
    state, time = ("Revoked", link.revoked) if link.revoked else ("Has a link since", link.made)
    key = link.annotator.encode().hex()
    with st.container(horizontal=True, vertical_alignment="center", width=640):
        show_text(link.annotator, "strong")
        show_text(f"{state} {time:%Y-%m-%d}", "caption")
        if st.button("New link", key=f"renew-{key}"):
            _make_link(workspace, link.annotator)
            st.rerun()
        if st.button("Revoke", key=f"revoke-{key}", disabled=link.revoked is not None):
            workspace.access.revoke(link.annotator)
            st.rerun()


def _ask_to_sign_in(workspace: Workspace) -> None:
    _show_in_menu()
    st.title("Sign in to Wordpath", anchor=False)
    if secret_of(workspace):
        show_notice(
            "Your link or sign-in is not valid, or no longer. Labels that were waiting in this "
            "browser are kept, and will be sent when you are back at your task.",
            "warning",
        )
    st.markdown("**Annotators:** open your personal link, or ask the organiser for a new one.")
    if has_signed_out():
        write_cookie(workspace, "")
    if not organiser_password():
        show_notice(NO_PASSWORD)
        return
    with st.form("sign-in", width=440):
        typed = st.text_input(
            "Organiser's password", type="password", autocomplete="current-password"
        )
        submitted = st.form_submit_button("Sign in", type="primary")
    if submitted:
        with plain_errors():
            hold_secret(workspace.access.sign_in(typed, organiser_password()))
            st.rerun()


def _show_in_menu(*pages: str) -> None:
    """Only tidiness: it is `open_page` that keeps people out."""
    others = "".join(f':not(:has(a[href$="/{page}"]))' for page in pages)
    hidden = (
        f'[data-testid="stSidebarNavItems"] li{others}' if pages else '[data-testid="stSidebar"]'
    )
    st.html(f"<style>{hidden} {{ display: none; }}</style>")

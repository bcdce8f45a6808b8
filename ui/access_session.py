"""Who is at this browser. Their secret is kept in the session, and in a cookie that outlives it."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

import streamlit as st

from core.hosting import is_loopback, organiser_password
from core.workspace import DatabaseError, Workspace
from core.workspace.access import SIGN_IN_LASTS, Visitor

LINK_PARAMETER = "key"
_SECRET = "access-secret"
_ADMITTED = "access-admitted"

P = ParamSpec("P")
T = TypeVar("T")


def sign_in_required() -> bool:
    if organiser_password() or not is_loopback(st.get_option("server.address")):
        return True
    # The option follows a config file that is edited later, though the server stays where it is.
    peer = st.context.ip_address
    return isinstance(peer, str) and not is_loopback(peer)


def secret_of(workspace: Workspace) -> str:
    """That of the link just opened, else the session's, else the cookie's. Empty if none."""
    if LINK_PARAMETER in st.query_params:
        hold_secret(st.query_params.pop(LINK_PARAMETER))
    secret = st.session_state.get(_SECRET, st.context.cookies.get(_cookie_name(workspace)))
    return secret if isinstance(secret, str) else ""


def hold_secret(secret: str) -> None:
    st.session_state[_SECRET] = secret
    st.session_state.pop(_ADMITTED, None)


def has_signed_out() -> bool:
    return bool(st.session_state.get(_SECRET) == "")


def identify(workspace: Workspace) -> Visitor | None:
    """Asks the database every time, so that a revoked link ends a session that is open."""
    secret = secret_of(workspace)
    try:
        visitor = workspace.access.visitor(secret, organiser_password()) if secret else None
    except DatabaseError:
        # Nothing can be read or saved now, and an open editor must stay to send its labels later.
        _, known = st.session_state.get(_ADMITTED, (None, None))
        if not isinstance(known, Visitor):
            raise
        return known
    st.session_state[_ADMITTED] = workspace, visitor
    return visitor


def guarded(action: Callable[P, T]) -> Callable[P, T]:
    """For fragments, dialogs and callbacks, which Streamlit runs without the page's own check."""

    @wraps(action)
    def checked(*args: P.args, **kwargs: P.kwargs) -> T:
        if sign_in_required():
            workspace, known = st.session_state.get(_ADMITTED, (None, None))
            if known is None or identify(workspace) != known:
                st.rerun()
        return action(*args, **kwargs)

    return checked


def write_cookie(workspace: Workspace, secret: str) -> None:
    """Streamlit cannot send a cookie, so a script sets it. An empty secret removes it."""
    seconds = int(SIGN_IN_LASTS.total_seconds()) if secret else 0
    cookie = f"{_cookie_name(workspace)}={secret}; Path=/; Max-Age={seconds}; SameSite=Strict"
    secure = 'location.protocol === "https:" ? "; Secure" : ""'
    script = f"document.cookie = {json.dumps(cookie)} + ({secure})"
    st.html(f'<i class="wp-cookie"></i><script>{script}</script>', unsafe_allow_javascript=True)


def _cookie_name(workspace: Workspace) -> str:
    # Every port of a host is sent the same cookies.
    return f"wordpath-{workspace.uuid}"

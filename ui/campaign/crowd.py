"""A campaign's one link for a crowd: where it stands, and its workers."""

from __future__ import annotations

from functools import partial
from typing import Any
from urllib.parse import urlencode, urljoin

import streamlit as st

from core.annotation.campaign_settings import Campaign
from core.annotation.crowd import admission, results
from core.annotation.crowd.links import Crowd, crowd_of, set_open
from core.annotation.crowd.stages import leave_out
from core.workspace import Workspace

from ..access_session import sign_in_required
from ..text import file_stem, show_notice, show_text
from .crowd_settings import show_crowd_settings
from .links import public_address

_PROLIFIC = "".join(
    f"&{name}={{{{%{name}%}}}}" for name in ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID")
)
_RELEASES = "crowd-releases"
_WORKERS_A_PAGE = 25
_COLUMNS = {
    "Worker": 5.2,
    "Verdict": 4.2,
    "Accuracy": 1.7,
    "Seconds an item": 2.4,
    "Agreement": 1.9,
    "": 4.2,
}


def show_crowd(workspace: Workspace, campaign: Campaign) -> None:
    crowd = crowd_of(workspace, campaign.id)
    if campaign.settings.collection is None:
        show_notice(
            f'"{campaign.name}" names no collection, and workers need one. Under Campaigns, set '
            "it or choose another campaign."
        )
        return
    if crowd is None:
        show_text(
            f'Post one link to "{campaign.name}" on Prolific or Mechanical Turk. Each worker gets '
            "the instructions and then one batch."
        )
        if st.toggle("Set up a crowd link", key=f"crowd-new-{campaign.id}"):
            show_crowd_settings(workspace, campaign, None)
        return
    found = results.crowd_results(workspace, crowd)
    row = st.container(horizontal=True, vertical_alignment="center")
    with row:
        counted = admission.places_taken(workspace, crowd)
        show_text(
            f'The link to "{campaign.name}" is {"open" if crowd.is_open else "closed"}. '
            f"Workers: {counted:,} of at most {crowd.settings.most_workers:,}.",
            "strong",
        )
    changing = row.toggle("Change its settings", key=f"crowd-change-{campaign.id}")
    action = "Close the link" if crowd.is_open else "Open the link"
    if row.button(action, help="A closed link takes nobody new. Those who have begun can finish."):
        set_open(workspace, crowd, not crowd.is_open)
        st.rerun()
    if changing:
        show_crowd_settings(workspace, campaign, crowd)
        return
    with st.expander("The link to post", expanded=not found):
        link = _show_link(workspace, crowd)
    if found:
        _show_workers(workspace, crowd, found, link)


def _show_link(workspace: Workspace, crowd: Crowd) -> str:
    if not sign_in_required():
        show_notice(
            "Only this machine can reach the app, so you can try the link but not yet post it. "
            "Start the app with WORDPATH_PASSWORD set: see docs/hosting.md."
        )
    address = public_address(workspace, key="crowd-address")
    link = urljoin(address, f"?{admission.LINK_PARAMETER}={crowd.token}")
    for platform, text in (("Prolific", link + _PROLIFIC), ("Mechanical Turk, or any other", link)):
        show_text(f"For {platform}", "caption")
        st.code(text, language=None, wrap_lines=True)
    return link


def _show_workers(
    workspace: Workspace, crowd: Crowd, found: list[results.Result], link: str
) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        wanted = st.text_input(
            "Find a worker", placeholder="Find an id", label_visibility="collapsed", width=240
        )
        st.caption("Approve and reject:", width="content")
        for format in ("xlsx", "csv"):
            content = partial(results.results_file, found, format)
            name = f"{file_stem(crowd.campaign.name, 'workers')}.{format}"
            st.download_button(f"Download {format.upper()}", content, name, on_click="ignore")
        with st.popover("Ids to approve"):
            st.caption("Paste them into Prolific's bulk approval.")
            st.code("\n".join(results.approved_ids(found)) or "None yet", language=None)
        wanted = wanted.strip().lower()
        found = [one for one in found if wanted in _names(one).lower()]
        starts, start = range(0, len(found), _WORKERS_A_PAGE), 0
        if len(starts) > 1:
            start = st.selectbox(
                "Workers from",
                starts,
                format_func=lambda start: f"From worker {start + 1}",
                label_visibility="collapsed",
                width=180,
            )
    for column, title in zip(_row(), _COLUMNS, strict=True):
        column.caption(title)
    for result in found[start : start + _WORKERS_A_PAGE]:
        _show_worker(workspace, result, link)


def _show_worker(workspace: Workspace, result: results.Result, link: str) -> None:
    worker, releases = result.worker, st.session_state.setdefault(_RELEASES, {})
    texts = (
        _names(result),
        f"{result.decision.capitalize()}\n{result.reason}",
        "n/a"
        if result.accuracy is None
        else f"{result.accuracy:.0%}\n{result.right} of {result.graded}",
        "n/a" if result.seconds is None else f"{result.seconds:.1f}",
        "n/a" if result.agreement is None else f"{result.agreement:.2f}",
    )
    *columns, last = _row()
    for column, text in zip(columns, texts, strict=True):
        first, _, second = text.partition("\n")
        with column.container(gap=None):
            show_text(first)
            if second:
                show_text(second, "caption")
    buttons, out = last.container(horizontal=True), worker.left_out
    if buttons.button("Put back" if out else "Leave out", key=f"out-{worker.annotator}-{out}"):
        leave_out(workspace, worker.annotator, not out)
        st.rerun()
    if buttons.button(
        "Release",
        key=f"release-{worker.annotator}",
        help="For a worker who has changed device: make a link that moves their work there.",
    ):
        releases[worker.annotator] = admission.release_worker(workspace, worker)
    elif not worker.release_hash:
        return
    if secret := releases.get(worker.annotator):
        query = {admission.ID_PARAMETERS[-1]: worker.worker_id, admission.RELEASE_PARAMETER: secret}
        show_notice(f"Send this to {worker.worker_id} alone. It works once.", "success")
        st.code(f"{link}&{urlencode(query)}", language=None, wrap_lines=True)


def _names(result: results.Result) -> str:
    return f"{result.worker.worker_id}\n{result.worker.annotator}"


def _row() -> Any:
    return st.columns([*_COLUMNS.values()], vertical_alignment="center")

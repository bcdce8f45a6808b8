"""A worker's editor. Between stages it stays, unseen, to deliver whatever waits in its outbox."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from core.annotation.campaign_settings import Campaign
from core.annotation.crowd.admission import PlaceLostError
from core.annotation.crowd.exchange import given_item, store_answers, worker_batch
from core.annotation.crowd.stages import Standing, advance
from core.errors import WordpathError
from core.workspace import StoredItem

from ..editor.shell import mount_editor, reply_of, scope_of, take_message
from ..text import show_notice
from .door import TEXT_WIDTH, Seat, show_title
from .screens import show_screen

if TYPE_CHECKING:
    from streamlit.components.v2.types import ComponentRenderer

_IDENTITY = "crowd-editor"
_PURPOSES = {
    "practice": "Practice. It does not count, and you get feedback on each item.",
    "qualification": "Qualification. These answers decide whether you go on to the task.",
    "batch": "The task. Once every answer is saved, you are told how to finish.",
}


def show_work(seat: Seat) -> None:
    workspace, crowd, worker = seat.workspace, seat.crowd, seat.worker
    scope, standing, batch, notice = scope_of(workspace, worker.annotator), None, None, None
    message = take_message(scope)
    receipt = store_answers(workspace, crowd, worker, message.labels)
    # While the database is away, the editor on screen must not give way to another.
    identity = st.session_state.get(_IDENTITY, {"collection": None})
    try:
        standing = advance(workspace, crowd, worker)
        if _is_at_work(seat, standing):
            batch = worker_batch(workspace, crowd, standing, message.request)
        identity = {"collection": batch and crowd.collection, "stage": standing.worker.stage}
    except PlaceLostError as error:
        identity, notice = {"collection": None}, str(error)
    except WordpathError as error:
        standing, receipt.trouble = None, str(error)
    st.session_state[_IDENTITY] = identity
    with st.container(horizontal=True, vertical_alignment="center"):
        show_title(crowd)
        if identity["collection"] is not None:
            st.caption(_PURPOSES[identity["stage"]])
    campaign = crowd.campaign
    mount_editor(
        _editor(seat),
        identity | {"scope": scope, "campaign": campaign.id, "kind": campaign.kind},
        {"reply": message.id, "crowd": True, **reply_of(receipt, batch)},
    )
    if standing and batch is None:
        show_screen(seat, standing)
    elif notice:
        with st.container(width=TEXT_WIDTH):
            show_notice(notice)


def _is_at_work(seat: Seat, standing: Standing) -> bool:
    is_open = seat.crowd.campaign.state == "open" and bool(seat.crowd.collection)
    return is_open and bool(standing.steps) and not (standing.stopped or standing.feedback)


def _editor(seat: Seat) -> ComponentRenderer:
    """Imported here, so that one editor does not wait for another's libraries."""
    if seat.crowd.campaign.is_vote:
        from ..vote.judging import ballot_editor

        return ballot_editor()
    if seat.crowd.campaign.kind == "sentence":
        from ..deletion import deletion_editor

        return deletion_editor()
    from ..picking.editor import picking_editor

    return picking_editor(partial(_serve_relay, seat))


@st.fragment
def _serve_relay(seat: Seat) -> None:
    from ..picking.editor import serve_relay

    def find(_collection: str, _name: str, key: str) -> tuple[StoredItem, Campaign]:
        stored = given_item(seat.workspace, seat.current_worker(), key)
        return stored, seat.crowd.campaign

    serve_relay(seat.workspace, seat.worker.annotator, find)

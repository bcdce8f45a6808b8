"""A vote's result, its downloads, and its judges."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

import streamlit as st

from core.annotation.campaign_settings import Campaign
from core.annotation.crowd.stages import leave_out
from core.annotation.queue import campaign_progress
from core.annotation.votes import tables
from core.annotation.votes.results import VoteResult, vote_result
from core.workspace import Workspace

from ..components import UI_FOLDER
from ..page import page_script
from ..text import file_stem, show_notice, show_text

if TYPE_CHECKING:
    from streamlit.delta_generator import DeltaGenerator

_STYLE = (UI_FOLDER / "vote" / "result.css").read_text(encoding="utf-8")


def show_result(workspace: Workspace, vote: Campaign, heading: DeltaGenerator) -> None:
    address = {"campaign": vote.id}
    if vote.state == "open":
        heading.page_link(page_script("Vote"), label="Judge it →", query_params=address)
    heading.page_link(
        page_script("Campaign"), label="People, links and settings →", query_params=address
    )
    result = vote_result(workspace, vote)
    standing = campaign_progress(workspace, vote.id, vote.settings.collection or "")
    places = standing.items * vote.settings.annotators_per_item
    done = standing.places_filled
    st.progress(done / max(places, 1), f"{done:,} of {places:,} judgements")
    if result.rows:
        st.html(f"<style>{_STYLE}</style>{_html_table(tables.table(result))}")
        show_text(tables.basis(result))
        show_text(" ".join([*tables.notes(result), tables.origin(result)]), "caption")
    else:
        systems = " · ".join(system.title for system in result.design.systems)
        show_notice(f"No judgement counts yet. Judges find it by their links. Systems: {systems}")
        show_text(tables.origin(result), "caption")
    _offer_downloads(workspace, result)
    if result.judges:
        _show_judges(workspace, result)


def _html_table(lines: list[list[str]]) -> str:
    def row(cells: list[str], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    body = row(lines[0], "th") + "".join(row(line, "td") for line in lines[1:])
    return f'<div class="wp-vote"><table>{body}</table></div>'


def _offer_downloads(workspace: Workspace, result: VoteResult) -> None:
    stem = file_stem(result.vote.name, "vote")
    with st.container(horizontal=True):
        if result.rows:
            csv, latex = tables.as_csv(result), tables.as_latex(result)
            st.download_button("Download CSV", csv, f"{stem}.csv", on_click="ignore")
            st.download_button("Download LaTeX", latex, f"{stem}.tex", on_click="ignore")
        st.download_button(
            "Download the outputs and judgements",
            lambda: tables.judgements_csv(workspace, result.vote),
            f"{stem}-judgements.csv",
            on_click="ignore",
        )


def _show_judges(workspace: Workspace, result: VoteResult) -> None:
    st.subheader("Judges", anchor=False)
    left, right = st.columns([3, 2], gap="large")
    rows = [
        {"Judge": one.name, "Items": one.judgements, "Seconds an item": round(one.seconds, 1)}
        for one in result.judges
    ]
    left.dataframe(rows, hide_index=True)
    before = [one.name for one in result.judges if one.left_out]
    chosen = right.multiselect(
        "Left out of votes and gold",
        [one.name for one in result.judges],
        before,
        placeholder="Nobody",
        help="Their judgements are kept but do not count, and others fill their places.",
        # With what is stored in its key, it follows a change that was made elsewhere.
        key=f"vote-left-out-{result.vote.id}-{hash(tuple(before))}",
    )
    if changed := set(chosen) ^ set(before):
        for name in changed:
            leave_out(workspace, name, name in chosen)
        st.rerun()

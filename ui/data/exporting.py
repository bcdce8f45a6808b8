"""The Data page's downloads: labels, items, system outputs and a release bundle."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

import streamlit as st

from core.annotation.campaign_settings import Campaign, get_campaign, list_campaigns
from core.annotation.export import FORMATS, Content, Request, export, formats_for
from core.annotation.gold.workspace_gold import count_gold
from core.records import SAMPLE, Kind
from core.systems import DEFAULT_SYSTEMS, KIND_OF_TASK, Task, systems_for
from core.workspace import Collection, Workspace

from ..access_session import guarded
from ..text import file_stem, plain_errors, show_notice, show_text

_CONTENTS: dict[Content, tuple[str, str]] = {
    "labels": ("Current labels", "Each annotator's latest label on each item, under their name."),
    "gold": ("Gold", "The one answer for each item that training uses."),
    "history": ("Full history", "Every label and decision, with those revised or undone."),
    "items": ("Items", "Every cluster, sentence and topic, without labels."),
    "outputs": (
        "System outputs",
        "Each system's answer on every item, with the references that none learned from.",
    ),
    "bundle": (
        "Release bundle, a corpus to publish",
        "The corpus as a zip to publish: items, labels under pseudonyms and without comments, "
        "gold, splits, agreement and a data card.",
    ),
}
_FORMAT_TITLES = {"xlsx": "Excel (XLSX)", "conll": "CoNLL (deletions only)", "bundle": "Zip"}
_TASKS: dict[Task, str] = {
    "fuse": "Fuse clusters",
    "compress": "Compress sentences",
    "summarize": "Summarise topics",
}


@st.fragment
@guarded
def show_export(workspace: Workspace) -> None:
    with plain_errors():
        if collections := workspace.items.collections():
            st.subheader("Download", anchor=False)
            _show_form(workspace, collections)


def _show_form(workspace: Workspace, collections: list[Collection]) -> None:
    campaigns = [one for one in list_campaigns(workspace) if not one.is_vote]
    several = not all(one.is_built_in for one in campaigns)
    what, how, where, *last = st.columns(4 if several else 3)
    content: Content = what.selectbox(
        "What", list(_CONTENTS), format_func=lambda name: _CONTENTS[name][0], key="export_content"
    )
    names = [one.name for one in collections]
    # None would read as "nothing chosen", and no collection's name is blank.
    options = ["", *names]
    every = "All but the sample" if SAMPLE in names else "All"
    collection = where.selectbox(
        "From collection", options, format_func=lambda name: name or every, key="export_collection"
    )
    chosen = [
        one for one in collections if (one.name == collection if collection else one.name != SAMPLE)
    ]
    has_sentences = any(one.sentences for one in chosen)
    formats = [name for name in formats_for(content) if name != "conll" or has_sentences]
    format = how.selectbox(
        "Format",
        formats,
        format_func=lambda name: _FORMAT_TITLES.get(name, FORMATS[name].title),
        disabled=len(formats) == 1,
        key="export_format",
    )
    if not chosen:
        show_text("There is only the sample so far. To download it, choose it as the collection.")
        return
    request = Request(content, format, collection or None)
    if content == "outputs":
        request = _choose_systems(request, chosen)
    elif several:
        with last[0]:
            request = replace(request, campaign=_choose_campaign(campaigns))
    show_text(_CONTENTS[content][1], "caption")
    if content in ("outputs", "bundle"):
        _offer_after_work(workspace, request)
    elif lack := _lack(workspace, request):
        show_text(lack)
    else:
        _offer(workspace, request, lambda: export(workspace, request).content)


def _choose_campaign(campaigns: list[Campaign]) -> str | None:
    titles = {"": "All"} | {one.id: one.name for one in campaigns}
    id = st.selectbox(
        "From campaign", titles, format_func=titles.__getitem__, key="export_campaign"
    )
    return id or None


def _choose_systems(request: Request, collections: Sequence[Collection]) -> Request:
    present = {
        "fuse": any(one.clusters for one in collections),
        "summarize": any(one.topics for one in collections),
        "compress": any(one.sentences for one in collections),
    }
    left, right = st.columns([1, 2])
    tasks = [task for task in _TASKS if present[task]]
    task: Task = left.selectbox("Task", tasks, format_func=_TASKS.__getitem__, key="export_task")
    systems = systems_for(task)
    names = right.multiselect(
        "Systems",
        list(systems),
        [DEFAULT_SYSTEMS[task]],
        format_func=lambda name: systems[name].title,
        key=f"export_systems_{task}",
    )
    return replace(request, kind=KIND_OF_TASK[task], systems=tuple(names))


def _lack(workspace: Workspace, request: Request) -> str | None:
    """Why the file would be empty."""
    if request.content == "items":
        return None
    kind: Kind | None = "sentence" if request.format == "conll" else None
    if request.content == "gold":
        has_gold = count_gold(workspace, kind, request.collection, request.campaign)
        return None if has_gold else "There is no gold here yet."
    has_labels = workspace.labels.any_saved(kind, request.collection)
    if request.campaign:
        has_labels &= request.campaign in workspace.labels.campaigns(request.collection)
    return None if has_labels else "There are no labels here yet."


def _offer_after_work(workspace: Workspace, request: Request) -> None:
    """These take time, and come with notes that should be read before the file is used."""
    running = request.content == "outputs"
    row = st.container(horizontal=True, vertical_alignment="center")
    label = "Run the systems" if running else "Make the bundle"
    if not row.button(label, disabled=running and not request.systems):
        return
    bar = st.empty()

    def show_progress(share: float) -> None:
        bar.progress(share, "Running the systems…" if running else "Making the bundle…")

    show_progress(0)
    try:
        made = export(workspace, request, show_progress)
    finally:
        bar.empty()
    with row:
        _offer(workspace, request, made.content)
        show_text(f"It holds {made.holds}.")
    if made.notes:
        show_notice("\n".join(made.notes), "warning")


def _offer(workspace: Workspace, request: Request, content: bytes | Callable[[], bytes]) -> None:
    format = FORMATS[request.format]
    campaign = request.campaign and get_campaign(workspace, request.campaign).name
    stem = file_stem(request.collection, campaign, request.kind, request.content)
    st.download_button(
        "Download",
        content,
        file_name=stem + format.suffix,
        mime=format.media_type,
        on_click="ignore",
        icon=":material/download:",
    )

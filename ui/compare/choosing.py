"""Choosing the text to compare systems on: a stored item, one of the sample's, or pasted text."""

from __future__ import annotations

import re
from collections.abc import Hashable

import streamlit as st

from core.formats import SAMPLE, Record, answer_text, read_sample
from core.systems import DEFAULT_SYSTEMS, runner_for, systems_for
from core.text import Kind, make_item
from core.training import Examples, active_models, gold_lessons
from core.training.evaluation import YARDSTICKS, gains
from core.workspace import Workspace

from ..text import show_notice, show_text

_PASTED = 0
_PREVIEW_LENGTH = 100
_MOST_LISTED = 5_000
_MOST_SCORED = 500
_PASTE_PROMPTS = {
    "cluster": "Sentences about one event, one a line",
    "sentence": "A sentence",
    "topic": "Documents about one subject, with a blank line between them",
}
_AS_STORED, _WINS, _LOSSES = _ORDERS = "As stored", "Biggest wins", "Biggest losses"


def choose_record(workspace: Workspace, kind: Kind) -> Record | None:
    """Pasted text has no collection."""
    own = [
        one.name
        for one in workspace.items.collections()
        if getattr(one, f"{kind}s") and one.name != SAMPLE
    ]
    row = st.container(horizontal=True)
    sources: list[str | int] = [*own, SAMPLE, _PASTED]
    source = row.selectbox(
        "Text from", sources, format_func=_source_name, key=f"{kind}-source", width=230
    )
    if isinstance(source, int):
        reference = row.text_input("A reference, for ROUGE (optional)", key=f"{kind}-reference")
        return _pasted(kind, reference)
    order = row.selectbox("Order", _ORDERS, key=f"{kind}-order", width=160)
    listed = _listed(workspace, kind, source)
    if order != _AS_STORED:
        with row:
            scored = _by_gain(workspace, kind, source, wins_first=order == _WINS)
        if not scored:
            show_notice("Wins and losses need labels or references, and this collection has none.")
        listed = scored or listed
    index = row.selectbox(
        kind.capitalize(),
        range(len(listed)),
        format_func=lambda at: _preview(*listed[at]),
        key=f"{kind}-of-{source}-{order}",
    )
    record = listed[index][1]
    if source != SAMPLE and kind != "topic":
        gold = _gold(workspace, workspace.uuid, kind, source, _gold_version(workspace, kind))
        if record.item.id in gold:
            show_text(f"Gold: {gold[record.item.id]}")
    return record


def _gold_version(workspace: Workspace, kind: Kind) -> Hashable:
    """Changes whenever the gold may have."""
    labels = workspace.labels
    labelled: Kind = "sentence" if kind == "topic" else kind
    decisions = tuple(label.id for label in labels.adjudications(labelled).values())
    return labels.version(), labels.rule(labelled), decisions


@st.cache_resource(max_entries=4, show_spinner=False)
def _gold(
    _workspace: Workspace, uuid: str, kind: Kind, collection: str, version: Hashable
) -> dict[str, str]:
    records = _workspace.labels.gold(kind, collection)
    return {one.item.id: answer_text(one.item, one.labels[0]) for one in records}


def _pasted(kind: Kind, reference: str) -> Record | None:
    text = st.text_area(_PASTE_PROMPTS[kind], height=130, key=f"{kind}-pasted")
    texts = {"cluster": text.splitlines(), "sentence": [text], "topic": re.split(r"\n\s*\n", text)}
    return Record(make_item(kind, texts[kind], references=[reference])) if text.strip() else None


def _listed(workspace: Workspace, kind: Kind, collection: str) -> list[tuple[str, Record]]:
    """Each record, with what stands before it in the list."""
    if collection == SAMPLE:
        records = [record for record in read_sample() if record.item.kind == kind]
    else:
        stored = workspace.items.all(kind, collection, limit=_MOST_LISTED)
        records = [Record(one.item, collection=collection) for one in stored]
    return [(f"{number}.", record) for number, record in enumerate(records, start=1)]


def _by_gain(
    workspace: Workspace, kind: Kind, collection: str, *, wins_first: bool
) -> list[tuple[str, Record]]:
    """The items that have gold or references, by how far a system is ahead of the baseline."""
    yardstick = YARDSTICKS[kind]
    systems = dict(systems_for(yardstick.task))
    del systems[yardstick.baselines[0]]
    usual = list(systems).index(DEFAULT_SYSTEMS[yardstick.task])
    name = st.selectbox(
        "Of", systems, usual, lambda one: systems[one].title, key=f"{kind}-by", width=160
    )
    state = (kind, collection, name, workspace.models.active_ids(), _gold_version(workspace, kind))
    if st.session_state.get("gains", (None,))[0] != state:
        lessons = gold_lessons(workspace, kind, [collection], references=True)[:_MOST_SCORED]
        runner = runner_for(yardstick.task, name, source=active_models(workspace))
        bar, found = st.progress(0.0, "Scoring", width=160), []
        for lesson, gain in zip(
            lessons, gains(runner, lessons, Examples(workspace.analyzer)), strict=True
        ):
            found.append((gain, lesson.record))
            bar.progress(len(found) / len(lessons), "Scoring")
        bar.empty()
        st.session_state["gains"] = state, found
    ranked = sorted(st.session_state["gains"][1], key=lambda pair: pair[0], reverse=wins_first)
    return [(f"{gain:+.0f} {yardstick.headline} ·", record) for gain, record in ranked]


def _source_name(source: str | int) -> str:
    names = {_PASTED: "Paste your own", SAMPLE: "The sample (model-written)"}
    return names.get(source, str(source))


def _preview(prefix: str, record: Record) -> str:
    first = record.item.sentences[0].text
    return f"{prefix} {first[:_PREVIEW_LENGTH]}{'…' * (len(first) > _PREVIEW_LENGTH)}"

"""Choosing the text to compare systems on: a stored item, one of the sample's, or pasted text."""

from __future__ import annotations

import re
from collections.abc import Hashable

import streamlit as st

from core.annotation.gold import read_gold
from core.files import read_sample
from core.records import SAMPLE, Kind, Record, answer_text, make_item
from core.systems import DEFAULT_SYSTEMS, runner_for, systems_for
from core.training import Examples, active_models, gold_instances
from core.training.evaluation import MEASURES_BY_KIND, gains
from core.workspace import Workspace
from core.workspace.corpus.items import fingerprint

from ..kept_text import kept_text_area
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
        "Text from",
        sources,
        format_func=_source_name,
        key=f"{kind}-source",
        width=230,
        persist_state="session",
    )
    if isinstance(source, int):
        reference = row.text_input(
            "A reference, for ROUGE (optional)", key=f"{kind}-reference", persist_state="session"
        )
        return _pasted(kind, reference)
    order = row.selectbox("Order", _ORDERS, key=f"{kind}-order", width=160)
    listed, key = _listed(workspace, kind, source), f"{kind}-of-{source}-{order}"
    with row:
        ranked = _by_gain(workspace, source, listed, order, key) if order != _AS_STORED else []
    if order != _AS_STORED and not ranked:
        show_notice("Wins and losses need labels or references, and this collection has none.")
    with row:
        record = _choose(source, listed, ranked, key)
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
    records = read_gold(_workspace, kind, collection)
    return {one.item.id: answer_text(one.item, one.labels[0]) for one in records}


def _pasted(kind: Kind, reference: str) -> Record | None:
    text = kept_text_area(_PASTE_PROMPTS[kind], f"{kind}-pasted", height=130)
    texts = {"cluster": text.splitlines(), "sentence": [text], "topic": re.split(r"\n\s*\n", text)}
    return Record(make_item(kind, texts[kind], references=[reference])) if text.strip() else None


def _listed(workspace: Workspace, kind: Kind, collection: str) -> list[Record]:
    if collection == SAMPLE:
        return [record for record in read_sample() if record.item.kind == kind]
    stored = workspace.items.all(kind, collection, limit=_MOST_LISTED)
    return [Record(one.item, collection=collection) for one in stored]


def _choose(
    collection: str, listed: list[Record], ranked: list[tuple[str, Record]], key: str
) -> Record:
    """The choice is the item itself, wherever a new label or model moves it in the list."""
    # The browser names an option by its text, so the numbers keep any two apart.
    numbers = {record.item.id: f"{number}." for number, record in enumerate(listed, start=1)}
    options = {
        fingerprint(collection, record.item): (gain, record)
        for gain, record in ranked or (("", record) for record in listed)
    }
    chosen, last = st.session_state.get(key), st.session_state.get(f"{key}-last")
    if chosen is not None and chosen not in options and last:
        # It has lost its place in the ranking, or the browser still has its former text.
        for record in listed:
            if fingerprint(collection, record.item) == last[0]:
                options.setdefault(chosen := last[0], ("", record))
    texts = {
        name: _preview(gain + numbers.get(record.item.id, f"{record.item.id}:"), record)
        for name, (gain, record) in options.items()
    }
    if chosen in options and last != (chosen, texts[chosen]):
        st.session_state[key] = chosen
    kind = listed[0].item.kind
    chosen = st.selectbox(kind.capitalize(), options, format_func=texts.__getitem__, key=key)
    st.session_state[f"{key}-last"] = chosen, texts[chosen]
    return options[chosen][1]


def _by_gain(
    workspace: Workspace, collection: str, listed: list[Record], order: str, choice_key: str
) -> list[tuple[str, Record]]:
    """The items that have gold or references, by how far a system is ahead of the baseline."""
    kind = listed[0].item.kind
    measures = MEASURES_BY_KIND[kind]
    systems = dict(systems_for(measures.task))
    del systems[measures.baselines[0]]
    usual = list(systems).index(DEFAULT_SYSTEMS[measures.task])
    name = st.selectbox(
        "Of",
        systems,
        usual,
        lambda one: systems[one].title,
        key=f"{kind}-by",
        width=160,
        on_change=lambda: _start_at_top(choice_key),
    )
    # An import can add items, or correct their references.
    texts = hash(tuple(record.item for record in listed))
    state = (collection, texts, name, workspace.models.active_ids(), _gold_version(workspace, kind))
    if st.session_state.get("gains", (None,))[0] != state:
        instances = gold_instances(workspace, kind, [collection], references=True)[:_MOST_SCORED]
        runner = runner_for(measures.task, name, source=active_models(workspace))
        bar, found = st.progress(0.0, "Scoring", width=160), []
        for instance, gain in zip(
            instances, gains(runner, instances, Examples(workspace.analyzer)), strict=True
        ):
            found.append((gain, instance.record))
            bar.progress(len(found) / len(instances), "Scoring")
        bar.empty()
        st.session_state["gains"] = state, found
    ranked = sorted(st.session_state["gains"][1], key=lambda pair: pair[0], reverse=order == _WINS)
    return [(f"{gain:+.0f} {measures.headline} · ", record) for gain, record in ranked]


def _start_at_top(key: str) -> None:
    """With no last choice to fall back on, one that names no item gives way to the first."""
    st.session_state.update({key: "", f"{key}-last": None})


def _source_name(source: str | int) -> str:
    names = {_PASTED: "Paste your own", SAMPLE: "The sample (model-written)"}
    return names.get(source, str(source))


def _preview(prefix: str, record: Record) -> str:
    first = record.item.sentences[0].text
    return f"{prefix} {first[:_PREVIEW_LENGTH]}{'…' * (len(first) > _PREVIEW_LENGTH)}"

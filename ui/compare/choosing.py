"""Choosing the text to compare systems on: a stored item, one of the sample's, or pasted text."""

from __future__ import annotations

import re
from math import ceil

import streamlit as st

from core.annotation.workspace_models import active_models
from core.files import read_sample
from core.records import SAMPLE, Kind, Record, make_item
from core.systems import DEFAULT_SYSTEMS, runner_for, systems_for
from core.text import tokenize
from core.training import Examples
from core.training.evaluation import MEASURES_BY_KIND, gains
from core.training.examples import analysis_key
from core.training.gold import gold_instances
from core.workspace import Workspace
from core.workspace.corpus.browsing import some_items
from core.workspace.corpus.items import fingerprint

from ..kept_text import kept_text_area
from ..text import show_notice, show_text
from .gold import gold_text, gold_version

_PASTED = 0
_PREVIEW_LENGTH = 100
_PAGE_SIZE = 200
_MOST_SCORED = 500
_PASTE_PROMPTS = {
    "cluster": "Sentences about one event, one a line",
    "sentence": "A sentence",
    "topic": "Documents about one subject, with a blank line between them",
}
_AS_STORED, _WINS, _LOSSES = _ORDERS = "As stored", "Biggest wins", "Biggest losses"


def follow_link(workspace: Workspace) -> None:
    """Choose the item that the address names, once."""
    collection, kind, id = (st.query_params.pop(name, "") for name in ("from", "kind", "item"))
    if not id:
        return
    storable = "\0" not in collection + kind + id
    if not (stored := storable and workspace.items.find(collection, kind, id)):
        show_notice("The item that the link names is no longer in the workspace.")
        return
    key = f"{kind}-of-{collection}-{_AS_STORED}"
    st.session_state.update(
        {
            "compare-task": kind,
            f"{kind}-source": collection,
            f"{kind}-order": _AS_STORED,
            f"{key}-find": "",
            key: stored.fingerprint,
            f"{key}-last": (stored.fingerprint, "", id),
        }
    )


def choose_record(workspace: Workspace, kind: Kind) -> Record | None:
    """Pasted text has no collection."""
    record = _choose_record(workspace, kind)
    # In a place of its own, so that what follows stays open when the first gold appears.
    place = st.empty()
    if record and kind != "topic" and (gold := gold_text(workspace, record)):
        with place:
            show_text(f"Gold: {gold}")
    return record


def _choose_record(workspace: Workspace, kind: Kind) -> Record | None:
    own = {
        one.name: size
        for one in workspace.items.collections()
        if (size := getattr(one, f"{kind}s")) and one.name != SAMPLE
    }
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
            "A reference, for ROUGE (optional)",
            key=f"{kind}-reference",
            live=True,
            persist_state="session",
        )
        return _pasted(kind, reference)
    order = row.selectbox("Order", _ORDERS, key=f"{kind}-order", width=160)
    key = f"{kind}-of-{source}-{order}"
    if order != _AS_STORED:
        with row:
            ranked = _by_gain(workspace, kind, source, order, key)
        if ranked:
            with row:
                return _choose(workspace, source, ranked, key)
        show_notice("Wins and losses need labels or references, and this collection has none.")
    with row:
        if listed := _listed(workspace, kind, source, own.get(source, 0), key):
            return _choose(workspace, source, listed, key)
    show_notice(f"No {kind} here has that id, or all of those words.")
    return None


def _pasted(kind: Kind, reference: str) -> Record | None:
    text = kept_text_area(_PASTE_PROMPTS[kind], f"{kind}-pasted", height=130)
    texts = {"cluster": text.splitlines(), "sentence": [text], "topic": re.split(r"\n\s*\n", text)}
    return Record(make_item(kind, texts[kind], references=[reference])) if text.strip() else None


def _listed(
    workspace: Workspace, kind: Kind, collection: str, size: int, key: str
) -> list[tuple[str, Record]]:
    """One page of the items, or those that are searched for, each with its number."""
    if collection == SAMPLE:
        sample = (record for record in read_sample() if record.item.kind == kind)
        return [(f"{number}.", record) for number, record in enumerate(sample, start=1)]
    wanted, skip = "", 0
    if size > _PAGE_SIZE:
        wanted = st.text_input(
            "Find",
            placeholder="Words or an id",
            key=f"{key}-find",
            on_change=_start_at_top,
            args=(key,),
            width=150,
        ).strip()
        pages = ceil(size / _PAGE_SIZE)
        page = st.number_input(
            f"Page, of {pages:,}",
            1,
            pages,
            key=f"{key}-page",
            on_change=_start_at_top,
            args=(key,),
            disabled=bool(wanted),
            width=130,
        )
        skip = 0 if wanted else (page - 1) * _PAGE_SIZE
    named = workspace.items.find(collection, kind, wanted) if wanted else None
    words = tokenize(wanted).words if wanted else ()
    stored = (
        [named]
        if named
        else some_items(workspace.database, kind, collection, _PAGE_SIZE, skip=skip, words=words)
    )
    return [
        (f"{number:,}.", Record(one.item, collection=collection))
        for number, one in enumerate(stored, start=skip + 1)
    ]


def _choose(
    workspace: Workspace, collection: str, listed: list[tuple[str, Record]], key: str
) -> Record:
    """The choice is the item itself, wherever a new label or model moves it in the list.

    The browser names an option by its text, so the records' prefixes must keep any two apart.
    """
    options = {fingerprint(collection, one.item): (prefix, one) for prefix, one in listed}
    kind = listed[0][1].item.kind
    chosen, last = st.session_state.get(key), st.session_state.get(f"{key}-last")
    if chosen is not None and chosen not in options and last:
        # It has lost its place in the list, or the browser still has its former text.
        chosen, _, id = last
        stored = workspace.items.find(collection, kind, id)
        if stored and stored.fingerprint == chosen:
            options.setdefault(chosen, ("·", Record(stored.item, collection=collection)))
    texts = {name: _preview(prefix, record) for name, (prefix, record) in options.items()}
    if chosen in options and (not last or last[:2] != (chosen, texts[chosen])):
        st.session_state[key] = chosen
    chosen = st.selectbox(kind.capitalize(), options, format_func=texts.__getitem__, key=key)
    record = options[chosen][1]
    st.session_state[f"{key}-last"] = chosen, texts[chosen], record.item.id
    return record


def _by_gain(
    workspace: Workspace, kind: Kind, collection: str, order: str, choice_key: str
) -> list[tuple[str, Record]]:
    """The items that have gold or references, by how far a system is ahead of the baseline."""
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
    instances = gold_instances(workspace, kind, [collection], references=True, limit=_MOST_SCORED)
    # An import can add items, or correct their references.
    texts = hash(tuple(analysis_key(one.record.item) for one in instances))
    state = (collection, texts, name, workspace.models.active_ids(), gold_version(workspace, kind))
    if st.session_state.get("gains", (None,))[0] != state:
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
    return [
        (f"{gain:+.0f} {measures.headline} · {place}.", record)
        for place, (gain, record) in enumerate(ranked, start=1)
    ]


def _start_at_top(key: str) -> None:
    """With no last choice to fall back on, one that names no item gives way to the first."""
    st.session_state.update({key: "", f"{key}-last": None})


def _source_name(source: str | int) -> str:
    names = {_PASTED: "Paste your own", SAMPLE: "The sample (model-written)"}
    return names.get(source, str(source))


def _preview(prefix: str, record: Record) -> str:
    first = record.item.sentences[0].text
    return f"{prefix} {first[:_PREVIEW_LENGTH]}{'…' * (len(first) > _PREVIEW_LENGTH)}"

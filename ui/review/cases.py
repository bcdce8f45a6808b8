"""The items, worst disagreement first, each with its answers and a button to accept one."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from html import escape
from math import ceil

import streamlit as st

from core.annotation.gold.review import Case
from core.annotation.gold.rules import choose_gold, path_words
from core.annotation.gold.workspace_gold import adjudicate
from core.records import Item, Label
from core.records.label import Adjudication, LeftOutLabel

from ..text import show_text
from .alignment import aligned
from .overview import Scope, safely
from .rewriting import write_another

_PAGE_SIZE = 5
_SOURCES_IN_VIEW = 6
_WRITING = "review-writing"
_NO_GOLD = Label(id="", annotator="", outcome="none")
_EMPTY = {
    "Disagreements": "No disagreement is waiting for you.",
    "Undisputed": "Every item here is disputed or decided.",
    "Flagged": "No flagged item is waiting for you.",
    "Decided by you": "You have decided no item yet. Accept an answer, and it moves here.",
}


def show_cases(scope: Scope) -> None:
    decided = scope.workspace.labels.adjudications(scope.kind, scope.collection)
    lists = _lists(scope, decided)
    with st.container(horizontal=True, vertical_alignment="center"):
        first = 0 if lists["Disagreements"] or decided else 1
        key = f"review-list-{scope.kind}-{scope.collection}"
        st.session_state.setdefault(key, [*lists][first])
        name = st.radio("Show", lists, key=key, horizontal=True, label_visibility="collapsed")
        st.space("stretch")
        cases = _page(lists[name], f"{key}-{name}")
    if not cases:
        show_text(_EMPTY[name])
    for case in cases:
        with st.container(border=True, gap="xsmall", key=f"case-{case.stored.fingerprint}"):
            _show_case(scope, case, decided.get(case.stored.key))


def _lists(scope: Scope, decided: Mapping[int, Label]) -> dict[str, list[Case]]:
    by_key = {case.stored.key: case for case in scope.review.worst_first}
    waiting = [case for key, case in by_key.items() if key not in decided]
    return {
        "Disagreements": [case for case in waiting if case.similarity < 1],
        "Undisputed": [case for case in waiting if case.similarity == 1],
        "Flagged": [case for case in waiting if any(label.flagged for label in case.labels)],
        # An imported adjudication may come without the labels that it settled.
        "Decided by you": [
            by_key.get(key) or Case(scope.workspace.items.get(key), ())
            for key in reversed([*decided])
        ],
    }


def _page(cases: list[Case], name: str) -> list[Case]:
    if not cases:
        return []
    pages = ceil(len(cases) / _PAGE_SIZE)
    page = min(st.session_state.get(name, 0), pages - 1)
    start, end = page * _PAGE_SIZE, min((page + 1) * _PAGE_SIZE, len(cases))
    st.caption(f"{start + 1:,} to {end:,} of {len(cases):,}", width="content")
    for label, to in (("Previous", page - 1), ("Next", page + 1)):
        st.button(label, disabled=not 0 <= to < pages, on_click=_remember, args=(name, to))
    return cases[start:end]


def _remember(name: str, value: int | str | None) -> None:
    st.session_state[name] = value


def _show_case(scope: Scope, case: Case, decision: Label | None) -> None:
    item, key, store = case.item, case.stored.fingerprint, scope.workspace.labels
    gold = choose_gold(item, [*case.labels, *filter(None, [decision])], scope.rule)
    groups = _same_answers(item, case, gold)
    gold_row = next((row for row, group in enumerate(groups) if gold in group), None)
    verdict = "No gold" if gold_row is None else f"Gold: {_letter(gold_row)}"
    verdict += ", decided by you" if decision else f", by the {scope.rule} rule" * bool(gold)
    measure = "Edge overlap" if item.kind == "cluster" else "F1"
    agreement = f"{measure} {case.similarity:.2f}" if len(case.compared) > 1 else ""
    headings = [
        f"{_letter(row)} {'★' if row == gold_row else '·'} {', '.join(map(_author, group))}"
        for row, group in enumerate(groups)
    ]
    st.html(
        f'<div class="wp-case" title="Item {escape(item.id)}"><b>{"★ " * bool(gold)}{verdict}</b>'
        f"<span>{agreement}</span></div>"
        f"{aligned(item, [group[0] for group in groups], headings)}{_remarks(case)}"
    )

    def row_now() -> int:
        return scope.workspace.items.recall(case.stored.collection, item.kind, item.id, key).key

    def accept(answer: Label) -> None:
        adjudicate(scope.workspace, row_now(), answer)
        _remember(_WRITING, None)
        st.toast("Saved. You can undo it under “Decided by you”.")

    writing = st.session_state.get(_WRITING) == key
    with st.container(horizontal=True, gap="xsmall"):
        for row, group in enumerate(groups):
            if not (decision and row == gold_row):
                # Keyed by the label, so that a click never lands on an answer that came later.
                name = f"accept-{key}-{group[0].id}"
                _button(f"Accept {_letter(row)}", name, accept, group[0])
        label = "Cancel" if writing else "Write another"
        _button(label, f"write-{key}", _remember, _WRITING, None if writing else key)
        if gold or not decision:
            _button("No gold", f"none-{key}", accept, _NO_GOLD)
        if decision:
            _button("Undo", f"undo-{key}", lambda: store.undo_adjudication(row_now()))
    if writing:
        write_another(scope.workspace, case.stored, gold, accept)
    if item.kind == "cluster":
        st.html(_sources(item))


def _button(label: str, key: str, action: Callable[..., None], *arguments: object) -> None:
    st.button(label, key=key, on_click=safely, args=(lambda: action(*arguments),))


def _same_answers(item: Item, case: Case, gold: Label | None) -> list[list[Label]]:
    """The labels of each distinct answer. The gold comes first among its equals."""
    groups: dict[Hashable, list[Label]] = {}
    given = sorted(case.labels, key=lambda label: label.annotator)
    for label in given + ([gold] if gold and gold not in given else []):
        if label.outcome == "answer":
            group = groups.setdefault(label.keep or path_words(item, label), [])
            group.insert(0 if label == gold else len(group), label)
    return [*groups.values()]


def _letter(row: int) -> str:
    return chr(ord("A") + row % 26) * (row // 26 + 1)


def _author(label: Label) -> str:
    if isinstance(label, Adjudication):
        return "you"
    if isinstance(label, LeftOutLabel):
        return f"{label.annotator} (left out)"
    return label.annotator + f" ({label.origin})" * (label.origin != "person")


def _sources(item: Item) -> str:
    lines = "".join(f'<li dir="auto">{escape(sentence.text)}</li>' for sentence in item.sentences)
    count = len(item.sentences)
    return (
        f'<details class="wp-sources"{" open" * (count <= _SOURCES_IN_VIEW)}>'
        f"<summary>Source sentences ({count:,})</summary><ol>{lines}</ol></details>"
    )


def _remarks(case: Case) -> str:
    lines = []
    for label in case.labels:
        said = ["none is good"] * (label.outcome == "none")
        said += [f"dropped source {number + 1}" for number in label.dropped]
        said += ["flagged"] * label.flagged + [f"“{label.comment}”"] * bool(label.comment)
        if said:
            lines.append(escape(f"{_author(label)}: {', '.join(said)}"))
    return "".join(f'<div class="wp-text wp-caption" dir="auto">{line}</div>' for line in lines)

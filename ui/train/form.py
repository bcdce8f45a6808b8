"""Choosing what to train, on what, and how."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from core.annotation.gold.workspace_gold import count_gold
from core.compression.features import FEATURE_GROUPS
from core.fusion import FEATURE_SETS
from core.records import SAMPLE
from core.records.record import in_words
from core.systems import LEARNERS, PRESETS, Recipe
from core.systems.learners import Start
from core.training.gold import count_practice, count_unjudged
from core.training.jobs.launching import TrainingRequest
from core.workspace import Workspace

from ..text import show_notice, show_text

_PRESETS = {"default": "Wordpath's", "paper": "As in the papers"}
_STARTS: dict[Start, str] = {"starter": "The starter models", "nothing": "Nothing"}
_FEATURES = {
    name: f"The paper's set {name}" if name.isdigit() else name.title() for name in FEATURE_SETS
}
_GRAPHS = {
    "filippova": "Filippova's",
    "word": "The paper's",
    "content-word": "The paper's, without stop words",
}
_LOSSES = {"overlap": "Word overlap", "hamming": "Hamming"}
_DECODERS = {"search": "Search", "ilp": "Integer program (slow)", "yen": "Yen's algorithm (slow)"}


def choose_request(workspace: Workspace) -> TrainingRequest:
    """Each preset has its own settings. What the user chooses outlasts a change of page."""
    with st.container():
        request = _choose_data(workspace)
    with st.expander("More settings"):
        preset = st.radio(
            "Preset",
            PRESETS,
            format_func=_PRESETS.__getitem__,
            horizontal=True,
            **_kept("train-preset"),
        )
        recipe = Recipe(preset)
        first = st.container(horizontal=True, vertical_alignment="bottom", gap="large")
        if any(LEARNERS[name].learns_costs for name in request.learners):
            recipe = _choose_path_settings(recipe)
        if "crf" in request.learners:
            recipe = _choose_crf_groups(recipe)
        with first:
            recipe = _choose_start(recipe)
            score = st.checkbox("Cross-validate after training", value=True, **_kept("train-score"))
    return replace(request, recipe=recipe, score=score)


def _choose_data(workspace: Workspace) -> TrainingRequest:
    stored = [one for one in workspace.items.collections() if one.name != SAMPLE]
    labelled = [one.name for one in stored if one.labels]
    derived, topics = (
        {one.name: n for one in stored if (n := count_unjudged(workspace, kind, one.name))}
        for kind in ("cluster", "topic")
    )
    if not (labelled or derived or topics):
        return _offer_sample(workspace)
    left, right = st.columns([2, 3])
    offered = [*sorted({*labelled, *derived, *topics}), SAMPLE]
    if chosen := st.session_state.get("train-collections-chosen"):
        # They may have been renamed or removed since.
        today = {*workspace.items.names_today(chosen), *chosen}
        st.session_state["train-collections-chosen"] = [one for one in offered if one in today]
    collections = left.multiselect(
        "Labels from", offered, **_remembered("collections", labelled or list(derived or topics))
    )
    own = [name for name in collections if name != SAMPLE]
    counts = {
        f"labelled {kind}": sum(count_gold(workspace, kind, name) for name in own)
        for kind in ("cluster", "sentence")
    }
    available = sum(derived.get(name, 0) for name in own)
    references = bool(available) and st.checkbox(
        "Derive labels from the references of unlabelled clusters",
        **_remembered("references", not set(collections) & set(labelled)),
        help="Each such cluster takes the path that is closest to its references.",
    )
    counts["derived label"] = available * references
    counts["topic"] = sum(topics.get(name, 0) for name in own)
    sample = SAMPLE in collections
    able = _able(
        {
            "cluster": counts["labelled cluster"] + counts["derived label"] + sample,
            "sentence": counts["labelled sentence"] + sample,
            "topic": counts["topic"],
        }
    )
    learners = right.multiselect(
        "Learners",
        LEARNERS,
        format_func=lambda name: LEARNERS[name].title,
        **_remembered("learners", able),
    )
    counts["topic"] *= any(LEARNERS[name].learns_from == "topic" for name in learners)
    sources = [in_words(counts), "the sample" * sample]
    show_text(f"Learning from {', and '.join(filter(None, sources)) or 'nothing'}.", "caption")
    return TrainingRequest(learners, collections, references=references)


def _offer_sample(workspace: Workspace) -> TrainingRequest:
    own: dict[str, int] = {
        kind: count_practice(workspace, kind) for kind in ("cluster", "sentence")
    }
    if any(own.values()):
        show_notice(
            f"The starters learn from the {in_words(own)} that you labelled in the sample. About "
            "twenty teach a habit. Training from nothing also takes the sample's model-made labels."
        )
        return TrainingRequest(_able(own), [SAMPLE])
    show_notice(
        "You have no labels yet. Label ten or twenty items with one habit, in the sample or in "
        "text that you add on Data, and see it learned here. The sample's own labels are "
        "model-made and have no such habit, so they may leave the starters unchanged."
    )
    return TrainingRequest(_able({"cluster": 1, "sentence": 1}), [SAMPLE])


def _able(instances: Mapping[str, int]) -> list[str]:
    """The learners that have instances. Learning from topics is slow, so it is the last resort."""
    able = [name for name, one in LEARNERS.items() if instances.get(one.learns_from)]
    return [name for name in able if LEARNERS[name].learns_from != "topic"] or able


def _kept(key: str) -> dict[str, Any]:
    return {"key": key, "persist_state": "session"}


def _remembered(name: str, usual: object) -> dict[str, Any]:
    """Arguments for a widget that follows `usual` until the user changes it."""
    state, key = st.session_state, f"train-{name}"
    if state.get(key) != (wanted := state.get(f"{key}-chosen", usual)):
        state[key] = wanted
    return {"key": key, "on_change": lambda: state.update({f"{key}-chosen": state[key]})}


def _choose_start(recipe: Recipe) -> Recipe:
    if recipe.preset == "paper" or recipe.features or recipe.merging or recipe.crf_groups:
        st.caption("Training starts from nothing: the starters have other features or graphs.")
        return recipe
    start = st.radio(
        "Start from",
        _STARTS,
        list(_STARTS).index(recipe.with_usual_start().start),
        format_func=_STARTS.__getitem__,
        horizontal=True,
        help="Twenty labels teach a starter a habit. From nothing, it takes many more.",
        **_kept("train-start"),
    )
    return replace(recipe, start=start)


def _choose_crf_groups(recipe: Recipe) -> Recipe:
    usual = LEARNERS["crf"].settings(recipe).features
    groups = st.multiselect("CRF features", FEATURE_GROUPS, usual, **_kept(f"{recipe.preset}-crf"))
    if not groups:
        st.caption("With none chosen, the CRF uses the preset's.")
    return replace(recipe, crf_groups=groups) if groups and set(groups) != set(usual) else recipe


def _choose_path_settings(recipe: Recipe) -> Recipe:
    usual = LEARNERS["ssvm"].settings(recipe)
    columns = iter([*st.columns(4), *st.columns(4)])

    def choose(label: str, titles: Mapping[str, str], value: str) -> str:
        index, key = list(titles).index(value), f"{recipe.preset}-{label}"
        return next(columns).selectbox(label, list(titles), index, titles.__getitem__, **_kept(key))

    chosen: dict[str, Any] = {
        "features": choose("Edge features", _FEATURES, usual.features),
        "merging": choose("Graph", _GRAPHS, usual.merging),
        "loss": choose("Loss", _LOSSES, usual.loss),
        "decoder": choose("Decoder", _DECODERS, usual.decoder),
        "c": next(columns).number_input(
            "C",
            1e-6,
            value=usual.c,
            format="%g",
            help="The SVM's price of slack.",
            **_kept(f"{recipe.preset}-c"),
        ),
        "epochs": next(columns).number_input(
            "Epochs", 1, value=usual.epochs, **_kept(f"{recipe.preset}-epochs")
        ),
    }
    changed = {name: value for name, value in chosen.items() if value != getattr(usual, name)}
    return replace(
        recipe, seed=next(columns).number_input("Seed", 0, **_kept("train-seed")), **changed
    )

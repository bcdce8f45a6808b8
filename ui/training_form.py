"""Choosing what to train, on what, and how."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import streamlit as st

from core.compression.features import FEATURE_GROUPS
from core.formats import SAMPLE, in_words
from core.fusion import FEATURE_SETS
from core.systems import LEARNERS, PRESETS, Recipe
from core.training import TrainingRequest, gold_lessons
from core.workspace import Workspace

from .text import show_notice, show_text

_PRESETS = {"default": "Wordpath's", "paper": "As in the papers"}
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
    request = _choose_data(workspace)
    return replace(request, recipe=_choose_recipe(request.learners))


def _choose_data(workspace: Workspace) -> TrainingRequest:
    stored = [one for one in workspace.items.collections() if one.name != SAMPLE]
    labelled = [one.name for one in stored if one.labels]
    derived = {
        one.name: count
        for one in stored
        if one.clusters
        and (
            count := _count_derived(
                workspace, str(workspace.folder), one.name, (one.clusters, one.labels)
            )
        )
    }
    if not labelled and not derived:
        show_notice(
            "You have no labels yet. Label a few items in Pick a sentence and Delete words, or "
            "try training on the sample, which is model-written and model-labelled."
        )
        return TrainingRequest(list(LEARNERS), [SAMPLE])
    left, right = st.columns(2)
    offered = [*sorted({*labelled, *derived}), SAMPLE]
    collections = left.multiselect("Labels from", offered, labelled or list(derived))
    able = [name for name, one in LEARNERS.items() if labelled or one.learns_from == "cluster"]
    learners = right.multiselect(
        "Learners", LEARNERS, able, format_func=lambda name: LEARNERS[name].title
    )
    counts = {
        f"labelled {kind}": sum(
            workspace.labels.count_gold(kind, name) for name in collections if name != SAMPLE
        )
        for kind in ("cluster", "sentence")
    }
    available = sum(derived.get(name, 0) for name in collections)
    references = bool(available) and st.checkbox(
        "Derive labels from the references of unlabelled clusters",
        value=not set(collections) & set(labelled),
        help="Each such cluster takes the path that is closest to its references.",
    )
    counts["derived label"] = available * references
    sources = [in_words(counts), "the sample" * (SAMPLE in collections)]
    show_text(f"Learning from {', and '.join(filter(None, sources)) or 'nothing'}.", "caption")
    return TrainingRequest(learners, collections, references=references)


@st.cache_data(show_spinner=False, max_entries=256)
def _count_derived(_workspace: Workspace, folder: str, name: str, state: tuple[int, int]) -> int:
    """This reads the whole collection, so it is done again only when `state` changes."""
    lessons = gold_lessons(_workspace, "cluster", [name], references=True)
    return sum(lesson.label is None for lesson in lessons)


def _choose_recipe(learners: list[str]) -> Recipe:
    """Each setting starts at the preset's value, and goes back to it when the preset changes."""
    preset = st.radio("Preset", PRESETS, format_func=_PRESETS.__getitem__, horizontal=True)
    recipe = Recipe(preset)
    with st.expander("More settings"):
        if any(LEARNERS[name].learns_costs for name in learners):
            recipe = _choose_path_settings(recipe)
        if "crf" in learners:
            usual = LEARNERS["crf"].settings(recipe).features
            groups = st.multiselect("CRF features", FEATURE_GROUPS, usual, key=f"{preset}-crf")
            if not groups:
                st.caption("With none chosen, the CRF uses the preset's.")
            recipe = replace(recipe, crf_groups=groups)
    return recipe


def _choose_path_settings(recipe: Recipe) -> Recipe:
    usual = LEARNERS["ssvm"].settings(recipe)
    columns = iter([*st.columns(4), *st.columns(4)])

    def choose(label: str, titles: Mapping[str, str], value: str) -> str:
        index, key = list(titles).index(value), f"{recipe.preset}-{label}"
        return next(columns).selectbox(label, list(titles), index, titles.__getitem__, key=key)

    return replace(
        recipe,
        features=choose("Edge features", _FEATURES, usual.features),
        merging=choose("Graph", _GRAPHS, usual.merging),
        loss=choose("Loss", _LOSSES, usual.loss),
        decoder=choose("Decoder", _DECODERS, usual.decoder),
        c=next(columns).number_input(
            "C",
            1e-6,
            value=usual.c,
            format="%g",
            help="The SVM's price of slack.",
            key=f"{recipe.preset}-c",
        ),
        epochs=next(columns).number_input(
            "Epochs", 1, value=usual.epochs, key=f"{recipe.preset}-epochs"
        ),
        seed=next(columns).number_input("Seed", 0),
    )

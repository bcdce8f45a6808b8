"""The stored models: their table, and switching, downloading and uploading them."""

from __future__ import annotations

from dataclasses import replace
from itertools import cycle
from typing import Any, cast

import streamlit as st

from core.annotation.workspace_models import stored_model
from core.errors import WordpathError
from core.records import SAMPLE
from core.systems import LEARNERS, Model, Recipe
from core.systems.models import TrainingRecord
from core.systems.results import Preset
from core.systems.starters import has_earlier_starter, starter_model
from core.training.activation import recipe_of
from core.training.evaluation import MEASURES_BY_KIND
from core.training.jobs.launching import TrainingRequest, start_training
from core.workspace import Workspace
from core.workspace.models import ModelEntry

from ..access_session import guarded
from ..text import plain_errors, show_error, show_notice


def show_models(workspace: Workspace) -> None:
    st.subheader("Models", anchor=False)
    entries = workspace.models.all()
    if entries:
        rows = [_row(workspace, entry) for entry in entries]
        st.dataframe(rows, hide_index=True, row_height=28)
    else:
        st.caption("Until you train or upload a model, every learner uses its starter.")
    stored = [name for name in LEARNERS if any(entry.system == name for entry in entries)]
    for column, name in zip(cycle(st.columns(2)), stored):
        with column:
            _choose_active(workspace, name, [entry for entry in entries if entry.system == name])
    _offer_upload(workspace)


def offer_refits(workspace: Workspace) -> None:
    """Of the active models that were fitted on an earlier starter."""
    for name, id in workspace.models.active_ids().items():
        model = stored_model(workspace, id)
        if not has_earlier_starter(model):
            continue
        training = model.training
        own = workspace.items.names_today(one for one in training.collections if one != SAMPLE)
        own += [SAMPLE] * (SAMPLE in training.collections)
        with st.container(horizontal=True, vertical_alignment="center"):
            show_notice(
                f"{LEARNERS[name].title} (model {id}) was fitted on an earlier starter. It still "
                f"works. Refit it on today's, from the labels of {', '.join(own) or 'all items'}."
            )
            if st.button(f"Refit model {id}"):
                derived = "derived" in training.origins
                request = TrainingRequest([name], own or None, recipe_of(model), derived, True)
                start_training(workspace, request)
                st.rerun()


def _row(workspace: Workspace, entry: ModelEntry) -> dict[str, Any]:
    headline, scores = MEASURES_BY_KIND[LEARNERS[entry.system].learns_from].headline, entry.scores
    score = f"{scores[headline]:.1f} {headline}" if headline in scores else ""
    if score and "difference" in scores:
        score += f" ({scores['difference']:+.1f})"
    return {
        "Model": entry.id,
        "Learner": LEARNERS[entry.system].title,
        "Active": entry.active,
        "Score (against the baseline)": score,
        **_history(workspace, workspace.uuid, entry.id),
        "Stored": _when(entry),
    }


@st.cache_data(show_spinner=False, max_entries=4096)
def _history(_workspace: Workspace, uuid: str, id: int) -> dict[str, str]:
    """Kept apart from the models, of which few fit in memory."""
    model = stored_model(_workspace, id)
    training, settings = model.training, getattr(model.parameters, "settings", None)
    told = [f"{training.preset} preset", f"from {training.start}"]
    told += [f"seed {training.seed}"] * bool(training.seed)
    told += ["starter unchanged"] * model.is_starter
    told += ["fitted on an earlier starter"] * has_earlier_starter(model)
    if settings and LEARNERS[model.system].learns_from != "topic":
        usual = LEARNERS[model.system].settings(Recipe(cast(Preset, training.preset)))
        told += [
            f"{name} {value}"
            for name, value in vars(settings).items()
            if value != getattr(usual, name)
        ]
    return {
        "Labels": labels_used(training),
        "Collections": ", ".join(training.collections),
        "Settings": ", ".join(told),
    }


def labels_used(training: TrainingRecord) -> str:
    """How many were exact is worth saying only if some were not."""
    inexact = training.projected or training.skipped
    return training.summary if inexact else training.summary.partition(":")[0]


def _when(entry: ModelEntry) -> str:
    return entry.time.astimezone().strftime("%d %b %Y, %H:%M")


def _choose_active(workspace: Workspace, system: str, entries: list[ModelEntry]) -> None:
    active = next((entry for entry in entries if entry.active), None)
    titles = {entry.id: f"Model {entry.id}, {_when(entry)}" for entry in entries} | {0: "Starter"}
    # The database decides what is shown, since a job or another organiser may have switched.
    # Each active model has a widget of its own: a browser that is following a job still sends the
    # earlier model, which would pass for the user's choice and undo the training.
    shown = active.id if active else 0
    key = f"active-{system}-{shown}"
    st.session_state[key] = shown

    def switch() -> None:
        if (chosen := st.session_state[key]) == shown:
            return
        with plain_errors():
            if chosen:
                workspace.models.activate(chosen)
            else:
                workspace.models.deactivate(system)

    def content() -> bytes:
        if active:
            return replace(
                stored_model(workspace, active.id), scores=dict(active.scores)
            ).to_bytes()
        starter = starter_model(system)
        return starter.to_bytes() if starter else b""

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            f"Active {LEARNERS[system].title}",
            titles,
            format_func=titles.__getitem__,
            key=key,
            on_change=guarded(switch),
            width=320,
        )
        name = f"wordpath-{system}-{active.id if active else 'starter'}.json"
        st.download_button("Download", content, name, key=f"download-{system}", on_click="ignore")


def _read_upload(content: bytes) -> Model:
    """A model whose history can be shown, too: `from_bytes` vouches only for its parameters."""
    model = Model.from_bytes(content)
    try:
        training = model.training
        Recipe(cast(Preset, training.preset), training.seed)
        "".join([training.summary, *training.collections, *training.items])
    except (TypeError, ValueError, AttributeError) as error:
        raise WordpathError(
            "The model's record of its training is damaged. Download it again."
        ) from error
    return model


def _offer_upload(workspace: Workspace) -> None:
    def store() -> None:
        if upload := st.session_state["model-upload"]:
            try:
                model = _read_upload(upload.getvalue())
                entry = workspace.models.add(model.system, model.to_json())
                told = f"It is now model {entry.id}, the active {LEARNERS[model.system].title}."
                st.session_state["model-uploaded"] = True, f"Stored {upload.name}. {told}"
            except WordpathError as error:
                st.session_state["model-uploaded"] = False, f"Cannot use {upload.name}. {error}"

    st.file_uploader("Upload a model", key="model-upload", on_change=guarded(store))
    if st.session_state["model-upload"] and "model-uploaded" in st.session_state:
        stored, message = st.session_state["model-uploaded"]
        if stored:
            show_notice(message, "success")
        else:
            show_error(message)

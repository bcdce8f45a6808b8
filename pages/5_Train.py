"""Train: learn from the saved labels, in a worker process."""

import streamlit as st

from core.formats import SAMPLE
from core.systems import LEARNERS
from core.training import start_training, stored_model
from core.workspace import Workspace
from ui.page import open_page, page_link, show_untagged_notice
from ui.text import plain_errors
from ui.training import show_loss_curves, show_outcome, show_progress
from ui.training_form import choose_request


def show_models(workspace: Workspace) -> None:
    rows = [
        {
            "Learner": LEARNERS[entry.system].title,
            "Trained": entry.time.astimezone().strftime("%d %b %Y, %H:%M"),
            "Preset": training.preset,
            "Collections": ", ".join(training.collections),
            "Labels": training.summary,
        }
        for entry in workspace.models.all()
        if entry.active and (training := stored_model(workspace, entry.id).training)
    ]
    if rows:
        st.subheader("Active models", anchor=False)
        st.dataframe(rows, hide_index=True)
        page_link("Compare", "Compare them with Filippova")


page = open_page("Train")
st.title("Train", anchor=False)
st.caption(
    "The perceptron and the SVM learn edge costs from picked sentences. "
    "The CRF learns what to delete from compressions."
)
with plain_errors():
    show_untagged_notice("en")
    request = choose_request(page.workspace)
    job = page.workspace.jobs.latest()
    running = job is not None and job.state == "running"
    label = "Train on the sample" if request.collections == [SAMPLE] else "Train"
    ready = bool(request.learners and request.collections)
    if st.button(label, type="primary", disabled=running or not ready):
        start_training(page.workspace, request)
        st.rerun()
    if job and running:
        show_progress(page.workspace, job.id)
    elif job:
        show_outcome(page.workspace, job)
        show_loss_curves(job)
    show_models(page.workspace)

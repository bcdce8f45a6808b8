"""Train: learn from the saved labels, in a worker process."""

import streamlit as st

from core.formats import SAMPLE
from core.training import start_training, warm_worker
from ui.page import open_page, show_untagged_notice
from ui.text import plain_errors
from ui.train.form import choose_request
from ui.train.models import show_models
from ui.train.progress import show_loss_curves, show_outcome, show_progress
from ui.train.scores import show_scores, show_taught

page = open_page("Train")
st.title("Train", anchor=False)
st.caption(
    "From picked sentences, the perceptron and the SVM learn edge costs, and the reranker which "
    "words to keep. The CRF learns what to delete."
)
with plain_errors():
    show_untagged_notice("en")
    request = choose_request(page.workspace)
    job = page.workspace.jobs.latest()
    busy = job is not None and job.busy
    label = "Train on the sample" if request.collections == [SAMPLE] else "Train"
    ready = bool(request.learners and request.collections)
    if st.button(label, type="primary", disabled=busy or not ready):
        start_training(page.workspace, request)
        st.rerun()
    with st.container():
        if job:
            show_outcome(page.workspace, job)
        if job and job.state == "running":
            show_progress(page.workspace, job)
        else:
            warm_worker(page.workspace)
        # A job that failed or was cancelled left the models, and so their scores, as they were.
        if not busy and (trained := page.workspace.jobs.latest_with_result()):
            if job and job.id != trained.id:
                st.caption("What follows is from the last training that stored models.")
            show_scores(page.workspace, trained)
            show_taught(trained)
            with st.expander("Loss curves"):
                show_loss_curves(trained)
    show_models(page.workspace)

"""Train: learn from the saved labels, in a worker process."""

import streamlit as st

from core.records import SAMPLE
from core.systems import LEARNERS
from core.training.jobs.launching import start_training, warm_worker
from core.training.jobs.results import jobs_of_active_models
from ui.page import open_page, show_untagged_notice
from ui.text import plain_errors
from ui.train.form import choose_request
from ui.train.models import offer_refits, show_models
from ui.train.progress import show_loss_curves, show_outcome, show_progress
from ui.train.scores import show_scores
from ui.train.taught import show_taught

page = open_page("Train")
st.title("Train", anchor=False)
st.caption("Teach the starter models your style: which sentences you pick, and what you delete.")
with plain_errors():
    show_untagged_notice(page, "en")
    request = choose_request(page.workspace)
    job = page.workspace.jobs.latest()
    busy = job is not None and job.busy
    label = "Train on the sample" if request.collections == [SAMPLE] else "Train"
    ready = bool(request.learners and request.collections)
    if st.button(label, type="primary", disabled=busy or not ready):
        start_training(page.workspace, request)
        # So that Compare opens on a task whose answers may have changed.
        st.session_state["compare-task"] = LEARNERS[request.learners[0]].learns_from
        st.rerun()
    # Each part keeps its place. One that moved would leave a faded copy until the page is drawn.
    if job and job.state == "running":
        with st.container():
            show_progress(page.workspace, job)
    else:
        st.empty()
        warm_worker(page.workspace)
    with st.container():
        if job:
            show_outcome(page.workspace, job)
    trained = [] if busy else jobs_of_active_models(page.workspace)
    with st.container():
        show_taught(page.workspace, trained)
    with st.container():
        if not busy:
            offer_refits(page.workspace)
            show_scores(page.workspace, trained)
            if curved := [one for one in trained if one.progress["losses"]]:
                with st.expander("Loss curves"):
                    for one in curved:
                        show_loss_curves(one)
    show_models(page.workspace)

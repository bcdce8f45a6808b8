import time
from dataclasses import asdict

import pytest

from core.formats import SAMPLE
from core.training import TrainingRequest, active_models, jobs, start_training, worker
from core.workspace import Workspace


@pytest.fixture
def workspace(tmp_path):
    with Workspace.open(tmp_path) as opened:
        yield opened


def finished(workspace, job):
    deadline = time.monotonic() + 180
    while (job := workspace.jobs.get(job.id)).state == "running" and time.monotonic() < deadline:
        time.sleep(0.05)
    return job


def run_here(workspace, request, cancel=False):
    job, _ = workspace.jobs.start(asdict(request))
    if cancel:
        workspace.jobs.cancel(job.id)
    worker.run_job(workspace, job.id)
    return workspace.jobs.get(job.id)


def test_a_worker_stores_models_and_a_second_click_starts_nothing(workspace, sample_models):
    request = TrainingRequest(["perceptron", "ssvm", "crf"], [SAMPLE])
    job = start_training(workspace, request)
    assert start_training(workspace, request).id == job.id
    job = finished(workspace, job)
    assert job.state == "done", job.error
    assert set(job.progress["losses"]) == set(request.learners)
    with Workspace.open(workspace.folder) as reopened:
        assert len(reopened.models.all()) == 3
        assert active_models(reopened)("ssvm") == sample_models["ssvm"]


def test_the_sample_is_not_trained_on_unasked(workspace):
    workspace.items.add_sample()
    job = run_here(workspace, TrainingRequest(["ssvm"]))
    assert job.state == "failed"
    assert "nothing to learn from" in job.error


def test_a_cancelled_job_stores_no_model(workspace):
    job = run_here(workspace, TrainingRequest(["perceptron"], [SAMPLE]), cancel=True)
    assert (job.state, workspace.models.all()) == ("cancelled", [])


def test_a_worker_that_dies_is_reported(workspace, monkeypatch):
    monkeypatch.setattr(jobs, "__package__", "core.nowhere")
    job = finished(workspace, start_training(workspace, TrainingRequest(["ssvm"], [SAMPLE])))
    assert job.state == "failed"
    assert "ended early" in job.error

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from core.errors import WordpathError
from core.workspace import Workspace


def test_models_are_kept_and_the_active_one_can_be_switched(workspace):
    first = workspace.models.add("ssvm", {"weights": {"z": 0.1, "a\0": -2}})
    second, crf = workspace.models.add("ssvm", {}), workspace.models.add("crf", {"n": 1})
    assert workspace.models.get(workspace.models.active_ids()["ssvm"]) == {}
    workspace.models.activate(first.id)
    with Workspace.open(workspace.folder) as again:
        assert again.models.active_ids() == {"ssvm": first.id, "crf": crf.id}
        assert list(again.models.get(again.models.active_ids()["ssvm"])["weights"].items()) == [
            ("z", 0.1),
            ("a\0", -2),
        ]
        listed = [(each.id, each.active) for each in again.models.all() if each.system == "ssvm"]
        assert listed == [(second.id, False), (first.id, True)]
        assert "perceptron" not in again.models.active_ids()
    with pytest.raises(WordpathError, match="no model 99"):
        workspace.models.activate(99)


def test_only_one_of_many_starts_wins(workspace):
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(workspace.jobs.start, range(8)))
    assert sum(started for _, started in results) == 1
    assert {job.id for job, _ in results} == {workspace.jobs.latest().id}


@pytest.mark.parametrize(
    ("ending", "state"), [({"result": [1]}, "done"), ({"error": "x"}, "failed"), ({}, "cancelled")]
)
def test_a_job_from_start_to_end(workspace, ending, state):
    jobs = workspace.jobs
    job, _ = jobs.start({"systems": ["crf"]})
    assert jobs.heartbeat(job.id, {"done": 0.5})
    jobs.cancel(job.id)
    assert not jobs.heartbeat(job.id)
    jobs.finish(job.id, **ending)
    ended = jobs.latest()
    assert (ended.state, ended.progress, ended.request) == (state, {"done": 0.5}, job.request)
    assert (ended.result, ended.error) == (ending.get("result"), ending.get("error"))
    assert jobs.start({})[1]


def test_a_silent_job_is_dead_and_stays_so_once_replaced(workspace, monkeypatch):
    job, _ = workspace.jobs.start({})
    with monkeypatch.context() as patch:
        patch.setattr("core.workspace.jobs.STALE_AFTER", timedelta(seconds=-1))
        assert workspace.jobs.latest().state == "dead"
        assert workspace.jobs.start({})[1]
    assert not workspace.jobs.heartbeat(job.id)
    workspace.jobs.finish(job.id, "late")
    assert (workspace.jobs.get(job.id).state, workspace.jobs.latest().state) == ("dead", "running")

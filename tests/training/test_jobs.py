import importlib
import json
import shlex
import signal
import subprocess
import sys
import time
from dataclasses import asdict

import pytest

from core.annotation.importing import import_records, import_sample
from core.annotation.workspace_models import stored_model
from core.cli import main
from core.files import read_sample
from core.fusion import FEATURE_SETS
from core.records import SAMPLE
from core.systems import Recipe
from core.training import Examples, examples, train
from core.training.evaluation.command import command_for
from core.training.jobs import launching as jobs
from core.training.jobs import worker
from core.training.jobs.launching import TrainingRequest, start_training, stop_worker
from core.training.jobs.warming import Trainer, warming
from core.workspace import Workspace
from tests.support import ROOT


@pytest.fixture
def workspace(tmp_path):
    with Workspace.open(tmp_path) as opened:
        yield opened
        stop_worker()


def finished(workspace, job):
    deadline = time.monotonic() + 180
    while (job := workspace.jobs.get(job.id)).state == "running" and time.monotonic() < deadline:
        time.sleep(0.05)
    return job


def run_here(workspace, request, cancel=False, kept=None, trainer=None):
    job, _ = workspace.jobs.start(asdict(request))
    if cancel:
        workspace.jobs.cancel(job.id)
    worker.run_job(workspace, job.id, trainer or Trainer(kept or Examples(workspace.analyzer)))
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
        assert stored_model(reopened, job.result["models"]["ssvm"]) == sample_models["ssvm"]

    process = jobs._worker.process
    request = TrainingRequest(["perceptron", "ssvm", "crf"], [SAMPLE], score=True)
    scoring = start_training(workspace, request)
    while workspace.jobs.get(scoring.id).busy:
        time.sleep(0.02)
    last = finished(workspace, start_training(workspace, TrainingRequest(["ssvm"], [SAMPLE])))
    scoring = workspace.jobs.get(scoring.id)
    assert (scoring.state, len(scoring.result["models"]), last.state) == ("cancelled", 3, "done")
    assert jobs._worker.process is process
    process.stdin.close()
    assert process.wait(60) == 0


def test_the_sample_is_not_trained_on_unasked(workspace):
    import_sample(workspace)
    job = run_here(workspace, TrainingRequest(["ssvm"]))
    assert job.state == "failed"
    assert "nothing to learn from" in job.error


def test_a_cancelled_job_stores_no_model(workspace):
    job = run_here(workspace, TrainingRequest(["perceptron"], [SAMPLE]), cancel=True)
    assert (job.state, workspace.models.all()) == ("cancelled", [])


@pytest.mark.parametrize("step", ["warming.train", "worker.objection"])
def test_cancelling_stops_work_that_reports_no_progress_but_no_import(
    workspace, monkeypatch, tmp_path, step
):
    (tmp_path / "slow_library.py").write_text("import time\ntime.sleep(0.1)\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(worker, "_HEARTBEAT_SECONDS", 0.01)
    ended = []

    def silent(*_):
        workspace.jobs.cancel(workspace.jobs.latest().id)
        importlib.import_module("slow_library")
        for _ in range(1000):
            time.sleep(0.01)
        ended.append(step)

    monkeypatch.setattr(f"core.training.jobs.{step}", silent)
    import_records(workspace, labelled("sentence")[:2], "news")
    job = run_here(workspace, TrainingRequest(["crf"]))
    assert (job.state, ended, workspace.models.all()) == ("cancelled", [], [])
    assert sys.modules.pop("slow_library")


def test_training_outlasts_the_server_and_its_ctrl_c(workspace, monkeypatch):
    def objection(*_):
        signal.raise_signal(signal.SIGINT)
        time.sleep(0.05)

    monkeypatch.setattr(worker, "_HEARTBEAT_SECONDS", 0.01)
    monkeypatch.setattr(worker._server_gone, "is_set", lambda: True)
    monkeypatch.setattr(worker, "objection", objection)
    import_records(workspace, labelled("sentence")[:2], "news")
    assert run_here(workspace, TrainingRequest(["crf"])).state == "done"


def test_a_worker_that_dies_is_reported(workspace, monkeypatch):
    monkeypatch.setattr(jobs, "__package__", "core.nowhere")
    job = finished(workspace, start_training(workspace, TrainingRequest(["ssvm"], [SAMPLE])))
    assert job.state == "failed"
    assert "ended early" in job.error


def labelled(kind):
    return [one for one in read_sample() if one.item.kind == kind and one.labels]


def test_scores_reach_the_model_and_the_command_prints_the_same(workspace, capsys):
    import_records(workspace, labelled("cluster")[:4] + labelled("sentence")[:1], "my news")
    recipe = Recipe(seed=3, start="starter", loss="hamming", c=0.2, epochs=2)
    request = TrainingRequest(["ssvm", "crf"], ["my news"], recipe, score=True)
    job = run_here(workspace, request)
    assert job.state == "done", job.error
    assert "two folds" in job.result["unscored"]["sentence"]
    table = job.result["evaluations"]["cluster"]
    (entry,) = [each for each in workspace.models.all() if each.system == "ssvm"]
    assert entry.scores["difference"] == table["rows"][-1]["difference"][0]
    starter, trained = (row["scores"]["ROUGE-1"] for row in table["rows"][-2:])
    assert table["rows"][-1]["from_starter"][0] == pytest.approx(trained - starter)
    main([*shlex.split(command_for(request, "cluster", workspace.folder))[1:], "--json"])
    assert json.loads(capsys.readouterr().out) == table


def test_retraining_redoes_nothing_for_old_labels(workspace, monkeypatch):
    calls = []

    def counted(name, function):
        return lambda *args: calls.append(name) or function(*args)

    for name in ("WordGraph", "project"):
        monkeypatch.setattr(examples, name, counted(name, getattr(examples, name)))
    analyzer = workspace.analyzer
    monkeypatch.setattr(analyzer, "sentence", counted("sentence", analyzer.sentence))
    monkeypatch.setitem(FEATURE_SETS, "rich", counted("features", FEATURE_SETS["rich"]))
    kept, request = Examples(workspace.analyzer), TrainingRequest(["ssvm", "perceptron", "crf"])
    monkeypatch.setattr(worker, "previews_of", lambda *_: [])
    monkeypatch.setattr(worker, "objection", lambda *_: "")
    for new in slice(0, 3), slice(3, 4):
        calls.clear()
        import_records(workspace, labelled("cluster")[new] + labelled("sentence")[new], "news")
        assert run_here(workspace, request, kept=kept).state == "done"
        kept.trim()
    assert sorted(calls) == ["WordGraph", "features", "project", "sentence"]


def test_a_click_finds_its_models_fitted_unless_the_labels_have_changed(workspace, monkeypatch):
    import_records(workspace, labelled("cluster")[:2] + labelled("sentence")[:2], "news")
    trainer, fitted = Trainer(Examples(workspace.analyzer)), []
    for step in warming(workspace, trainer):
        step()
    monkeypatch.setattr(
        "core.training.jobs.warming.train",
        lambda *args: fitted.append(args[0].name) or train(*args),
    )
    request = TrainingRequest(["ssvm", "crf"], ["news"], Recipe().with_usual_start())
    assert (run_here(workspace, request, trainer=trainer).state, fitted) == ("done", [])
    import_records(workspace, labelled("sentence")[2:3], "news")
    assert (run_here(workspace, request, trainer=trainer).state, fitted) == ("done", ["crf"])


def test_trimming_keeps_the_graphs_that_were_used_last(untagged_analyzer, monkeypatch):
    monkeypatch.setattr(examples, "_CLUSTERS_KEPT", 1)
    kept = Examples(untagged_analyzer)
    first, second = (one.item for one in labelled("cluster")[:2])
    graphs = [kept.graph(item) for item in (first, second, first)]
    kept.trim()
    assert kept.graph(first) is graphs[0]
    assert kept.graph(second) is not graphs[1]


def test_the_worker_waits_for_orders_on_another_handle_than_standard_input(workspace):
    script = """if True:
        import os
        from core.training.jobs import worker

        def run_job(workspace, job_id, trainer):
            print(job_id, os.path.samestat(os.fstat(0), os.stat(os.devnull)))

        worker.run_job = run_job
        worker.main()
    """
    order = json.dumps([str(workspace.folder), workspace.uuid, 7]) + "\n"
    printed = subprocess.check_output(
        [sys.executable, "-c", script], input=order, text=True, cwd=ROOT
    )
    assert printed.split() == ["7", "True"]

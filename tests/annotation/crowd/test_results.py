"""The verdicts on workers, and their list."""

import csv
import io
import zipfile

from openpyxl import load_workbook
from streamlit.testing.v1 import AppTest

from core.annotation import collections
from core.annotation.crowd.results import crowd_results, results_file
from core.annotation.export import Request as Export
from core.annotation.export import export
from core.cli import main
from tests.annotation.crowd.workers import ANN, BOB, UNTOUCHED, Seat, on_sqlite
from tests.support import ROOT


@on_sqlite
def test_removed_items_count_against_nobody(workspace, crowd):
    def verdicts():
        return [(one.decision, one.right, one.graded) for one in crowd_results(workspace, crowd)]

    def given(seat, role):
        return workspace.queue.items([step.item_key for step in seat.standing.given(role)])

    ann, bob = (Seat(workspace, crowd, id).qualify() for id in (ANN, BOB))
    faulty, unreached = given(ann, "check")[:2], given(bob, "ordinary")
    for stored in faulty:
        ann.send(stored.fingerprint, UNTOUCHED)
    bob.send(faulty[0].fingerprint, UNTOUCHED)
    assert ann.ending.code == "F1" and verdicts()[0] == ("reject", 2, 4)
    collections.remove_items(workspace, [*faulty, *unreached])
    assert bob.work().ending.code == "C1"
    assert verdicts() == [("review", 2, 2), ("approve", 3, 3)]
    collections.restore_items(workspace, faulty)
    assert verdicts()[0] == ("reject", 2, 4)


@on_sqlite
def test_putting_a_worker_back_on_review_overrules_their_failure(workspace, crowd, monkeypatch):
    bob = Seat(workspace, crowd, BOB).qualify().work(UNTOUCHED)
    monkeypatch.setenv("WORDPATH_WORKSPACE", str(workspace.folder))
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
    app.switch_page("pages/4_Review.py").run()
    app.multiselect(key="review-left-out").unselect(bob.worker.annotator).run()
    assert [one.decision for one in crowd_results(workspace, crowd)] == ["approve"]


@on_sqlite
def test_ids_stay_text_in_the_list_and_out_of_a_bundle(workspace, crowd, tmp_path, capsys):
    for id in (ANN, BOB):
        Seat(workspace, crowd, id).qualify().work()
    results = crowd_results(workspace, crowd)
    sheet = load_workbook(io.BytesIO(results_file(results, "xlsx"))).active
    assert [cell.value for cell in sheet["A"]] == ["worker_id", ANN, BOB]
    command, out = ["crowd", "main", "--workspace", str(workspace.folder)], tmp_path / "list.csv"
    assert main([*command, "--out", str(out)]) == 0
    assert main([*command, "--out", str(out), "--leave-out", BOB]) == 0
    rows = [*csv.DictReader(io.StringIO(out.read_text("utf-8-sig")))]
    assert [(row["worker_id"], row["Approve"]) for row in rows] == [(ANN, "x"), (f"'{BOB}", "")]
    assert main([*command, "--approved"]) == 0 and capsys.readouterr().out == f"{ANN}\n"
    assert main([*command, "--put-back", "nobody"]) == 2
    with zipfile.ZipFile(
        io.BytesIO(export(workspace, Export("bundle", "bundle")).content)
    ) as bundle:
        everything = b"".join(map(bundle.read, bundle.namelist()))
    assert b"annotator-01" in everything
    for private in (ANN, BOB, crowd.token, *(one.worker.annotator for one in results)):
        assert private.encode() not in everything

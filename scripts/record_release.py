"""Record what this version documents and stores, for tests/released/ to hold later versions to.

python -m scripts.record_release FOLDER
"""

from __future__ import annotations

import argparse
import contextlib
import io
import json
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from core.annotation.campaign_settings import CampaignSettings
from core.annotation.campaigns.organising import set_settings
from core.annotation.collections import remove_collection, remove_items, rename_collection
from core.annotation.export import Request, export
from core.annotation.gold.workspace_gold import adjudicate
from core.annotation.importing import import_records
from core.cli import main
from core.files import read_sample, read_text
from core.fusion import WordGraph
from core.records import Label, Record
from core.systems import LEARNERS, Model
from core.workspace import Workspace
from scripts.interface import documented
from scripts.scripted_campaigns import run_campaigns

_ROOT = Path(__file__).resolve().parents[1]
_AWKWARD = """
{"id": "007", "tokens": ["=Zoë", "😀", "saw", "the", "NA", "dog"], "keep": [[1, 0, 1, 0, 0, 1]]}
{"id": "7", "sentences": ["Le bac repart", "Le bac repart enfin"], "language": "fr", "group": "g"}
{"id": "dam", "documents": ["A dam burst. Roads are shut.", "The dam burst on Tuesday."], "references": ["A dam burst."]}
"""  # noqa: E501
# What no export holds, as the commands list it.
_LISTINGS = (
    "campaigns",
    "collections",
    "collections --removed",
    "crowd Crowd",
    "votes",
    "votes judgements Preference",
    "votes judgements Rating",
)


def _fill(workspace: Workspace) -> None:
    """Every kind of item and label, and a built-in campaign. All of it is model-made."""
    labelled = [one for one in read_sample() if one.labels]
    clusters = [one for one in labelled if one.item.kind == "cluster"][:4]
    sentences = [Record(replace(one.item, place=None), one.labels) for one in labelled[-4:]]
    awkward = [
        replace(one, labels=tuple(replace(label, origin="model") for label in one.labels))
        for one in read_text(_AWKWARD).records
    ]
    import_records(workspace, [*clusters, *sentences, *awkward], "news")
    keys = {one.item.id: one.key for one in workspace.items.all()}
    answer = Label(id="a", annotator="model A", origin="model", keep=(1, 1, 1, 0, 0, 1), seconds=2)
    for id, label in (
        ("007", answer),
        ("007", replace(answer, id="b", keep=(1, 0, 1, 1, 0, 1), flagged=True, comment="-1")),
        ("007", replace(answer, id="c", annotator="model B", shown={"guiding": [2]})),
        ("7", replace(answer, id="d", keep=(), outcome="none", dropped=(1,))),
        ("7", replace(answer, id="e", annotator="model B", keep=(), outcome="skip")),
    ):
        workspace.labels.add(keys[id], label)
    adjudicate(workspace, keys["007"], replace(answer, id="f"))
    workspace.labels.leave_out("model B")
    workspace.labels.set_rule("sentence", "majority")
    set_settings(workspace, "cluster", CampaignSettings("news", 2, instructions="Be brief."))
    workspace.access.make_link("model A", same_person=True)


def _label_by_habit(workspace: Workspace) -> None:
    """Labels that move every starter: the longest input, and a sentence without its articles."""
    items = (one.item for one in read_sample() if one.item.kind != "sentence")
    import_records(workspace, map(Record, items), "habits")
    for stored in workspace.items.all():
        label = Label(id=str(stored.key), annotator="script", origin="model")
        if stored.item.kind == "cluster":
            graph = WordGraph(workspace.analyzer.cluster(stored.item))
            path = graph.positions_of(max(graph.routes, key=len))
            workspace.labels.add(stored.key, replace(label, path=path))
        elif stored.item.kind == "sentence":
            words = stored.item.sentences[0].words
            keep = tuple(int(word.lower() not in ("a", "an", "the")) for word in words)
            workspace.labels.add(stored.key, replace(label, keep=keep))


def _remove_some(workspace: Workspace) -> list[object]:
    """Remove a collection and an item. Gives the lines that the exported history loses."""

    def history() -> list[bytes]:
        return export(workspace, Request("history", "jsonl")).content.splitlines()

    labelled = [one for one in read_sample() if one.labels and one.item.kind == "cluster"]
    import_records(workspace, labelled[-1:], "misnamed")
    rename_collection(workspace, "misnamed", "removed")
    before = history()
    remove_collection(workspace, "removed")
    remove_items(workspace, workspace.items.all("sentence", "pilot")[-1:])
    after = history()
    return [json.loads(line) for line in before if line not in after]


def _run(*arguments: object) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        if main([*map(str, arguments)]):
            raise SystemExit(f"wordpath {arguments[0]} failed.")
    return printed.getvalue()


def _write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, indent=1) + "\n", encoding="utf-8")


def _record_taught_models(models: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        with Workspace.open(scratch) as workspace:
            _label_by_habit(workspace)
        for learner in LEARNERS:
            file = models / f"{learner}-taught.json"
            _run("train", learner, f"--workspace={scratch}", f"--out={file}")
            if Model.load(file).is_starter:
                raise SystemExit(f"The labels taught {learner} nothing, so {file} has no layer.")


def record(folder: Path) -> None:
    models = folder / "models"
    models.mkdir(parents=True)
    _write_json(folder / "interface.json", documented(_ROOT))
    _record_taught_models(models)
    with tempfile.TemporaryDirectory() as scratch:
        place = f"--workspace={scratch}"
        with Workspace.open(scratch) as workspace:
            _fill(workspace)
            for learner in LEARNERS:
                _run("train", learner, place, "--start=nothing", f"--out={models / learner}.json")
            for name in ("ssvm", "crf-taught"):
                model = Model.load(models / f"{name}.json")
                workspace.models.add(model.system, model.to_json())
            facts = run_campaigns(workspace)
            facts["removed"] = _remove_some(workspace)
        listings = {
            one: [*map(json.loads, _run(*one.split(), "--json", place).splitlines())]
            for one in _LISTINGS
        }
        _write_json(folder / "workspace.json", facts | {"listings": listings})
        for name in ("items.jsonl", "gold.jsonl", "history.jsonl", "history.csv", "history.xlsx"):
            _run("export", place, f"--{Path(name).stem}", f"--out={folder / name}")
        _run("export", place, f"--out={folder / 'bundle.zip'}")
        _run("backup", place, Path(scratch, "copy.db"))
        shutil.move(Path(scratch, "copy.db"), folder / "wordpath.db")


if __name__ == "__main__":
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("folder", type=Path, help="such as tests/released/0.2")
    record(command.parse_args().folder)

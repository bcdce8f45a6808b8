import json
import sys
from pathlib import Path

import pandas as pd
import pytest

from core.cli import main

RECORDS = [
    {"id": "c", "sentences": ["Ferry strike ends", "Crews end the strike"], "references": ["Ends"]},
    {"id": "s", "tokens": ["Rain", "really", "fell"], "keep": [[1, 0, 1]]},
    {"id": "t", "documents": ["Dams burst today.", "Dams burst."], "references": ["Dams burst."]},
]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    def run(command, code=0):
        assert main(command.split()) == code
        return capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    Path("news.jsonl").write_text("\n".join(map(json.dumps, RECORDS)))
    run("import news.jsonl")
    return run


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        ("a.CSV", b"\xef\xbb\xbfitem,"),
        ("a.xlsx", b"PK"),
        ("a.zip", b"PK"),
        ("a.json", b'{"item"'),
        ("a.txt --format csv", b"\xef\xbb\xbfitem,"),
    ],
)
def test_the_suffix_gives_the_format_and_the_file_imports(run, arguments, start):
    name = arguments.split()[0]
    run(f"export --out {arguments}")
    assert Path(name).read_bytes().startswith(start)
    if name != "a.txt":
        assert "1 label" in run(f"import {name} --workspace other").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--format xlsx", "terminal"),
        ("--format bundle --out -", "terminal"),
        ("--gold --out a.zip", "takes no --gold"),
        ("--items --out a.conll", "Use: jsonl, csv, xlsx"),
        ("--gold --system lead", "system outputs"),
        ("--system nonesuch", "keep-all"),
        ("--system lead --only clusters", "filippova"),
        ("--out absent/a.csv", "folder that exists"),
        ("--out annotations/wordpath.db", "own database"),
    ],
)
def test_what_cannot_be_done_is_a_message(run, monkeypatch, arguments, cause):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    printed = run(f"export {arguments}", code=2)
    assert cause in printed.err
    assert not printed.out
    assert {path.name for path in Path().iterdir()} == {"annotations", "news.jsonl"}


def test_unlabelled_items_are_said_to_be_left_out(run):
    assert "1 unlabelled item" in run("export").err


def test_outputs_are_the_commands_answers_and_rouge_reads_them(run):
    run("export --system shortest keep-all --system lead --words 3 --out outputs.jsonl")
    outputs = {one["id"]: one for one in pd.read_json("outputs.jsonl", lines=True).iloc}
    assert [outputs[id]["system"] for id in "cst"] == ["shortest", "keep-all", "lead"]
    assert outputs["c"]["text"] == "Ferry strike ends"
    summaries = run("summarize news.jsonl --system lead --words 3").out.splitlines()
    assert outputs["t"]["text"] == summaries[-1]
    assert (outputs["s"]["references"], outputs["s"]["references_from"]) == (["Rain fell"], "gold")
    scores = [json.loads(line) for line in run("rouge outputs.jsonl --json").out.splitlines()]
    assert [one["id"] for one in scores] == ["c", "s", "t"]
    assert scores[1]["rouge-1"]["precision"] == pytest.approx(2 / 3)


def test_without_a_system_each_task_has_its_default(run, analyzer):
    run("export --outputs --out outputs.xlsx")
    table = pd.read_excel("outputs.xlsx")
    assert set(table["system"]) == {"reranker", "crf", "guided"}
    assert set(table["model"]) == {"starter"}
    assert table["text"].notna().all()


@pytest.mark.parametrize("name", ["outputs.jsonl", "outputs.csv"])
def test_outputs_never_import_as_a_persons_labels(run, name):
    run(f"export --system keep-all --out {name}")
    main(["import", name, "--workspace", "other"])
    run("import news.jsonl --workspace other")
    assert len(run("export --workspace other").out.splitlines()) == 1


def test_no_system_is_scored_on_what_a_model_learned_from(run, analyzer):
    def sources(systems):
        printed = run(f"export --system {systems}")
        rows = [json.loads(line) for line in printed.out.splitlines()]
        assert all(row["text"] for row in rows)
        assert all(
            bool(row["references"]) != (row["references_from"] == "withheld") for row in rows
        )
        return {(row["id"], row["references_from"]) for row in rows}

    def add(id, words, group):
        record = {"id": id, "tokens": words.split(), "keep": [[1, 0, 1]], "group": group}
        Path("more.jsonl").write_text(json.dumps(record))
        run("import more.jsonl")

    add("learned", "Snow really fell", "storm")
    run("train crf")
    add("related", "Snow then melted", "storm")
    add("copy", "Rain really fell", "other")
    add("unseen", "Crews finally left", "strike")
    withheld = {(id, "withheld") for id in ("s", "learned", "related", "copy")}
    assert sources("keep-all crf --only sentences") == withheld | {("unseen", "gold")}
    assert {source for _, source in sources("keep-all")} == {"gold"}
    assert sources("guided") == {("t", "item")}
    run("train guided")
    assert sources("guided") == {("t", "withheld")}
    assert "wordpath evaluate" in run("export --outputs").err

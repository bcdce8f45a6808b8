import argparse
import json
from pathlib import Path

import pytest

from core.cli.commands import export, import_
from core.errors import WordpathError

MASKS = '{"id": "007", "tokens": ["Zoë", "really", "won"], "keep": [[1, 0, 1], [1, 1, 1]]}\nbroken'


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("masks.jsonl").write_text(MASKS, encoding="utf-8")
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--workspace")
    parser = argparse.ArgumentParser()
    subparsers = parser.add_subparsers()
    import_.add_parser(subparsers, common)
    export.add_parser(subparsers, common)

    def run(command):
        args = parser.parse_args(command.split())
        args.run(args)
        return capsys.readouterr()

    return run


def test_labels_go_in_and_out_unchanged(run):
    imported = run("import masks.jsonl")
    assert imported.out == "Added 1 sentence and 2 labels.\n"
    assert imported.err.startswith("masks.jsonl: skipped line 2")
    exported = run("export").out
    first = json.loads(exported.splitlines()[0])
    assert (first["item"], first["text"], first["collection"]) == ("007", "Zoë won", "masks")
    assert run("export --out labels.jsonl").out == ""
    run("import labels.jsonl --workspace other")
    assert run("export --workspace other").out == exported
    assert len(run("export --gold").out.splitlines()) == 1


def test_kind_and_collection_can_be_chosen(run):
    Path("lines.txt").write_text("Rain fell\nRoads shut", encoding="utf-8")
    assert run("import lines.txt --as sentences --collection rain").out == "Added 2 sentences.\n"
    assert "no labels" in run("export --collection rain").err
    with pytest.raises(WordpathError, match="It has: rain"):
        run("export --collection lines")


@pytest.mark.parametrize("command", ["export --out a.jsonl", "import masks.jsonl absent.txt"])
def test_a_failed_command_creates_nothing(run, command):
    with pytest.raises(WordpathError):
        run(command)
    assert [path.name for path in Path().iterdir()] == ["masks.jsonl"]

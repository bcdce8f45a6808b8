import json

import pytest

from core.cli import _command_first, build_parser, main
from core.cli.commands.serve import flags

CLUSTERS = """\
Storm leaves 90,000 homes without power across Tarnwick County
Winter storm leaves thousands without power

Orla buys Tindle for $2bn
"""


@pytest.fixture
def wordpath(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "news.txt").write_text(CLUSTERS, encoding="utf-8")

    def run(line, code=0):
        assert main(line.split()) == code
        return capsys.readouterr()

    return run


def test_fuse_prints_a_line_a_cluster_and_creates_no_workspace(wordpath, tmp_path):
    first, second = map(json.loads, wordpath("fuse news.txt --json --top 3").out.splitlines())
    assert {"id", "text", "alternatives", "exact"} <= set(first)
    assert len(first["alternatives"]) == 2
    assert second["text"] == "Orla buys Tindle for $2bn"
    assert [path.name for path in tmp_path.iterdir()] == ["news.txt"]


def test_a_model_file_is_used_and_creates_no_workspace(wordpath, tmp_path):
    assert "model-made labels" in wordpath("train crf --sample --out crf.json").err
    lines = wordpath("compress news.txt --model crf.json --words 4 --json").out.splitlines()
    assert len(lines) == 3
    for result in map(json.loads, lines):
        assert len(result["tokens"]) == len(result["keep"])
        assert result["text"]
        too_long = len(result["text"].split()) > 4
        assert too_long == ("No sentence of 4 words" in result.get("note", ""))
    assert not (tmp_path / "annotations").exists()


def test_a_trained_model_becomes_the_active_one(wordpath):
    fuse = "fuse news.txt --system ssvm --preset paper --workspace w"
    assert "not trained with the paper's preset" in wordpath(fuse, code=2).err
    wordpath("--workspace w train ssvm --sample --preset paper")
    assert "power" in wordpath(fuse).out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("fuse missing.txt", "missing.txt"),
        ("fuse news.txt --system magic", "filippova"),
        ("fuse news.txt --model news.txt", "not a Wordpath model"),
        ("train filippova", "not a system that learns"),
        ("train ssvm", "no labelled clusters"),
        ("train ssvm news.txt", "nothing to learn from"),
        ("train ssvm --sample --features 9", "no feature set"),
    ],
)
def test_bad_input_exits_with_a_message(wordpath, line, message):
    printed = wordpath(line, code=2)
    assert message in printed.err
    assert printed.out == ""


@pytest.mark.parametrize("line", ["", "--port 9000", "serve --no-browser", "--workspace w"])
def test_serve_is_the_default_and_stays_on_loopback(line):
    parser, commands = build_parser()
    given = flags(parser.parse_args(_command_first(line.split(), commands)))
    assert {"--server.address=127.0.0.1", "--browser.gatherUsageStats=false"} <= set(given)

"""The manual's examples run, and whatever it names exists."""

import contextlib
import io
import re
import shlex
import shutil
import sys
import tomllib
from dataclasses import replace

import pytest

import core
from core.annotation.importing import import_records
from core.cli import build_parser, main
from core.files import read_bytes, read_sample
from core.workspace import Workspace
from tests.support import ROOT

PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")))
}
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"(?:wordpath|python3 run\.py) (?!test\b|#)")
RUNNABLE = ("sh", "python", "json", "csv")
WITH_EXAMPLES = [
    name for name, text in PAGES.items() if any(one[0] in RUNNABLE for one in BLOCK.findall(text))
]


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A checkout's sample, and a workspace with a labelled collection called "news"."""
    shutil.copytree(ROOT / "annotations/sample", tmp_path / "project/annotations/sample")
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.setitem(sys.modules, "wordpath.core", core)
    clusters = [one for one in read_sample() if one.item.kind == "cluster" and one.labels]
    with Workspace.open() as workspace:
        import_records(workspace, [replace(one, collection="news") for one in clusters[:6]])


def run_line(line, monkeypatch):
    piped = b""
    for part in line.split(" | "):
        arguments = shlex.split(COMMAND.sub("", part), comments=True)
        if arguments[0] == "serve":
            # It would not return, and the browser tests start it.
            build_parser()[0].parse_args(arguments)
            continue
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(piped)))
        with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO())) as out:
            assert main(arguments) == 0, line
        piped = out.buffer.getvalue()


@pytest.mark.parametrize("page", WITH_EXAMPLES)
def test_the_examples_run_in_their_order(page, project, analyzer, monkeypatch):
    for language, code in BLOCK.findall(PAGES[page]):
        if language == "python":
            exec(code, {})
        elif language in ("json", "csv"):
            assert not read_bytes(code.encode(), f"example.{language}").skipped
        elif language == "sh":
            for line in map(" ".join, map(str.split, code.splitlines())):
                if COMMAND.match(line):
                    run_line(line, monkeypatch)


@pytest.mark.parametrize("page", PAGES)
def test_commands_and_flags_exist(page):
    commands = build_parser()[1]
    for name, rest in re.findall(r"(?:^|`)wordpath ([a-z]+)([^`\n|]*)", PAGES[page], re.MULTILINE):
        flags = set(re.findall(r"--[a-z-]+", commands[name].format_help()))
        assert set(re.findall(r"--[a-z-]+", rest)) <= flags, name


@pytest.mark.parametrize("page", PAGES)
def test_links_and_paths_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = ((ROOT / page).parent / file) if file else ROOT / page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]
            assert anchor in slugs, f"{file}#{anchor}"
    for path in re.findall(r"`((?:core|ui|tests|scripts|benchmarks)/[\w/.]*)`", PAGES[page]):
        assert (ROOT / path).exists(), path


def test_the_architecture_lists_the_layers_in_their_order():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    first_cells = re.findall(r"^\| ([^|]*)", PAGES["docs/architecture.md"], re.MULTILINE)
    listed = re.findall(r"`core/(\w+)", " ".join(first_cells))
    assert listed == re.findall(r"\b[a-z][a-z_]+", " ".join(layers))

"""Finding a trained spaCy pipeline for a language, and fetching the English one."""

from __future__ import annotations

import importlib.metadata
import importlib.util
import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from ..errors import WordpathError
from .lang import base_language
from .lang.en.parser import PIPELINE, PIPELINE_VERSION

PIPELINE_VARIABLE = "WORDPATH_SPACY_MODEL"
_FETCH_SECONDS = 180


@dataclass(frozen=True)
class Pipeline:
    folder: Path
    language: str
    version: str
    """Its name and version, which key the cache of its analyses."""


def find_pipeline(language: str, *, fetch: bool = True) -> Pipeline | None:
    """The pipeline that the user names, else an installed one, else the one in the cache.

    English is fetched the first time that it is missing. A failed fetch is not repeated until
    `fetch_english` is called, so that work offline never waits for the network.
    """
    language = base_language(language)
    if _switched_off():
        return None
    for pipeline in (*_named(), *_installed(), _in_folder(cache_folder() / PIPELINE)):
        if pipeline is not None and pipeline.language == language:
            return pipeline
    if fetch and language == "en" and not os.path.exists(_failure_note()):  # noqa: PTH110
        try:
            return fetch_english()
        except WordpathError as error:
            print(error, file=sys.stderr)
    return None


def untagged_notice(language: str) -> str | None:
    """What is weaker without a pipeline for the language and how to get one, if it has none."""
    if find_pipeline(language) is not None:
        return None
    if _switched_off():
        remedy = f"Unset {PIPELINE_VARIABLE}, which is set to 'none'."
    elif base_language(language) == "en":
        remedy = (
            "Run `wordpath setup` (or `python3 run.py setup`) while online, or set "
            f"{PIPELINE_VARIABLE} to the folder of a spaCy pipeline."
        )
    else:
        remedy = (
            "Install one of spaCy's pipelines for it (see spacy.io/models), or set "
            f"{PIPELINE_VARIABLE} to its folder."
        )
    return (
        f"There is no spaCy pipeline for the language '{language}', so its text is untagged: "
        "words merge by spelling alone, a fusion may lack a verb, and a compression may break "
        f"the grammar. {remedy}"
    )


def fetch_english() -> Pipeline:
    """Download the English pipeline into the user's cache, unless it is there."""
    target = cache_folder() / PIPELINE
    if (present := _in_folder(target)) is not None:
        return present
    print(f"Fetching spaCy's {PIPELINE} into {target.parent} (once, 13 MB).", file=sys.stderr)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        _failure_note().touch()
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            folder = Path(scratch) / "download"
            subprocess.run(
                _fetch_command(folder), check=True, capture_output=True, timeout=_FETCH_SECONDS
            )
            # Moved into place whole, so that no process ever loads half a pipeline.
            next(folder.rglob("config.cfg")).parent.rename(target)
    except (OSError, subprocess.SubprocessError, StopIteration) as error:
        if _in_folder(target) is None:
            raise WordpathError(f"Could not fetch {PIPELINE}: {_cause(error)}") from error
    _failure_note().unlink(missing_ok=True)
    return fetch_english()


def _fetch_command(folder: Path) -> list[str]:
    if micromamba := shutil.which("micromamba"):
        package = f"spacy-model-{PIPELINE}={PIPELINE_VERSION}"
        options = ["--yes", "--no-deps", "--override-channels", "--channel", "conda-forge"]
        return [micromamba, "create", *options, "--prefix", str(folder), package]
    download = [sys.executable, "-m", "spacy", "download", f"{PIPELINE}-{PIPELINE_VERSION}"]
    return [*download, "--direct", "--no-deps", "--target", str(folder)]


def _cause(error: Exception) -> str:
    output = getattr(error, "stderr", None) or b""
    lines = output.decode(errors="replace").strip().splitlines()
    return lines[-1] if lines else str(error) or "the download holds no pipeline"


def _switched_off() -> bool:
    return os.environ.get(PIPELINE_VARIABLE, "").strip().lower() == "none"


def cache_folder() -> Path:
    return Path(os.environ.get("WORDPATH_CACHE") or platformdirs.user_cache_dir("wordpath"))


def _failure_note() -> Path:
    return cache_folder() / f"{PIPELINE}.not-fetched"


def _named() -> list[Pipeline]:
    found = []
    for name in filter(None, os.environ.get(PIPELINE_VARIABLE, "").split(os.pathsep)):
        pipeline = _in_folder(Path(name).expanduser()) or _in_package(name)
        if pipeline is None:
            raise WordpathError(
                f"{PIPELINE_VARIABLE} names '{name}', which is neither an installed spaCy pipeline "
                "nor a folder that holds one (with a config.cfg). Correct it or unset it."
            )
        found.append(pipeline)
    return found


def _installed() -> list[Pipeline | None]:
    names = {entry.name for entry in importlib.metadata.entry_points(group="spacy_models")}
    # The small English pipeline comes first: the starter models were trained on its tags.
    return [_in_package(name) for name in sorted(names, key=lambda name: (name != PIPELINE, name))]


def _in_package(name: str) -> Pipeline | None:
    spec = importlib.util.find_spec(name) if name.isidentifier() else None
    return _in_folder(Path(spec.origin).parent) if spec and spec.origin else None


def _in_folder(folder: Path) -> Pipeline | None:
    # Unlike `Path`'s, the tests of `os.path` do not raise on a folder that the user may not read.
    if not os.path.isdir(folder):  # noqa: PTH112
        return None
    for pattern in ("config.cfg", "*/config.cfg", "*/*/config.cfg"):
        for config in sorted(folder.glob(pattern)):
            try:
                meta = json.loads(config.with_name("meta.json").read_text(encoding="utf-8"))
                version = f"{meta['lang']}_{meta['name']}-{meta['version']}"
            except (OSError, ValueError, KeyError):
                continue
            return Pipeline(config.parent, meta["lang"], version)
    return None

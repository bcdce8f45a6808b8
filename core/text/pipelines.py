"""Finding a trained spaCy pipeline for a language, and fetching those of the languages' folders."""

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
from .lang import LANGUAGES, base_language, language_of

PIPELINE_VARIABLE = "WORDPATH_SPACY_MODEL"
_VERSION = "3.8.0"
_FETCH_SECONDS = 600


@dataclass(frozen=True)
class Pipeline:
    folder: Path
    language: str
    version: str
    """Its name and version, which key the cache of its analyses."""


def find_pipeline(language: str, *, fetch: bool = True) -> Pipeline | None:
    """The pipeline that the user names, else an installed one, else the one in the cache.

    English is fetched the first time that it is missing. A failed fetch is not repeated until
    `fetch_pipeline` is called, so that work offline never waits for the network.
    """
    language = base_language(language)
    if _switched_off():
        return None
    for pipeline in (*_named(), *_installed(), _in_cache(language)):
        if pipeline is not None and pipeline.language == language:
            return pipeline
    if fetch and language == "en" and not os.path.exists(_failure_note(language)):  # noqa: PTH110
        try:
            return fetch_pipeline(language)
        except WordpathError as error:
            print(error, file=sys.stderr)
    return None


def untagged_notice(language: str) -> str | None:
    """What is weaker without a pipeline for the language and how to get one, if it has none."""
    if find_pipeline(language) is not None:
        return None
    if _switched_off():
        remedy = f"Unset {PIPELINE_VARIABLE}, which is set to 'none'."
    elif can_fetch(language):
        code = base_language(language)
        command = "setup" if code == "en" else f"setup --language {code}"
        remedy = (
            f"Run `wordpath {command}` (or `python3 run.py {command}`) while online, or set "
            f"{PIPELINE_VARIABLE} to the folder of a spaCy pipeline."
        )
    else:
        remedy = (
            "Install one of spaCy's pipelines for it (see spacy.io/models), or set "
            f"{PIPELINE_VARIABLE} to its folder."
        )
    return (
        f"There is no spaCy pipeline for the language '{language}', so its text is untagged: "
        "the guards cannot check a change, so sentences stay whole. In the baselines, words merge "
        f"by spelling alone. {remedy}"
    )


def can_fetch(language: str) -> bool:
    """Whether a pipeline is known for the language, and would be used."""
    return bool(language_of(language).pipeline) and not _switched_off()


def is_fetched(language: str) -> bool:
    """Far quicker than `find_pipeline`."""
    name = language_of(language).pipeline
    return bool(name) and os.path.isdir(cache_folder() / name)  # noqa: PTH112


def fetch_pipeline(language: str) -> Pipeline:
    """Download a language's pipeline into the user's cache, unless it is there."""
    if not (name := language_of(language).pipeline):
        raise WordpathError(
            f"Wordpath fetches pipelines for {', '.join(LANGUAGES)}, and not for '{language}'. "
            f"Install one of spaCy's (see spacy.io/models), or set {PIPELINE_VARIABLE} to its "
            "folder."
        )
    target = cache_folder() / name
    if (present := _in_folder(target)) is not None:
        return present
    print(f"Fetching spaCy's {name} into {target.parent} (once).", file=sys.stderr)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        _failure_note(language).touch()
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            folder = Path(scratch) / "download"
            subprocess.run(
                _fetch_command(name, folder),
                check=True,
                capture_output=True,
                timeout=_FETCH_SECONDS,
            )
            # Moved into place whole, so that no process ever loads half a pipeline.
            next(folder.rglob("config.cfg")).parent.rename(target)
    except (OSError, subprocess.SubprocessError, StopIteration) as error:
        if _in_folder(target) is None:
            raise WordpathError(f"Could not fetch {name}: {_cause(error)}") from error
    _failure_note(language).unlink(missing_ok=True)
    return fetch_pipeline(language)


def _fetch_command(name: str, folder: Path) -> list[str]:
    if micromamba := shutil.which("micromamba"):
        package = f"spacy-model-{name}={_VERSION}"
        options = ["--yes", "--no-deps", "--override-channels", "--channel", "conda-forge"]
        return [micromamba, "create", *options, "--prefix", str(folder), package]
    download = [sys.executable, "-m", "spacy", "download", f"{name}-{_VERSION}"]
    return [*download, "--direct", "--no-deps", "--target", str(folder)]


def _cause(error: Exception) -> str:
    output = getattr(error, "stderr", None) or b""
    lines = output.decode(errors="replace").strip().splitlines()
    return lines[-1] if lines else str(error) or "the download holds no pipeline"


def _switched_off() -> bool:
    return os.environ.get(PIPELINE_VARIABLE, "").strip().lower() == "none"


def cache_folder() -> Path:
    return Path(os.environ.get("WORDPATH_CACHE") or platformdirs.user_cache_dir("wordpath"))


def _failure_note(language: str) -> Path:
    return cache_folder() / f"{language_of(language).pipeline}.not-fetched"


def _in_cache(language: str) -> Pipeline | None:
    name = language_of(language).pipeline
    return _in_folder(cache_folder() / name) if name else None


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
    # Ours come first: the starter models and the word lists were made for their tags.
    ours = {language.pipeline for language in LANGUAGES.values()}
    return [_in_package(name) for name in sorted(names, key=lambda name: (name not in ours, name))]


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

"""The `wordpath` command. Each module of `commands` adds its own."""

from __future__ import annotations

import argparse
import gc
import io
import os
import subprocess
import sys
from collections.abc import Container, Sequence
from importlib import import_module
from typing import NoReturn

from ..errors import WordpathError
from ..garbage import rare_collections
from ..worker_process import start_worker

# By command. Only the one that is asked for is imported, so that the app does not wait for NumPy.
_MODULES = {
    "serve": "serve",
    **dict.fromkeys(("fuse", "compress", "summarize"), "answer"),
    **{name: name for name in ("train", "evaluate", "experiment", "rouge")},
    "import": "import_",
    **{name: name for name in ("collections", "export", "campaigns", "votes", "crowd")},
    **{name: name for name in ("agreement", "backup", "setup")},
}


def main(
    arguments: Sequence[str] | None = None, tagger: subprocess.Popen[bytes] | None = None
) -> int:
    """Run a command. Bad input gives a message and exit code 2."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    given = _command_first(sys.argv[1:] if arguments is None else arguments, _MODULES)
    options = build_parser(given[0])[0].parse_args(given, argparse.Namespace(tagger=tagger))
    try:
        with rare_collections():
            options.run(options)
        sys.stdout.flush()
    except WordpathError as error:
        print(f"wordpath: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough.
        _drop_unwritten_output()
    except OSError as error:
        from ..files.writers.atomic import NO_ROOM

        if error.errno not in NO_ROOM:
            raise
        _drop_unwritten_output()
        advice = "The output is not complete. Make room, and run this again."
        print(f"wordpath: {error.strerror}. {advice}", file=sys.stderr)
        return 2
    return 0


def _drop_unwritten_output() -> None:
    """Else Python tries it again at exit, and prints that failure."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def run_and_exit() -> NoReturn:
    """The program. Freezing spares the collector a last walk through all that a command made."""
    # Before NumPy loads, and for the server too: our matrices are too small for more threads.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    tagger = _start_tagger(_command_first(sys.argv[1:], _MODULES)[0])
    try:
        with rare_collections():
            code = main(tagger=tagger)
            gc.freeze()
    finally:
        if tagger:
            tagger.kill()
            tagger.wait()
    sys.exit(code)


def _start_tagger(command: str) -> subprocess.Popen[bytes] | None:
    """Before the command's own imports, which take about as long as spaCy's."""
    if command not in ("train", "evaluate") or (os.cpu_count() or 1) == 1:
        return None
    module = f"{__package__.removesuffix('.cli')}.text.tagging_worker"
    return start_worker(module, subprocess.PIPE, subprocess.DEVNULL)


def build_parser(
    command: str = "",
) -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    """The parser, and that of each command by name. Given a command, it leaves out the others."""
    parser = argparse.ArgumentParser(
        prog="wordpath",
        description="Fuse, compress and summarise text, and teach the systems that do it. "
        "Without a command it opens the app.",
    )
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument(
        "--workspace", metavar="DIR", help="default: WORDPATH_WORKSPACE, else ./annotations"
    )
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in [_MODULES[command]] if command in _MODULES else dict.fromkeys(_MODULES.values()):
        import_module(f".commands.{name}", __package__).add_parser(subparsers, common)
    return parser, subparsers.choices


def _command_first(arguments: Sequence[str], commands: Container[str]) -> list[str]:
    """`--workspace` may stand before the command, and `serve` may be left out."""
    first = arguments[0] if arguments else ""
    skip = 2 if first == "--workspace" else int(first.startswith("--workspace="))
    if len(arguments) > skip and arguments[skip] in commands:
        return [*arguments[skip:], *arguments[:skip]]
    if not arguments or (first.startswith("-") and first not in ("-h", "--help")):
        return ["serve", *arguments]
    return list(arguments)

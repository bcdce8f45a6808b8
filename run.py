#!/usr/bin/env python3
"""Run Wordpath from a checkout, with nothing installed but Python.

python3 run.py              open the app
python3 run.py test [...]   run the tests; further arguments go to pytest
python3 run.py COMMAND ...  any `wordpath` command; see `python3 run.py --help`
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def install(requirements: str) -> None:
    """Make the virtual environment and install a list, unless it has not changed since."""
    stamp = ENVIRONMENT / f"{requirements}.installed"
    lists = (ROOT / "requirements.txt").read_bytes() + (ROOT / requirements).read_bytes()
    digest = hashlib.sha256(lists).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="ascii") == digest:
        return
    print(f"Installing {requirements} into {ENVIRONMENT}. This happens once.", file=sys.stderr)
    try:
        if not PYTHON.exists() or not any(ENVIRONMENT.glob("*.installed")):
            venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt", with_pip=True)
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        # Standard input and output belong to the command that follows.
        subprocess.run(
            [*pip, "-r", str(ROOT / requirements)],
            check=True,
            stdin=subprocess.DEVNULL,
            stdout=sys.stderr,
        )
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"The installation failed: {error}\nCheck the network and the messages above, then "
            "run this again. On Debian and Ubuntu, Python needs the package python3-venv."
        )
    stamp.write_text(digest, encoding="ascii")


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Wordpath needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        os.chdir(ROOT)
        # The tests fill the cores themselves, and sums come out as in the training process.
        os.environ["OMP_NUM_THREADS"] = "1"
        # Each worker takes a run of neighbours, which share fixtures, and then helps the slowest.
        workers = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
        command = ["pytest", *workers, *arguments[1:]]
    else:
        install("requirements.txt")
        command = ["core", *arguments]
    search_path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    environment = {**os.environ, "PYTHONPATH": search_path}
    command = [str(PYTHON), "-P", "-m", *command]
    if os.name == "posix":
        os.execve(PYTHON, command, environment)
    sys.exit(subprocess.run(command, env=environment).returncode)


if __name__ == "__main__":
    main(sys.argv[1:])

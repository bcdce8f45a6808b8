"""The wheel, unpacked outside the checkout, where the package is `wordpath.core`."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from tests.support import ROOT


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "site")
    return folder / "site"


def python(installed, folder, code, *arguments):
    environment = os.environ | {"PYTHONPATH": str(installed)}
    command = [sys.executable, "-c", code, *arguments]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_everything_lies_under_one_name(installed):
    assert {path.name.partition("-")[0] for path in installed.iterdir()} == {"wordpath"}
    for name in ("app.py", ".streamlit/config.toml", "ui/editor/shell.js", "pages/5_Train.py"):
        assert (installed / "wordpath" / name).is_file()


def test_the_commands_run(installed, tmp_path):
    main = "import sys; from wordpath.core.cli import main; sys.exit(main())"
    (tmp_path / "news.txt").write_text("Orla buys Tindle for $2bn\n", encoding="utf-8")
    python(installed, tmp_path, main, "import", "news.txt")
    python(installed, tmp_path, main, "train", "ssvm", "--sample")
    line = python(installed, tmp_path, main, "fuse", "news.txt", "--system", "ssvm", "--json")
    assert json.loads(line)["text"] == "Orla buys Tindle for $2bn"


def test_the_functions_load_no_streamlit(installed, tmp_path):
    code = (
        "import sys; from wordpath.core import fuse;"
        "print(fuse(['Rain fell']).text, 'streamlit' in sys.modules, 'core' in sys.modules)"
    )
    assert python(installed, tmp_path, code).strip() == "Rain fell False False"

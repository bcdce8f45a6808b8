import pytest

from core.workspace import Workspace
from tests.annotation.export.busy import fill


@pytest.fixture
def busy(tmp_path):
    with Workspace.open(tmp_path / "busy") as opened:
        fill(opened)
        yield opened


@pytest.fixture
def empty(tmp_path):
    with Workspace.open(tmp_path / "empty") as opened:
        yield opened

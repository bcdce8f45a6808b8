import pytest

from core.workspace import Workspace


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """The one that the pages open."""
    monkeypatch.setenv("WORDPATH_WORKSPACE", str(tmp_path))
    with Workspace.open() as opened:
        yield opened

import pytest

from core.workspace import Workspace
from tests.support import skip_or_fail_in_ci
from tests.workspace.postgres import Postgres, find_programs


@pytest.fixture(scope="session")
def postgres():
    """Each of xdist's workers has its own."""
    programs = find_programs()
    if programs is None:
        skip_or_fail_in_ci("needs PostgreSQL's initdb on PATH: on Debian, install `postgresql`")
    server = Postgres(programs)
    try:
        server.start()
        yield server
    finally:
        server.remove()


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, monkeypatch):
    """A test of one of them overrides this with `parametrize(..., indirect=True)`."""
    if request.param == "postgresql":
        url = request.getfixturevalue("postgres").new_database()
        monkeypatch.setenv("WORDPATH_DATABASE_URL", url)
    return request.param


@pytest.fixture
def workspace(database, tmp_path):
    with Workspace.open(tmp_path / "workspace") as opened:
        yield opened

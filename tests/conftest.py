import pytest
from hypothesis import settings

from core.files import read_sample
from core.records import Analyzer
from core.systems import LEARNERS
from core.text.pipelines import find_pipeline
from core.training import Examples, instances_in, train
from core.workspace import Workspace
from tests.support import skip_or_fail_in_ci
from tests.workspace.postgres import Postgres, find_programs

settings.register_profile("quick", max_examples=60, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _no_notes_on_links_in_the_users_home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(autouse=True)
def _no_workspace_from_the_environment(monkeypatch):
    for name in ("WORDPATH_WORKSPACE", "WORDPATH_DATABASE_URL", "WORDPATH_PASSWORD"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def analyzer():
    """An analyzer that tags and parses English."""
    if find_pipeline("en") is None:
        skip_or_fail_in_ci("needs the English spaCy pipeline: run `python3 run.py setup`")
    return Analyzer()


@pytest.fixture(scope="session")
def untagged_analyzer():
    return Analyzer(tagged=False)


@pytest.fixture(scope="session")
def sample_models(analyzer):
    """Every learner's model, trained on the sample."""
    examples = Examples(analyzer)
    return {
        name: train(learner, instances_in(read_sample(), learner.learns_from), examples)
        for name, learner in LEARNERS.items()
    }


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

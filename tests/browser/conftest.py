"""The real app in a real browser: a server on a scratch workspace, and a page that watches it."""

import os
import shutil
import socket
import subprocess
import sys
import time
from urllib.parse import urlsplit

import pytest

from core.workspace import Workspace
from tests.browser.editors import Desk
from tests.support import ROOT, skip_or_fail_in_ci

# Generous, since it only runs out when a test fails, and the machine may be busy.
PATIENCE_SECONDS = 90
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


class Server:
    """`streamlit run app.py` on a loopback port that stays the same across restarts."""

    def __init__(self, folder):
        self.workspace_folder = folder / "workspace"
        self.log = folder / "server.log"
        self.environment = {}
        self.by_command = False
        """Whether it is started by `wordpath serve` instead."""
        self._process = None
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]

    def url(self, path=""):
        return f"http://127.0.0.1:{self.port}/{path}"

    def start(self):
        private = ("WORDPATH_DATABASE_URL", "WORDPATH_PASSWORD")
        environment = {name: value for name, value in os.environ.items() if name not in private}
        environment |= {"WORDPATH_WORKSPACE": str(self.workspace_folder), "OMP_NUM_THREADS": "1"}
        command = [
            "streamlit",
            "run",
            "app.py",
            f"--server.port={self.port}",
            "--server.headless=true",
        ]
        if self.by_command:
            command = ["core", "serve", f"--port={self.port}", "--no-browser"]
        with self.log.open("ab") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-m", *command],
                cwd=ROOT,
                env=environment | self.environment,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self._listens():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                pytest.fail(f"The server did not start:\n{self.output()}")
            time.sleep(0.05)

    def kill(self):
        """Without warning, as a crash would."""
        self._process.kill()
        self._process.wait()

    def restart(self):
        self.kill()
        self.start()

    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def chromium():
    on_path = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("WORDPATH_CHROMIUM") or next(filter(None, on_path), None)


@pytest.fixture(scope="session")
def browser():
    try:
        from playwright import sync_api
    except ImportError:
        skip_or_fail_in_ci("needs Playwright: run `pip install playwright`")
    sync_api.expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_api.sync_playwright() as playwright:
        try:
            launched = playwright.chromium.launch(executable_path=chromium(), args=QUIET)
        except sync_api.Error as error:
            skip_or_fail_in_ci(
                "needs Chromium: put it on PATH, name it in WORDPATH_CHROMIUM, or run "
                f"`playwright install chromium` ({error.message.splitlines()[0]})"
            )
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def expect(browser):
    """Playwright's `expect`, as a fixture so that test files load without Playwright."""
    from playwright.sync_api import expect

    return expect


def _serve(folder):
    server = Server(folder)
    server.start()
    yield server
    server.kill()
    print(server.output())


@pytest.fixture
def server(browser, tmp_path):
    """A server of the test's own, on an empty workspace."""
    yield from _serve(tmp_path)


@pytest.fixture(scope="module")
def shared_server(browser, tmp_path_factory):
    """One server for a file's tests, which keep apart by collection or annotator."""
    yield from _serve(tmp_path_factory.mktemp("server"))


@pytest.fixture
def context(browser):
    """A fresh browser profile. A page error or a request to an outside host fails the test."""
    faults = []

    def watch(address):
        parts = urlsplit(address)
        if parts.scheme not in ("data", "blob", "about") and parts.hostname != "127.0.0.1":
            faults.append(f"outside request: {address}")

    def watch_console(message):
        # Streamlit catches what a component throws, and logs it.
        if message.type == "error" and "BidiComponent" in message.text:
            faults.append(f"component error: {message.text}")

    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    context.on("request", lambda request: watch(request.url))
    context.on("page", lambda page: page.on("websocket", lambda opened: watch(opened.url)))
    context.on("weberror", lambda error: faults.append(f"page error: {error.error}"))
    context.on("console", watch_console)
    yield context
    for page in context.pages:
        faults.extend(page.get_by_test_id("stException").all_inner_texts())
    context.close()
    assert not faults


@pytest.fixture
def page(context):
    return context.new_page()


@pytest.fixture
def desk(shared_server, page, expect, request):
    """An annotator on the file's server, whose collection is named after the test."""
    with Workspace.open(shared_server.workspace_folder) as workspace:
        yield Desk(page, expect, shared_server, workspace, request.node.name[:80])

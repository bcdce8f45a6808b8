"""The real app in a real browser: a server on a scratch workspace, and a page that watches it."""

import os
import shutil
from urllib.parse import urlsplit

import pytest

from core.workspace import Workspace
from tests.browser.editors import Desk
from tests.browser.server import Server
from tests.support import PATIENCE_SECONDS, skip_or_fail_in_ci

_UNWANTED_FEATURES = [
    # Each window would spend a second on drawing an address bar that nobody sees.
    "InitialWebUI,PreloadTopChromeWebUI,WebUIReloadButton,SpareRendererForSitePerProcess",
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup",
    # From Playwright's own list, which this one replaces.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding",
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,Translate",
    "OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch",
]
QUIET = [
    f"--disable-features={','.join(_UNWANTED_FEATURES)}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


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
def _files_server(browser, tmp_path_factory):
    yield from _serve(tmp_path_factory.mktemp("server"))


@pytest.fixture
def shared_server(_files_server):
    """One server for a file's tests, which keep apart by collection or annotator."""
    # A test that fails while the server is down must not fail those that follow.
    if not _files_server.process.is_alive():
        _files_server.start()
    return _files_server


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

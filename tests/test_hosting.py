import os
import re
import socket

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from core.hosting import came_directly
from tests.browser.server import Server
from tests.support import ROOT


def browser_at(host, **more):
    return {"Host": host, "Origin": f"http://{host}", "Sec-Websocket-Version": "13"} | more


@pytest.mark.parametrize("host", ["localhost:8501", "127.0.0.1:9000", "[::1]:8501", "LOCALHOST"])
def test_a_browser_at_a_loopback_name_came_directly(host):
    assert came_directly(browser_at(host), None, f"http://{host}/Data")


@pytest.mark.parametrize(
    "headers",
    [
        browser_at("labels.example.org"),
        browser_at("localhost.example.org"),
        browser_at("192.0.2.1:8501"),
        browser_at("[::1"),
        {"Origin": "http://localhost"},
        browser_at("127.0.0.1:8501", Origin="https://labels.example.org"),
        browser_at("127.0.0.1:8501", Origin="http://127.0.0.1:8080"),
        browser_at("127.0.0.1:8501", Origin="null"),
        *(
            browser_at("localhost", **{name: "127.0.0.1"})
            for name in ("Forwarded", "Via", "X-Forwarded-For", "x-forwarded-host", "X-Real-IP")
        ),
    ],
)
def test_any_other_name_or_a_sign_of_a_proxy_did_not(headers):
    assert not came_directly(headers, None, None)


def test_nor_did_another_machine_or_a_proxy_that_rewrites_every_header():
    assert not came_directly(browser_at("localhost"), "192.0.2.1", None)
    assert not came_directly(browser_at("localhost"), None, "https://labels.example.org/")


def test_the_manuals_proxy_is_recognised_whatever_name_its_visitor_gives():
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    added = dict.fromkeys(re.findall(r"proxy_set_header (\S+)", manual), "localhost")
    assert not came_directly(added, None, None)


# Runs first in the server, so that a look-up is recorded and never made.
MOCKED_LOOK_UPS = """
import os
from streamlit import net_util

def record():
    with open(os.environ["LOOK_UPS"], "a") as file:
        file.write("looked up ")

net_util.get_external_ip = net_util.get_internal_ip = record
open(os.environ["LOOK_UPS"], "a").close()
"""


@pytest.mark.skipif(os.name != "posix", reason="killing `serve` would leave its child elsewhere")
def test_another_origin_is_refused_without_looking_up_our_address(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(MOCKED_LOOK_UPS, encoding="utf-8")
    server, record = Server(tmp_path), tmp_path / "look-ups"
    server.environment = {"PYTHONPATH": str(tmp_path), "LOOK_UPS": str(record)}
    server.start(by="wordpath")
    try:
        assert record.exists()
        with (
            socket.create_connection(("127.0.0.1", server.port)) as ours,
            pytest.raises(InvalidStatus, match="403"),
        ):
            connect("ws://127.0.0.1/_stcore/stream", sock=ours, origin="https://example.org")
    finally:
        server.kill()
    assert record.read_text() == ""

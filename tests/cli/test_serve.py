import re
import tomllib

import pytest

from core.cli import build_parser
from core.cli.commands.serve import flags
from core.files.limits import FILE_BYTES
from tests.support import ROOT


@pytest.mark.parametrize(
    ("host", "shown"), [("0.0.0.0", "127.0.0.1"), ("::", "127.0.0.1"), ("lab.test", "lab.test")]
)
def test_streamlit_is_told_its_address_so_that_it_looks_up_no_public_one(host, shown):
    parser, _ = build_parser()
    assert f"--browser.serverAddress={shown}" in flags(parser.parse_args(["serve", "--host", host]))


def test_every_file_within_our_limit_gets_past_the_browser_streamlit_and_the_proxy():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    megabytes = config["server"]["maxUploadSize"]
    # The browser counts in millions. The server counts in 2**20, with the request's envelope.
    assert (megabytes - 1) * 10**6 < FILE_BYTES <= megabytes * 10**6
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    assert re.findall(r"client_max_body_size (\d+)m", manual) == [str(megabytes)]
    assert f'content: "{FILE_BYTES >> 20}"' in (ROOT / "ui" / "page.css").read_text(
        encoding="utf-8"
    )

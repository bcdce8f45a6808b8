import pytest

from core.cli import build_parser
from core.cli.serve import flags


@pytest.mark.parametrize(
    ("host", "shown"), [("0.0.0.0", "127.0.0.1"), ("::", "127.0.0.1"), ("lab.test", "lab.test")]
)
def test_streamlit_is_told_its_address_so_that_it_looks_up_no_public_one(host, shown):
    parser, _ = build_parser()
    assert f"--browser.serverAddress={shown}" in flags(parser.parse_args(["serve", "--host", host]))

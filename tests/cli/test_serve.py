from core.cli import build_parser
from core.cli.serve import flags


def test_serving_on_every_interface_looks_up_no_public_address():
    parser, _ = build_parser()
    for host, named in (("0.0.0.0", True), ("::", True), ("127.0.0.1", False)):
        given = flags(parser.parse_args(["serve", "--host", host]))
        assert ("--browser.serverAddress=localhost" in given) == named

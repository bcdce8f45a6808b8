"""The pages on the methods name modules that exist."""

import re

import pytest

from tests.support import ROOT


@pytest.mark.parametrize(
    ("page", "package"),
    [("fusion", "fusion"), ("compression", "compression"), ("summaries", "summary")],
)
def test_each_named_module_exists(page, package):
    text = (ROOT / "docs" / "methods" / f"{page}.md").read_text(encoding="utf-8")
    names = re.findall(r"`([\w/]+\.py)`", text)
    paths = [
        ROOT / (name if name.startswith("core/") else f"core/{package}/{name}") for name in names
    ]
    assert paths
    assert [path for path in paths if not path.is_file()] == []

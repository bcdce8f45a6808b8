"""The pages on the methods name modules that exist."""

import re

import pytest

from tests.support import ROOT


@pytest.mark.parametrize(
    "page", sorted((ROOT / "docs/methods").glob("*.md")), ids=lambda page: page.stem
)
def test_each_named_module_exists(page):
    text = page.read_text(encoding="utf-8")
    folder = re.search(r"odules\s+are\s+in\s+`(core/\w+/)`", text)[1]
    names = re.findall(r"`([\w/]+\.py)`", text)
    paths = [name if name.startswith("core/") else folder + name for name in names]
    assert paths
    assert [path for path in paths if not (ROOT / path).is_file()] == []

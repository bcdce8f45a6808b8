"""Every example in a docstring of `core` runs, and gives what it shows."""

import doctest
import importlib

import pytest

from core import word_graph
from core.records import Analyzer
from core.text import tokenize, untagged
from tests.support import ROOT

MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted((ROOT / "core").rglob("*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]
# Besides their module's own names, examples may use these to make their inputs.
NAMES = {"Analyzer": Analyzer, "tokenize": tokenize, "untagged": untagged, "word_graph": word_graph}


@pytest.mark.parametrize("name", MODULES)
def test_examples(analyzer, name):
    outcome = doctest.testmod(importlib.import_module(name), extraglobs=NAMES, verbose=False)
    assert outcome.attempted
    assert not outcome.failed

"""What every server would load for itself. Nothing here may open a workspace or start a thread."""

import gc

import pandas  # noqa: F401
import streamlit.web.cli  # noqa: F401

import tests.browser.server  # noqa: F401
from core.records import Analyzer, make_item
from core.text.pipelines import find_pipeline

if find_pipeline("en", fetch=False):
    Analyzer().sentence(make_item("sentence", ["The old ferry sailed at dawn."]))
# Or each server's first full collection would copy all of this.
gc.freeze()

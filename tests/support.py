"""What tests in several folders need."""

import os
from pathlib import Path

import pytest

from core.text.pipelines import find_pipeline

ROOT = Path(__file__).parent.parent
# Generous, since it only runs out when a test fails, and the machine may be busy.
PATIENCE_SECONDS = 90


def skip_or_fail_in_ci(reason):
    """A user may lack a browser or a pipeline. CI may not, or a green run would prove less."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def need_pipeline(language):
    if find_pipeline(language) is None:
        skip_or_fail_in_ci(f"needs a pipeline: run `python3 run.py setup --language {language}`")

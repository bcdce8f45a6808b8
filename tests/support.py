"""What tests in several folders need."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
# Generous, since it only runs out when a test fails, and the machine may be busy.
PATIENCE_SECONDS = 90


def skip_or_fail_in_ci(reason):
    """A user may lack a browser or a pipeline. CI may not, or a green run would prove less."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)

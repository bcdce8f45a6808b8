"""Progress on standard error, shown only once work has taken a while."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SILENT_SECONDS = 2.0
_SECONDS_BETWEEN_REDRAWS = 0.2
_SECONDS_BETWEEN_LINES = 3.0


@contextmanager
def progress_line() -> Iterator[Callable[[str, float], None]]:
    """On a terminal one line is redrawn, and wiped at the end. A log gets a line now and then."""
    redraw = sys.stderr.isatty()
    due, width = time.monotonic() + _SILENT_SECONDS, 0

    def show(step: str, share: float) -> None:
        nonlocal due, width
        if (now := time.monotonic()) < due or share >= 1:
            return
        due = now + (_SECONDS_BETWEEN_REDRAWS if redraw else _SECONDS_BETWEEN_LINES)
        text = f"{step}: {share:.0%}"
        print(text.ljust(width), end="\r" if redraw else "\n", file=sys.stderr, flush=True)
        width = len(text) * redraw

    try:
        yield show
    finally:
        if width:
            print(" " * width, end="\r", file=sys.stderr)

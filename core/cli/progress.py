"""A progress bar on standard error, shown only once work has taken a while."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ..progress import StepProgress

_SILENT_SECONDS = 2.0


@contextmanager
def progress_bar() -> Iterator[StepProgress]:
    """It is wiped at the end. A log gets it less often than a terminal."""
    from tqdm import tqdm

    with tqdm(
        total=100,
        bar_format="{l_bar}{bar}| {elapsed}",
        delay=_SILENT_SECONDS,
        mininterval=0.2 if sys.stderr.isatty() else 3.0,
        miniters=0,
        leave=False,
    ) as bar:

        def show(step: str, share: float) -> None:
            bar.set_description(step, refresh=False)
            bar.update(min(int(100 * share), 100) - bar.n)

        yield show

"""The process that refits: `python -m core.training.live.worker`.

It reads a line for each order, [number, `Subject`], and writes one for each fit, [number,
`Subject`, the model or null]. It stores no model.
"""

from __future__ import annotations

import json
import signal
import sys
import traceback
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from ...errors import WordpathError
from ...systems import Model
from ...worker_process import read_orders
from ...workspace import Workspace
from ..examples import Examples
from .fitting import live_model, own_instances
from .launching import Subject

_IDLE_SECONDS = 1800


class _Fitter:
    """Keeps one workspace open, with the graphs and features of its labels."""

    def __init__(self) -> None:
        self._workspace: Workspace | None = None
        self._place = "", ""
        self._examples: Examples | None = None

    def fit(self, subject: Subject) -> Model | None:
        if self._workspace is None or self._place != (subject.folder, subject.uuid):
            if self._workspace:
                self._workspace.close()
            self._workspace = None
            self._workspace = Workspace.open(subject.folder, create=False)
            self._place = subject.folder, subject.uuid
        # A demo's guests share an analyzer, and so the sample's graphs.
        if self._examples is None or self._examples.analyzer is not self._workspace.analyzer:
            self._examples = Examples(self._workspace.analyzer)
        self._examples.trim()
        instances = own_instances(
            self._workspace, subject.annotator, subject.kind, in_sample=subject.in_sample
        )
        return live_model(self._workspace, subject.kind, instances, self._examples)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    orders: SimpleQueue[Any] = read_orders()
    fitter = _Fitter()
    # A burst of saves needs one fit, and annotators take turns.
    waiting: dict[Subject, int] = {}
    with suppress(Empty, BrokenPipeError):
        while True:
            while not (waiting and orders.empty()):
                if (order := orders.get(timeout=_IDLE_SECONDS)) is None:
                    return
                waiting[Subject(*order[1])] = order[0]
            subject = next(iter(waiting))
            number, model = waiting.pop(subject), None
            try:
                model = fitter.fit(subject)
            except WordpathError:
                traceback.print_exc()
            sys.stdout.write(json.dumps([number, subject, model and model.to_json()]) + "\n")
            sys.stdout.flush()


if __name__ == "__main__":
    main()

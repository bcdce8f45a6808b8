"""The server's end: a save writes one line to the worker, and never waits for the fit.

Layers are kept in memory only, since the labels give the same ones again.
"""

from __future__ import annotations

import io
import json
import subprocess
import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, NamedTuple, cast

from ...annotation.tasks.suggestions import LiveLayer
from ...records import SAMPLE, Kind
from ...worker_process import start_worker
from ...workspace import Workspace

_LAYERS_KEPT = 500


class Subject(NamedTuple):
    """Whose labels a layer is fitted to."""

    folder: str
    uuid: str
    annotator: str
    kind: Kind
    in_sample: bool


@dataclass(frozen=True)
class Learning:
    layer: LiveLayer | None = None
    """None while the active model suggests."""
    awaited: int | None = None
    """The number of the latest order, until it is answered."""
    rivals: object = None
    """The active models when it was ordered, and the queue's edition, which a removal changes."""


_lock = threading.Lock()
_numbers = count()
_learning: dict[Subject, Learning] = {}
_process: subprocess.Popen[bytes] | None = None


def follow_labels(
    workspace: Workspace, annotator: str, kind: Kind, collection: str, *, changed: bool
) -> Learning:
    """The annotator's latest layer. A refit is ordered if labels or active models have changed."""
    subject = Subject(str(workspace.folder), workspace.uuid, annotator, kind, collection == SAMPLE)
    rivals = workspace.models.active_ids(), workspace.queue.edition()
    with _lock:
        known = _learning.pop(subject, Learning())
        if changed or known.rivals != rivals:
            known = Learning(known.layer, _order(subject), rivals)
        _learning[subject] = known
        if len(_learning) > _LAYERS_KEPT:
            del _learning[next(iter(_learning))]
    return known


def _order(subject: Subject) -> int | None:
    """If there can be no worker, labelling goes on with the suggestions that there are."""
    global _process
    number = next(_numbers)
    with suppress(OSError):
        if _process is None or _process.poll() is not None:
            _process = start_worker(f"{__package__}.worker", subprocess.PIPE)
            threading.Thread(target=_listen, args=(_process,), daemon=True).start()
        assert _process.stdin is not None
        _process.stdin.write(json.dumps([number, subject]).encode() + b"\n")
        return number
    return None


def _listen(process: subprocess.Popen[bytes]) -> None:
    with process, io.BufferedReader(cast(Any, process.stdout)) as lines:
        for line in lines:
            if not line.endswith(b"\n"):
                break
            number, fields, document = json.loads(line)
            subject, layer = Subject(*fields), document and LiveLayer.from_json(document)
            with _lock:
                if known := _learning.get(subject):
                    awaited = None if known.awaited == number else known.awaited
                    _learning[subject] = replace(known, layer=layer, awaited=awaited)
    with _lock:
        if _process is process:
            _learning.update({key: replace(one, awaited=None) for key, one in _learning.items()})

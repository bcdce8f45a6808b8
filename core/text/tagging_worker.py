"""Both ends of a second process that tags for a command.

It loads spaCy while the command reads its files, and then tags the later items while the command
works on the first.
"""

from __future__ import annotations

import io
import json
import subprocess
import sys
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any, cast

from ..garbage import rare_collections
from ..worker_process import read_orders
from .pipelines import Pipeline, find_pipeline
from .tagging import Tags, tag_sentences

_SENTENCES_AN_ORDER = 64

_Sentences = Mapping[str, Sequence[str]]
"""The words of each, by its key."""


class TaggingWorker:
    """For one thread. If the process ends, its work is done here, where errors are seen."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin is not None
        self._orders, self._replies = process.stdin, io.BufferedReader(cast(Any, process.stdout))
        self._waiting: deque[tuple[Pipeline, _Sentences]] = deque()
        self.pending: set[str] = set()

    def order(self, pipeline: Pipeline, sentences: _Sentences) -> None:
        keys = [key for key in sentences if key not in self.pending]
        self.pending.update(keys)
        for start in range(0, len(keys), _SENTENCES_AN_ORDER):
            batch = {key: sentences[key] for key in keys[start : start + _SENTENCES_AN_ORDER]}
            self._waiting.append((pipeline, batch))
            order = [str(pipeline.folder), pipeline.language, pipeline.version, [*batch.values()]]
            with suppress(OSError):
                self._orders.write(json.dumps(order).encode() + b"\n")

    def collect(self, keys: Iterable[str]) -> dict[str, list[Tags]]:
        """The tags of these sentences, and of all that were ordered before them."""
        wanted = self.pending.intersection(keys)
        found: dict[str, list[Tags]] = {}
        while wanted:
            pipeline, batch = self._waiting.popleft()
            if (reply := self._replies.readline()).endswith(b"\n"):
                tags = [[Tags(*row) for row in rows] for rows in json.loads(reply)]
            else:
                tags = tag_sentences(pipeline, [*batch.values()])
            found.update(zip(batch, tags, strict=True))
            wanted.difference_update(batch)
            self.pending.difference_update(batch)
        return found


@rare_collections()
def _serve() -> None:
    orders = read_orders()
    # Whatever a library prints must not pass for a reply.
    replies, sys.stdout = sys.stdout, sys.stderr
    # A quarter of the time of importing spaCy goes on its command line, which is of no use here.
    sys.modules["spacy.cli.info"] = cast(Any, SimpleNamespace(info=None))
    if usual := find_pipeline("en", fetch=False):
        tag_sentences(usual, [])
    # A thread writes, since the pipe fills up whenever the command is busy.
    with ThreadPoolExecutor(1) as writer:
        for folder, language, version, sentences in iter(orders.get, None):
            tags = tag_sentences(Pipeline(Path(folder), language, version), sentences)
            writer.submit(print, json.dumps(tags), file=replies, flush=True)


if __name__ == "__main__":
    _serve()

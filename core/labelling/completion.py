"""Completion codes, by which a crowd worker shows the organiser that a batch is stored.

A code is a keyed hash of the annotator and of how many labels they had at the batch's end. It
needs no storing, and can still be checked after the batch size has changed.
"""

from __future__ import annotations

import base64
import hmac
import json
from dataclasses import dataclass

from ..text import Kind
from ..workspace import Progress, Workspace


@dataclass(frozen=True)
class Completion:
    annotator: str
    batch: int
    """Counted from 1."""
    labels: int
    """The annotator's labels up to the end of the batch. Skips do not count."""
    code: str


class CompletionCodes:
    def __init__(self, workspace: Workspace, kind: Kind, collection: str) -> None:
        self._workspace, self._kind, self._collection = workspace, kind, collection
        self._secret = workspace.settings.secret()
        self._size = workspace.settings.campaign(kind).batch_size

    def earned(self, annotator: str, progress: Progress, last: int = 0) -> list[Completion]:
        """All, or the `last` few. A short batch is finished once nothing is left to label."""
        ends = [*range(self._size, progress.labelled + 1, self._size)]
        if progress.labelled % self._size and not progress.remaining:
            ends.append(progress.labelled)
        return [self._completion(annotator, labels) for labels in ends[-last:]]

    def all(self) -> list[Completion]:
        return [each for person in self._people().items() for each in self.earned(*person)]

    def find(self, code: str) -> Completion | None:
        """Whose code this is, however it is cased and spaced."""
        typed = "".join(filter(str.isalnum, code)).upper()
        possible = (
            self._completion(annotator, labels)
            for annotator, progress in self._people().items()
            for labels in range(1, progress.labelled + 1)
        )
        return next((each for each in possible if each.code.replace("-", "") == typed), None)

    def _people(self) -> dict[str, Progress]:
        return self._workspace.queue.assignments.standing(self._kind, self._collection).by_annotator

    def _completion(self, annotator: str, labels: int) -> Completion:
        message = json.dumps([self._kind, self._collection, annotator, labels]).encode()
        letters = base64.b32encode(hmac.digest(self._secret, message, "sha256")[:10]).decode()
        batch = (labels - 1) // self._size + 1
        return Completion(annotator, batch, labels, f"{letters[:5]}-{letters[5:10]}")

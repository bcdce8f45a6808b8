"""Which guest has which workspace, and for how long."""

from __future__ import annotations

import atexit
import secrets
import shutil
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..errors import WordpathError
from ..hosting import most_guests
from ..locations import FILE_NAME
from ..workspace import Workspace
from ..workspace.sandbox import SandboxDatabase, copy_template, new_template
from .folders import held_folder

GUEST = "Guest"
"""The annotator of every sandbox."""
IDLE_HOURS = 2
IDLE_MINUTES_WHEN_FULL = 15
_SECONDS_BETWEEN_SWEEPS = 60


@dataclass
class _Sandbox:
    workspace: Workspace
    used: float


class Sandboxes:
    """A guest is known by a `secret` that only their browser has. Safe to share between threads."""

    def __init__(
        self, folder: Path, places: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._folder, self._places, self._clock = folder, places, clock
        self._by_secret: dict[str, _Sandbox] = {}
        self._lock, self._closed = threading.RLock(), threading.Event()
        with ExitStack() as stack:
            stack.enter_context(held_folder(folder))
            self._template = new_template(folder)
            stack.callback(self._template.close)
            _fill(Workspace(folder, self._template))
            self._resources = stack.pop_all()
        threading.Thread(target=self._sweep, daemon=True).start()

    def __contains__(self, secret: str) -> bool:
        return secret in self._by_secret

    def workspace_of(self, secret: str) -> Workspace:
        """The guest's own, which is made if they have none. Asking counts as using it."""
        with self._lock:
            if secret not in self._by_secret:
                self._make_room()
                self._by_secret[secret] = _Sandbox(self._new_workspace(), self._clock())
            sandbox = self._by_secret[secret]
            sandbox.used = self._clock()
            return sandbox.workspace

    def start_over(self, secret: str) -> None:
        """The guest keeps their place."""
        with self._lock:
            self._delete(secret)
            self.workspace_of(secret)

    def delete_idle(self) -> None:
        with self._lock:
            for secret, sandbox in list(self._by_secret.items()):
                if self._clock() - sandbox.used > IDLE_HOURS * 3600:
                    self._delete(secret)

    def close(self) -> None:
        self._closed.set()
        with self._lock:
            for secret in list(self._by_secret):
                self._delete(secret)
            self._resources.close()

    def _make_room(self) -> None:
        if len(self._by_secret) < self._places:
            return
        secret, idlest = min(self._by_secret.items(), key=lambda pair: pair[1].used)
        if self._clock() - idlest.used < IDLE_MINUTES_WHEN_FULL * 60:
            raise WordpathError(
                f"The demo is full: it has room for {self._places} at a time. A place comes free "
                f"once a guest has been away for {IDLE_MINUTES_WHEN_FULL} minutes. Try again later."
            )
        self._delete(secret)

    def _new_workspace(self) -> Workspace:
        folder = self._folder / secrets.token_hex(8)
        try:
            copy_template(self._template, folder / FILE_NAME)
        except (OSError, sqlite3.Error) as error:
            shutil.rmtree(folder, ignore_errors=True)
            raise WordpathError(
                "The demo's server cannot store another workspace just now. Try again later."
            ) from error
        return Workspace(folder, SandboxDatabase(folder / FILE_NAME, self._folder))

    def _delete(self, secret: str) -> None:
        if sandbox := self._by_secret.pop(secret, None):
            sandbox.workspace.close()
            shutil.rmtree(sandbox.workspace.folder, ignore_errors=True)

    def _sweep(self) -> None:
        while not self._closed.wait(_SECONDS_BETWEEN_SWEEPS):
            self.delete_idle()


@cache
def running_demo(folder: Path) -> Sandboxes:
    """This process's, until it ends."""
    sandboxes = Sandboxes(folder, most_guests())
    atexit.register(sandboxes.close)
    return sandboxes


def _fill(template: Workspace) -> None:
    from ..annotation.importing import import_sample
    from ..files import read_sample

    import_sample(template)
    template.access.annotator(GUEST)
    stored = (one.item for one in template.items.all())
    template.analyzer.prepare([*stored, *(record.item for record in read_sample())])

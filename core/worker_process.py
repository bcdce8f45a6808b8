"""Both ends of a worker process, which is given a line of JSON for each order.

`multiprocessing` is no option: it would run the page's script again, or deadlock.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from typing import Any


def start_worker(module: str, stdout: int, stderr: int | None = None) -> subprocess.Popen[bytes]:
    # The package is `core` in a checkout and may be `wordpath.core` when installed.
    root = Path(__file__).resolve().parents[__package__.count(".") + 1]
    search_path = os.pathsep.join(filter(None, [str(root), os.environ.get("PYTHONPATH")]))
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module],
        # One thread: the arrays are too small to gain from more.
        env=os.environ | {"PYTHONPATH": search_path, "OMP_NUM_THREADS": "1"},
        stdin=subprocess.PIPE,
        stdout=stdout,
        stderr=stderr,
        bufsize=0,
    )


def read_orders(on_close: Callable[[], object] = lambda: None) -> SimpleQueue[Any]:
    """The orders on standard input as they come, and None once their sender has gone.

    The null device takes the pipe's place. On Windows, loading SciPy's libraries touches standard
    input, and so waits for any thread that is reading it.
    """
    pipe = os.fdopen(os.dup(0), "rb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    orders: SimpleQueue[Any] = SimpleQueue()

    def read() -> None:
        for line in pipe:
            orders.put(json.loads(line))
        on_close()
        orders.put(None)

    threading.Thread(target=read, daemon=True).start()
    return orders

"""Every page's CPU time and peak memory, on a small workspace and on one ten times its size.

Both hold copies of the sample's items and the same labels. Each page is opened in a process of its
own, which has first shown it on a tiny workspace, so that loading libraries and models is left out.
"""

from __future__ import annotations

import argparse
import os
import sqlite3
import tempfile
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import streamlit as st
from streamlit.testing.v1 import AppTest

from core.annotation.importing import import_records
from core.files import read_sample
from core.locations import FILE_NAME
from core.records import Record
from core.workspace import Workspace
from core.workspace.corpus.counts import recount

from .corpora import print_table
from .serving import ROOT

_SIZES = 43_000, 427_000
_TRIALS = 3
_COLLECTION = "news"
_ANNOTATORS = "first", "second", "third"
_PAGES = {
    "Home": ("app.py", {}),
    **{
        path.stem[2:].replace("_", " "): (f"pages/{path.name}", {})
        for path in sorted((ROOT / "pages").glob("*.py"))
    },
    "Compare, a sentence": ("pages/6_Compare.py", {"compare-task": "sentence"}),
}


def build(folder: Path, sentences: int) -> None:
    """Clusters that hold this many sentences, and as many sentences again to compress."""
    records = [
        Record(
            replace(one.item, place=None),
            tuple(
                replace(one.labels[0], id=name, annotator=name, origin="person")
                for name in _ANNOTATORS
            ),
        )
        for one in read_sample()
        if one.labels
    ]
    with Workspace.open(folder) as workspace:
        import_records(workspace, records, _COLLECTION)
    with closing(sqlite3.connect(folder / FILE_NAME)) as database, database:
        names = [row[1] for row in database.execute("PRAGMA table_info(items)")]
        copied = ", ".join(f'"{name}"' for name in names if name not in ("key", "id"))
        for kind in ("cluster", "sentence"):
            each = sum(len(one.item.sentences) for one in records if one.item.kind == kind)
            database.executemany(
                f"INSERT INTO items (id, {copied}) SELECT id || '-' || ?, {copied} FROM items "
                "NOT INDEXED WHERE key <= ? AND kind = ?",
                ((copy, len(records), kind) for copy in range(1, sentences // each)),
            )
    with Workspace.open(folder) as workspace, workspace.database.write() as connection:
        recount(connection, _COLLECTION)


def measure(page: str, tiny: Path, folders: list[Path]) -> list[tuple[float, float, float]]:
    """For each workspace: milliseconds of a first visit and of a rerun, and peak megabytes."""
    script, state = _PAGES[page]

    def opened(folder: Path) -> AppTest:
        os.environ["WORDPATH_WORKSPACE"] = str(folder)
        st.cache_data.clear()
        st.cache_resource.clear()
        app = AppTest.from_file(ROOT / "app.py", default_timeout=600)
        app.query_params["annotator"] = "newcomer"
        for key, value in state.items():
            app.session_state[key] = value
        return app if script == "app.py" else app.switch_page(script)

    def milliseconds(app: AppTest) -> float:
        started = time.process_time()
        app.run()
        if app.exception:
            raise RuntimeError(f"{page}: {app.exception[0].message}")
        return 1000 * (time.process_time() - started)

    found = []
    # The training worker is another process, which reads the labelled items alone.
    with patch("core.training.jobs.launching.warm_worker"):
        milliseconds(opened(tiny))
        for folder in folders:
            apps = (opened(folder) for _ in range(_TRIALS))
            times = [(milliseconds(app), milliseconds(app)) for app in apps]
            first, again = map(min, zip(*times, strict=True))
            # Tracing slows a visit, so memory has one of its own.
            app = opened(folder)
            tracemalloc.start()
            app.run()
            found.append((first, again, tracemalloc.get_traced_memory()[1] / 2**20))
            tracemalloc.stop()
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--keep", type=Path, help="a folder that keeps the workspaces for later runs"
    )
    parser.add_argument("--pages", nargs="+", choices=_PAGES, default=list(_PAGES), metavar="PAGE")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        tiny, *folders = ((args.keep or Path(scratch)) / str(size) for size in (0, *_SIZES))
        for folder in (tiny, *folders):
            if not folder.exists():
                build(folder, int(folder.name))
            # One that was kept may need upgrading.
            Workspace.open(folder).close()
        rows = []
        for page in args.pages:
            with ProcessPoolExecutor(1) as process:
                small, large = process.submit(measure, page, tiny, folders).result()
            pairs = zip(small, large, (0, 0, 1), strict=True)
            rows.append([page, *(f"{a:.{digits}f} → {b:.{digits}f}" for a, b, digits in pairs)])
    print(f"From {_SIZES[0]:,} sentences to {_SIZES[1]:,}:")
    print_table(["Page", "First visit, ms", "Rerun, ms", "Peak memory, MB"], rows)


if __name__ == "__main__":
    main()

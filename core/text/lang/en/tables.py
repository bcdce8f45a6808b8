"""The word tables that ship in data/, as gzipped JSON."""

from __future__ import annotations

import gzip
import json
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).with_name("data")


def read_table(name: str) -> Any:
    return json.loads(gzip.decompress((_FOLDER / f"{name}.json.gz").read_bytes()))


def write_table(name: str, table: Any) -> None:
    """For the scripts that rebuild a table. The same table gives the same bytes."""
    text = json.dumps(table, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    (_FOLDER / f"{name}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))

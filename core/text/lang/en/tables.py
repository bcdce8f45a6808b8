"""The word tables that ship in data/, as gzipped JSON."""

from __future__ import annotations

import gzip
import json
from pathlib import Path
from typing import Any


def table_path(name: str) -> Path:
    return Path(__file__).with_name("data") / f"{name}.json.gz"


def read_table(name: str) -> Any:
    return json.loads(gzip.decompress(table_path(name).read_bytes()))

"""Writing the word tables that ship with Wordpath."""

import gzip
import json

from core.text.lang.en.tables import table_path


def write_table(name: str, table: object) -> None:
    """The same table gives the same bytes."""
    text = json.dumps(table, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    table_path(name).write_bytes(gzip.compress(text.encode(), mtime=0))

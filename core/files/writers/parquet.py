"""JSON Lines as Parquet, for text that table libraries would take for dates."""

from __future__ import annotations

import io
import json
import re
from typing import Any

from ..export_schema.columns import Column, Columns

# What Arrow's JSON reader makes a timestamp. A label's time has microseconds, so it is none.
_DATE = re.compile(rb'"\d{4}-\d\d-\d\d([T ][\d:]+(Z|[+-][\d:]+)?)?"')
TYPE_NAMES = {str: "string", int: "int64", float: "float64", bool: "bool"}
"""As Arrow and Hugging Face `datasets` call them."""


def has_date_like_text(lines: bytes) -> bool:
    return bool(_DATE.search(lines))


def parquet_file(columns: Columns, lines: bytes) -> bytes:
    import pyarrow as pa
    import pyarrow.parquet

    def arrow_type(column: Column) -> Any:
        if column.depth:
            return pa.list_(arrow_type(Column(column.type, column.depth - 1)))
        return pa.type_for_alias(TYPE_NAMES[column.type])

    schema = pa.schema((name, arrow_type(column)) for name, column in columns.items())
    table = pa.Table.from_pylist([*map(json.loads, lines.splitlines())], schema)
    pyarrow.parquet.write_table(table, file := io.BytesIO())
    return file.getvalue()

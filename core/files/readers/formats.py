"""Choosing the reader for a file, by the user's word, by its name, or by what it holds."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from pathlib import PurePath

from ...errors import WordpathError
from ..options import Format
from .delimited import looks_like_table, read_delimited
from .draft import Row
from .folder import read_folder
from .json_records import read_json
from .members import open_zip, zip_members
from .plain import read_plain
from .source import Source
from .workbook import read_workbook

# None leaves it to the content: Excel, for one, saves tables as .txt.
_FORMAT_OF_SUFFIX: dict[str, Format | None] = {
    ".txt": None,
    ".text": None,
    ".md": None,
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".zip": "zip",
}
SUFFIXES = tuple(_FORMAT_OF_SUFFIX)
_READERS: dict[Format, Callable[[Source], Iterator[Row]]] = {
    "text": read_plain,
    "csv": read_delimited,
    "tsv": read_delimited,
    "xlsx": read_workbook,
    "json": read_json,
    "jsonl": read_json,
}
_STARTS_WITH_JSON = re.compile(r'\s*(\[\s*)?(\{\s*"|\[\s*"[^"]*"\s*[,\]])')
_ZIP_MARK = b"PK\x03\x04"
_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"


def read_file(source: Source, name: str) -> Iterator[Row]:
    format = (None if source.member else source.options.format) or _format(source, name)
    if format != "zip":
        return _READERS[format](source)
    if source.member:
        raise WordpathError("It is a zip inside a folder or a zip. Unpack it.")
    return read_folder(zip_members(source.content), PurePath(name).stem, source, read_member)


def read_member(source: Source) -> Iterator[Row]:
    return read_file(source, source.member)


def _format(source: Source, name: str) -> Format:
    suffix = PurePath(name).suffix.lower()
    if source.content.startswith(_OLD_OFFICE_MARK):
        raise WordpathError(
            "It is an old or password-protected Office file. Save it as .xlsx, .csv or .txt."
        )
    if suffix[1:].isalpha() and suffix not in SUFFIXES:
        raise WordpathError(
            f"{suffix} is not a known format. Use .txt, .csv, .tsv, .xlsx, .json, .jsonl, .zip "
            "or a folder; or say which it is (--input-format)."
        )
    if source.content.startswith(_ZIP_MARK):
        return "xlsx" if "xl/workbook.xml" in open_zip(source.content).namelist() else "zip"
    if named := _FORMAT_OF_SUFFIX.get(suffix):
        return named
    if _STARTS_WITH_JSON.match("\n".join(source.head)):
        return "json"
    return "csv" if source.options.columns or looks_like_table(source) else "text"

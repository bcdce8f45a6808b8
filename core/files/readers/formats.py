"""Choosing the reader for a file, by the user's word, by its name, or by what it holds."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import PurePath

from ...errors import WordpathError
from .delimited import looks_like_table, read_delimited
from .draft import Row
from .folder import read_folder
from .json_records import read_json
from .members import open_zip, zip_members
from .plain import read_plain
from .source import Source
from .workbook import read_workbook


@dataclass(frozen=True)
class Format:
    read: Callable[[Source], Iterator[Row]]
    suffixes: tuple[str, ...]


def _read_zip(source: Source) -> Iterator[Row]:
    if source.member:
        raise WordpathError("It is a zip inside a folder or a zip. Unpack it.")
    return read_folder(zip_members(source.content), PurePath(source.name).stem, source, read_file)


FORMATS = {
    "text": Format(read_plain, (".txt", ".text", ".md")),
    "csv": Format(read_delimited, (".csv",)),
    "tsv": Format(read_delimited, (".tsv", ".tab")),
    "xlsx": Format(read_workbook, (".xlsx", ".xlsm")),
    "json": Format(read_json, (".json",)),
    "jsonl": Format(read_json, (".jsonl", ".ndjson")),
    "zip": Format(_read_zip, (".zip",)),
}
"""By their names in --input-format. A row is all that commands, folders and uploads need."""
SUFFIXES = {suffix: name for name, format in FORMATS.items() for suffix in format.suffixes}
"""The format that each stands for."""

_STARTS_WITH_JSON = re.compile(r'\s*(\[\s*)?(\{\s*"|\[\s*"[^"]*"\s*[,\]])')
_ZIP_MARK = b"PK\x03\x04"
_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"


def read_file(source: Source) -> Iterator[Row]:
    chosen = None if source.member else source.options.format
    return FORMATS[chosen or _format(source)].read(source)


def _format(source: Source) -> str:
    suffix = PurePath(source.name).suffix.lower()
    if source.content.startswith(_OLD_OFFICE_MARK):
        raise WordpathError(
            "It is an old or password-protected Office file. Save it as .xlsx, .csv or .txt."
        )
    if suffix[1:].isalpha() and suffix not in SUFFIXES:
        usual = ", ".join(format.suffixes[0] for format in FORMATS.values())
        raise WordpathError(
            f"{suffix} is not a known format. Use {usual} or a folder; "
            "or say which it is (--input-format)."
        )
    if source.content.startswith(_ZIP_MARK):
        return "xlsx" if "xl/workbook.xml" in open_zip(source.content).namelist() else "zip"
    # Excel, for one, saves tables as .txt, so there the content decides.
    if (named := SUFFIXES.get(suffix, "text")) != "text":
        return named
    if _STARTS_WITH_JSON.match("\n".join(source.head)):
        return "json"
    return "csv" if source.options.columns or looks_like_table(source) else "text"

"""What a reader is given: a file's bytes and the user's choices."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ...progress import StepProgress
from ...records import Kind
from ..decoding import CODE_PAGES, find_encoding, text_stream
from ..limits import RECORD_CHARACTERS, record_too_long
from ..options import ReadOptions
from ..report import Layout
from .tables.columns import DOCUMENT_NAMES

_HEAD_CHARACTERS = 2**16


@dataclass
class Findings:
    """What readers learn on the way, for the user to check."""

    notes: dict[str, None] = field(default_factory=dict)
    layout: Layout | None = None


@dataclass
class Source:
    content: bytes
    kind: Kind | None
    """What to read text as, where it has no kind of its own. With None, the reader decides."""
    options: ReadOptions
    findings: Findings
    progress: StepProgress
    name: str = ""
    """The file's, which pasted text lacks."""
    member: str = ""
    """Its name within a folder or a zip."""
    scored: bool = False
    """Its texts are outputs to be scored, and whatever else a record holds is beside the point."""

    @property
    def preferred_names(self) -> tuple[str, ...]:
        """For the text column, ahead of the usual ones."""
        if self.scored:
            return "text", "output", "candidate", "hypothesis", "prediction"
        return (*DOCUMENT_NAMES, "text") if self.kind == "topic" else ()

    def note(self, message: str) -> None:
        self.findings.notes[f"{self.member}: {message}" if self.member else message] = None

    def bytes(self) -> io.BytesIO:
        """The content as a file, whose reading is reported as progress."""
        size = len(self.content) or 1
        return _Watched(self.content, lambda done: self.progress("Reading", done / size))

    def text(self) -> io.TextIOWrapper:
        """The content with every line end as "\\n"."""
        return text_stream(self.bytes(), self._encoding)

    @cached_property
    def head(self) -> list[str]:
        """The first lines, from which to tell the format. The last may be cut short."""
        start = text_stream(io.BytesIO(self.content), self._encoding).read(_HEAD_CHARACTERS)
        return [line.lstrip("\ufeff") for line in start.split("\n")]

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its end, numbered as an editor does."""
        text = self.text()
        for number, line in enumerate(iter(lambda: text.readline(RECORD_CHARACTERS), ""), start=1):
            if len(line) == RECORD_CHARACTERS:
                raise record_too_long(number)
            # Files that were joined end to end have a byte order mark at the start of each.
            yield number, line.lstrip("\ufeff")

    @cached_property
    def _encoding(self) -> str:
        encoding = find_encoding(self.content, self.options.encoding)
        if encoding in CODE_PAGES and not self.options.encoding:
            self.findings.notes[
                f"Text that is not Unicode was read as {CODE_PAGES[encoding]}. "
                "If letters look wrong, choose the encoding (--encoding)."
            ] = None
        return encoding


class _Watched(io.BytesIO):
    def __init__(self, content: bytes, report: Callable[[int], None]) -> None:
        super().__init__(content)
        self._report = report

    def read(self, *size: Any) -> bytes:
        self._report(self.tell())
        return super().read(*size)

    read1 = read

"""Telling the line breaks that only wrap a paragraph from those that end something."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from .lang.codes import is_unspaced_script

_ENDS_IN_A_STOP = re.compile(r"""[.!?。！？؟।…]\s?["'”’“»«」』)]{0,3}$""")
# A comma, a word such as "at", or a new sentence that has only just begun.
_BROKEN_OFF = re.compile(r"(?:,| [a-z]{1,2}| the| and|[a-z]{3}[.!?] [A-Z]\w*(?: \w+){0,2})$")
_LIST_ITEM = re.compile(r"[-*•·]\s")
_WIDTHS = range(30, 133)
_SURELY_FULL = 55
# Text is also wrapped by hand, or by the width of its letters in print.
_FULL_SHARE = 0.8


def is_hard_wrapped(lines: Iterable[str]) -> bool:
    """Whether lines are prose that was broken at a margin, and not a text each."""
    paragraphs = list(_paragraphs(lines))
    breaks = [pair for paragraph in paragraphs for pair in pairwise(paragraph)]
    width = max((len(line) for line, _ in breaks), default=0)
    inside = [(line, after) for line, after in breaks if not _ENDS_IN_A_STOP.search(line)]
    return (
        width in _WIDTHS
        and 2 * len(inside) > len(breaks)
        and 4 * sum(_is_full(line, after, width) for line, after in inside) >= 3 * len(inside)
        and any(after[0].islower() or _BROKEN_OFF.search(line) for line, after in inside)
        and 2 * sum(bool(_ENDS_IN_A_STOP.search(one[-1])) for one in paragraphs) >= len(paragraphs)
    )


def unwrapped(text: str, function_words: frozenset[str]) -> Iterator[str]:
    """Runs of text that no sentence crosses: a line, or the lines of a wrapped paragraph."""
    for lines in _paragraphs(text.splitlines()):
        width, wrapped = max(map(len, lines)), is_hard_wrapped(lines)
        run = [lines[0]]
        for line, after in pairwise(lines):
            full = _is_full(line, after, width)
            if _LIST_ITEM.match(after):
                joins = False
            elif _ENDS_IN_A_STOP.search(line):
                # The stop may be an abbreviation's.
                joins = wrapped and full
            else:
                joins = (
                    after[0].islower()
                    or line[-1] in ",，、"
                    or (full and (wrapped or _SURELY_FULL <= _columns(line) <= _WIDTHS[-1]))
                    or (len(line) >= _WIDTHS[0] and line.rsplit(None, 1)[-1] in function_words)
                )
            if joins:
                run += [after] if is_unspaced_script(line[-1] + after[0]) else [" ", after]
            else:
                yield "".join(run)
                run = [after]
        yield "".join(run)


def _paragraphs(lines: Iterable[str]) -> Iterator[Sequence[str]]:
    return (list(group) for filled, group in groupby(map(str.strip, lines), bool) if filled)


def _is_full(line: str, after: str, width: int) -> bool:
    """Whether the next line's first word would hardly have fitted."""
    word = "" if is_unspaced_script(after[0]) else after.split(None, 1)[0]
    return len(line) + 1 + len(word) >= _FULL_SHARE * width


def _columns(line: str) -> int:
    return len(line) * (2 if is_unspaced_script(line) else 1)

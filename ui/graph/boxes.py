"""Words set in boxes: how wide they are, and how a run of them wraps. Sizes are in pixels."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

FONT_SIZE = 14
LINE_HEIGHT = 16
SPACE = 4
PADDING_X, PADDING_Y = 6, 3

# Advance widths of Source Sans, the font that Streamlit ships, in ems. The browser squeezes a word
# that turns out wider, so another font or script cannot overflow its box.
_EMS = {
    character: ems
    for ems, characters in {
        0.25: "',.:;Iijl|’‘",
        0.30: "!()-[]f{}",
        0.35: "/\\rt",
        0.42: "*?sz",
        0.46: '"cvxy',
        0.50: "#$+0123456789<=>FJLVXY^_aegk~",
        0.65: "&BDGKHNOQU",
        0.73: "wM",
        0.83: "%W@m",
    }.items()
    for character in characters
}
_USUAL_EMS = 0.55


@dataclass(frozen=True)
class Box:
    width: float
    height: float
    centres: tuple[tuple[float, float], ...]
    """The centre of each word, from the centre of the box."""


def text_width(text: str) -> float:
    letters = (c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return FONT_SIZE * sum(
        1.0 if unicodedata.east_asian_width(c) in "WF" else _EMS.get(c, _USUAL_EMS) for c in letters
    )


def set_box(widths: Sequence[float], measure: float) -> Box:
    """Set words of these widths in centred lines, none wider than `measure` unless a word is."""
    lines: list[list[float]] = [[]]
    for width in widths:
        if lines[-1] and _length([*lines[-1], width]) > measure + 1e-6:
            lines.append([])
        lines[-1].append(width)
    centres = []
    for number, line in enumerate(lines):
        left = -_length(line) / 2
        for width in line:
            centres.append((left + width / 2, (number - (len(lines) - 1) / 2) * LINE_HEIGHT))
            left += width + SPACE
    return Box(
        width=max(map(_length, lines)) + 2 * PADDING_X,
        height=len(lines) * LINE_HEIGHT + 2 * PADDING_Y,
        centres=tuple(centres),
    )


def _length(line: Sequence[float]) -> float:
    return sum(line) + SPACE * (len(line) - 1)

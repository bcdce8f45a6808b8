"""A layout for graphs of hundreds of words, where lanes and longest-path layers would be endless."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping

from core.fusion import END, START

from .boxes import set_box, text_width
from .layers import Edge
from .layout import BOX_GAP, Layout, PlacedBox

COLUMN_GAP = 44
CELL_SHAPE = 4
"""About how many times wider than high a word is, with the gaps around it."""


def lay_out_overview(
    words: Mapping[int, str],
    uses: Mapping[Edge, float],
    places: Mapping[int, float],
    frame: tuple[float, float],
) -> Layout:
    """Fill the frame with columns of words, in the order of their `places` in their sentences.

    The most used words are in the middle of their columns, so the main paths run along the axis.
    """
    use = dict.fromkeys(words, 0.0)
    for (source, _), count in uses.items():
        use[source] += count
    inner = sorted(set(words) - {START, END}, key=lambda node: (places[node], node))
    rows = math.ceil(math.sqrt(len(inner) * CELL_SHAPE * frame[1] / frame[0]))
    columns = [[START], *(inner[i : i + rows] for i in range(0, len(inner), rows)), [END]]
    boxes = {node: set_box([text_width(word)], 0) for node, word in words.items()}
    step = boxes[START].height + BOX_GAP
    placed, left = {}, 0.0
    for column in columns:
        width = max(boxes[node].width for node in column)
        for rank, node in enumerate(sorted(column, key=lambda node: -use[node])):
            row = rows // 2 + (rank + 1) // 2 * (-1) ** rank
            placed[node] = PlacedBox((node,), left + width / 2, (row + 0.5) * step, boxes[node])
        left += width + COLUMN_GAP
    return Layout(list(placed.values()), _routes(placed, uses), left - COLUMN_GAP, rows * step)


def _routes(
    placed: Mapping[int, PlacedBox], edges: Collection[Edge]
) -> dict[Edge, list[tuple[float, float]]]:
    routes = {}
    for edge in edges:
        source, target = placed[edge[0]], placed[edge[1]]
        routes[edge] = [
            (source.x + source.box.width / 2, source.y),
            (target.x - target.box.width / 2, target.y),
        ]
    return routes

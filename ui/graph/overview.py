"""A layout for graphs of hundreds of words, where lanes and layers would be endless."""

from __future__ import annotations

import math
from collections.abc import Mapping

from core.fusion import END, START

from .boxes import Box, set_box
from .columns import BOX_GAP
from .layers import Edge
from .layout import Layout, PlacedBox

COLUMN_GAP = 36
CELL_SHAPE = 5
"""About how many times wider than high a word is, with the gaps around it."""


def lay_out_overview(
    words: Mapping[int, str],
    uses: Mapping[Edge, float],
    places: Mapping[int, float],
    frame: tuple[float, float],
) -> Layout:
    """Fill the frame with columns of words, in the order of their `places` in their sentences.

    The most used words are in the middle of their columns, so that the main paths run along the
    axis, and are written large enough to be read from afar.
    """
    use = dict.fromkeys(words, 0.0)
    for (_, target), count in uses.items():
        use[target] += count
    use[START] = use[END]
    inner = sorted(set(words) - {START, END}, key=lambda node: (places[node], node))
    rows = math.ceil(math.sqrt(len(inner) * CELL_SHAPE * frame[1] / frame[0]))
    columns = [[START], *(inner[i : i + rows] for i in range(0, len(inner), rows)), [END]]
    growth, most = max(1, rows / 14) - 1, math.log1p(max(use.values()))
    sizes = {node: 1 + growth * min(1, 1.5 * math.log(use[node]) / most) for node in words}
    boxes = {node: _enlarged(set_box([word], 0), sizes[node]) for node, word in words.items()}
    xs, ys, left = {}, {}, 0.0
    for column in columns:
        width = max(boxes[node].width for node in column)
        xs.update(dict.fromkeys(column, left + width / 2))
        ys.update(_from_the_axis({n: boxes[n] for n in sorted(column, key=lambda n: -use[n])}))
        left += width + COLUMN_GAP
    half = max(abs(ys[node]) + box.height / 2 for node, box in boxes.items())
    return Layout(
        boxes=[PlacedBox((n,), xs[n], ys[n] + half, box, sizes[n]) for n, box in boxes.items()],
        routes={
            (a, b): [
                (xs[a] + boxes[a].width / 2, ys[a] + half),
                (xs[b] - boxes[b].width / 2, ys[b] + half),
            ]
            for a, b in uses
        },
        width=left - COLUMN_GAP,
        height=2 * half,
    )


def _enlarged(box: Box, size: float) -> Box:
    return Box(box.line * size, box.width * size, box.height * size, box.centres)


def _from_the_axis(boxes: Mapping[int, Box]) -> dict[int, float]:
    """The y of boxes stacked from the middle, each on the side where the stack is shorter."""
    first, *others = boxes
    ys = {first: 0.0}
    reached = dict.fromkeys((-1, 1), boxes[first].height / 2)
    for node in others:
        side = min(reached, key=reached.__getitem__)
        reached[side] += BOX_GAP + boxes[node].height
        ys[node] = side * (reached[side] - boxes[node].height / 2)
    return ys

"""Where the words and edges of a word graph go, so that it reads left to right like a figure."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from core.fusion import END, START

from .boxes import PADDING_X, Box, set_box, text_width
from .layers import Edge, assign_layers, back_edges, order_layers, straighten

Point = tuple[float, float]
Slot = int | tuple[int, Edge]
"""A box, named by its first node, or a lane, named by its layer and by what runs in it."""

LAYER_GAP = 22
BOX_GAP = 9
LANE_HEIGHT = 11
MEASURES = (360, 260, 190, 140, 110, 85, 65, 45)
"""The line lengths that are tried, longest first."""


@dataclass(frozen=True)
class PlacedBox:
    nodes: tuple[int, ...]
    x: float
    y: float
    box: Box


@dataclass(frozen=True)
class Layout:
    boxes: list[PlacedBox]
    routes: dict[Edge, list[Point]]
    """From source to target, for each edge between boxes. A back edge runs right to left."""
    width: float
    height: float


def lay_out(
    words: Mapping[int, str],
    uses: Mapping[Edge, float],
    frame: tuple[float, float],
    skips: Collection[Edge] = (),
) -> Layout:
    """Lay out the edges in `uses`, which all lie on walks from START to END, to suit a frame.

    A run of words without a branch shares one box, and its lines are as long as the frame allows.
    Edges that are used more are kept forward and level first. `skips` stay outside boxes.
    """
    chains = _chains(uses, skips)
    box_of = {node: first for first, chain in chains.items() for node in chain}
    between = {
        (box_of[source], target): (source, target)
        for source, target in sorted(uses, key=lambda edge: -uses[edge])
        if target in chains
    }
    back = back_edges(between)
    forward = {pair: (pair[1], pair[0]) if pair in back else pair for pair in between}
    layer_of = assign_layers([*forward.values(), *_ties_to_the_ends(chains, forward.values())])

    tracks: dict[Edge, list[Slot]] = {}
    pulls: dict[tuple[Slot, Slot], float] = {}
    layers: list[dict[Slot, None]] = [{} for _ in range(layer_of[END] + 1)]
    for pair, edge in between.items():
        left, right = forward[pair]
        # Edges to one word may join on the way, since they cannot be mistaken for one another.
        lane = edge if pair in back or edge in skips else (right, right)
        passed = range(layer_of[left] + 1, layer_of[right])
        tracks[edge] = [left, *((layer, lane) for layer in passed), right]
        for layer, slot in enumerate(tracks[edge], layer_of[left]):
            layers[layer][slot] = None
        for link in pairwise(tracks[edge]):
            lanes = sum(isinstance(slot, tuple) for slot in link)
            pulls[link] = pulls.get(link, 0) + uses[edge] ** 0.5 * (1, 1.5, 8)[lanes]
    ordered = order_layers([list(layer) for layer in layers], list(pulls))

    widths = {first: [text_width(words[n]) for n in chain] for first, chain in chains.items()}
    columns = max(
        (_Columns(ordered, widths, measure) for measure in MEASURES),
        key=lambda columns: min(1, frame[0] / columns.width, frame[1] / columns.height),
    )
    room = max(columns.height, frame[1] * max(1, columns.width / frame[0]))
    ys = straighten(ordered, pulls, columns.spread(room), room)
    top = min(ys[slot] - height / 2 for slot, height in columns.heights.items())
    ys = {slot: y - top for slot, y in ys.items()}
    routes = {edge: columns.route(track, ys) for edge, track in tracks.items()}
    for pair in back:
        routes[between[pair]].reverse()
    return Layout(
        boxes=[
            PlacedBox(chain, columns.xs[first], ys[first], columns.boxes[first])
            for first, chain in chains.items()
        ],
        routes=routes,
        width=columns.width,
        height=max(ys[slot] + height / 2 for slot, height in columns.heights.items()),
    )


def _chains(edges: Collection[Edge], skips: Collection[Edge]) -> dict[int, tuple[int, ...]]:
    """The runs of nodes without a branch, by their first node."""
    leaving = Counter(source for source, _ in edges)
    entering = Counter(target for _, target in edges)
    following = {
        source: target
        for source, target in edges
        if leaving[source] == entering[target] == 1
        and source != START
        and target != END
        and (source, target) not in skips
    }
    chains = {}
    for first in sorted({*leaving, *entering} - {*following.values()}):
        chain = [first]
        while chain[-1] in following:
            chain.append(following[chain[-1]])
        if (chain[-1], first) in edges:  # A box cannot have an edge to itself.
            last = chain.pop()
            chains[last] = (last,)
        chains[first] = tuple(chain)
    return chains


def _ties_to_the_ends(boxes: Collection[int], edges: Collection[Edge]) -> list[Edge]:
    """Edges that keep START first and END last where turning back edges left loose ends."""
    sources, targets = {edge[0] for edge in edges}, {edge[1] for edge in edges}
    return [
        *((START, box) for box in boxes if box != START and box not in targets),
        *((box, END) for box in boxes if box != END and box not in sources),
    ]


class _Columns:
    """The layers as columns of boxes, for one line length."""

    def __init__(
        self, layers: Sequence[Sequence[Slot]], widths: Mapping[int, list[float]], measure: float
    ) -> None:
        self.boxes: dict[Slot, Box] = {}
        self.xs: dict[Slot, float] = {}
        self.heights: dict[Slot, float] = {}
        self._layer_of = {slot: layer for layer in layers for slot in layer}
        left = 0.0
        for layer in layers:
            runs = {slot: widths[slot] for slot in layer if isinstance(slot, int)}
            # The longest word sets the column's width anyway, so its neighbours may use it.
            longest = max([measure, *(max(run) for run in runs.values())])
            self.boxes.update((slot, set_box(run, longest)) for slot, run in runs.items())
            width = max([2 * PADDING_X, *(self.boxes[slot].width for slot in runs)])
            for slot in layer:
                self.xs[slot] = left + width / 2
                self.heights[slot] = (
                    self.boxes[slot].height + BOX_GAP if slot in runs else LANE_HEIGHT
                )
            left += width + LAYER_GAP
        self.width = left - LAYER_GAP
        self.height = max(sum(self.heights[slot] for slot in layer) for layer in layers)

    def spread(self, room: float) -> dict[Slot, float]:
        """The slots' heights, with some air added in the columns that have room for it."""
        return {
            slot: self.heights[slot]
            + min(8, (room - sum(map(self.heights.__getitem__, layer))) / len(layer))
            for slot, layer in self._layer_of.items()
        }

    def route(self, track: Sequence[Slot], ys: Mapping[Slot, float]) -> list[Point]:
        """Points to be joined by curves that are level at both ends, and that miss all boxes."""
        points = [(self.xs[track[0]] + self.boxes[track[0]].width / 2, ys[track[0]])]
        for left, right in pairwise(track):
            low, high = sorted((ys[left], ys[right]))
            if high - low > 0.05:
                points.append((self.xs[left] + self._reach(left, low, high, ys), ys[left]))
                points.append((self.xs[right] - self._reach(right, low, high, ys), ys[right]))
        points.append((self.xs[track[-1]] - self.boxes[track[-1]].width / 2, ys[track[-1]]))
        return list(dict.fromkeys(points))

    def _reach(self, slot: Slot, low: float, high: float, ys: Mapping[Slot, float]) -> float:
        """Half the width of the widest box in this slot's column between two heights."""
        boxes = (
            (ys[other], self.boxes[other]) for other in self._layer_of[slot] if other in self.boxes
        )
        return max(
            (
                box.width / 2
                for y, box in boxes
                if low < y + box.height / 2 and y - box.height / 2 < high
            ),
            default=0,
        )

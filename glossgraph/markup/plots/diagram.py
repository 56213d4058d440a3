"""Where words, boxes and arrows stand, for both ways of drawing a plot.

Words keep their size whatever the axes are. So `column` and `row` give the size of one character,
as shares of the plot's width and height.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from glossgraph.markup.plots import words
from glossgraph.markup.plots.axes import Axis, axes_of
from glossgraph.model import Plot, Series

Point = tuple[float, float]


class Size(NamedTuple):
    columns: int
    rows: int


class Label(NamedTuple):
    across: float
    up: float
    # Its lines as they were written, and with their maths in Unicode.
    sources: list[str]
    lines: list[str]
    is_boxed: bool

    @property
    def columns(self) -> int:
        padding = 2 if self.is_boxed else 0
        return max(map(words.width, self.lines)) + padding

    @property
    def size(self) -> Size:
        """With its border."""
        border = 2 if self.is_boxed else 0
        return Size(self.columns + border, len(self.lines) + border)


class Arrow(NamedTuple):
    tail: Point
    head: Point


def characters(text: str) -> str:
    return "".join(run for run, _ in words.runs(text))


def labels(series: Series, x: Axis, y: Axis) -> Iterator[Label]:
    if series.kind in ("text", "boxes"):
        for across, up, text in zip(series.x, series.y, series.text, strict=True):
            sources = text.split("\n")
            lines = list(map(characters, sources))
            label = Label(x.share(across), y.share(up), sources, lines, series.kind == "boxes")
            if not math.isnan(label.across + label.up):
                yield label


def with_room_for_words(plot: Plot, column: float, row: float) -> tuple[Axis, Axis]:
    """The plot's axes, made long enough that no label hangs over an edge."""
    x, y = axes_of(plot)
    placed = [label for series in plot.series for label in labels(series, x, y)]
    return (
        _widened(x, [(label.across, (label.size.columns + 1) * column / 2) for label in placed]),
        _widened(y, [(label.up, label.size.rows * row / 2) for label in placed]),
    )


def _widened(axis: Axis, reaches: list[Point]) -> Axis:
    if axis.log and axis.high - axis.low > 100:  # Any longer, and its ticks would overflow.
        return axis
    low, high = 0.0, 1.0
    # Widening the axis moves labels towards its middle, but leaves them as large. So repeat.
    for _ in range(12):
        for centre, reach in reaches:
            extent = min(reach, 0.4) * (high - low)
            low, high = min(low, centre - extent), max(high, centre + extent)
    length = axis.high - axis.low
    return axis._replace(low=axis.low + low * length, high=axis.high + (high - 1) * length)


class Lettering(NamedTuple):
    """How a renderer sets words."""

    column: float
    row: float
    # On a grid of cells: the middle of the cell that holds a point.
    cell_of: Callable[[float, float], Point] | None = None


def arrows(plot: Plot, series: Series, x: Axis, y: Axis, lettering: Lettering) -> Iterator[Arrow]:
    """Each stops short of any words at its ends."""
    placed = [label for each in plot.series for label in labels(each, x, y)]
    label_at = {(label.across, label.up): label for label in placed}

    def shortened(end: Point, other_end: Point) -> Point:
        start, stop = end, other_end
        if lettering.cell_of:
            start, stop = lettering.cell_of(*end), lettering.cell_of(*other_end)
        if end not in label_at:
            return start
        run, rise = stop[0] - start[0], stop[1] - start[1]
        columns, rows = _clearance(label_at[end], run < 0, rise > 0, bool(lettering.cell_of))
        to_side = columns * lettering.column / abs(run) if run else math.inf
        to_top = rows * lettering.row / abs(rise) if rise else math.inf
        share = min(to_side, to_top, 0.5)
        return start[0] + share * run, start[1] + share * rise

    ends = list(zip(map(x.share, series.x), map(y.share, series.y), strict=True))
    for tail, head in zip(ends[::2], ends[1::2], strict=True):
        if not math.isnan(sum(tail + head)):
            yield Arrow(shortened(tail, head), shortened(head, tail))


def _clearance(label: Label, leftward: bool, upward: bool, in_cells: bool) -> Point:
    """How many columns and rows from a label's centre an arrow may begin."""
    if not in_cells:
        return label.columns / 2 + 1, len(label.lines) / 2 + 0.5
    columns, rows = label.size
    # Of an even number of cells, the odd one out lies to the left, and above.
    return (columns - (not leftward)) // 2 + 1, (rows - (not upward)) // 2 + 1

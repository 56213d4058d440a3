"""The ranges and ticks of a plot, shared by both ways of drawing it."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from glossgraph.model import Plot, Series

_BACK_TO_FRONT = ["heatmap", "bars", "line", "arrows", "points", "boxes", "text"]
# More points than this are a crowd, and more bars in a row than this are a histogram's.
_MOST_MARKED_POINTS, _MOST_SEPARATE_BARS = 60, 11
# How many shapes, and how many colours, there are to tell series apart.
_SHAPES, COLOURS = 5, 6


class Axis(NamedTuple):
    """`low` and `high` are logarithms on a log axis."""

    low: float
    high: float
    log: bool
    whole: bool = False

    def share(self, value: float) -> float:
        """How far along the axis a value lies; NaN if it has no place there."""
        return (_scaled(value, self.log) - self.low) / (self.high - self.low)

    def ticks(self, most: int) -> list[tuple[float, str]]:
        """Round values, as shares of the axis, with their labels."""
        powers = range(math.ceil(self.low), math.floor(self.high) + 1) if self.log else range(0)
        if len(powers) > 1:
            values = [10.0**power for power in powers[:: math.ceil(len(powers) / most)]]
        else:
            low, high = (10**self.low, 10**self.high) if self.log else (self.low, self.high)
            unit = 10.0 ** math.floor(math.log10((high - low) / most))
            unit = max(unit, 1.0) if self.whole else unit
            steps = [unit * each for each in (1, 2, 5, 10, 20)]
            counts = [range(math.ceil(low / step), math.floor(high / step) + 1) for step in steps]
            step, count = next(
                pair for pair in zip(steps, counts, strict=True) if len(pair[1]) <= most
            )
            values = [step * each for each in count]
        return [(self.share(value), label(value)) for value in values]

    def widened(self, factor: float) -> "Axis":
        extra = (self.high - self.low) * (factor - 1) / 2
        return self._replace(low=self.low - extra, high=self.high + extra)


def label(value: float, digits: int = 6) -> str:
    return f"{value + 0.0:.{digits}g}".replace("e-0", "e-").replace("e+0", "e").replace("-", "−")


def spacing(values: Sequence[float]) -> float:
    """The width of a bar or a cell."""
    distinct = sorted({value for value in values if not math.isnan(value)})
    return min((after - before for before, after in pairwise(distinct)), default=1.0)


def axes_of(plot: Plot) -> tuple[Axis, Axis]:
    xs: list[float] = []
    ys: list[float] = []
    for series in plot.series:
        xs += _extent(series.x, series.kind in ("bars", "heatmap"))
        ys += _extent(series.y, series.kind == "heatmap")
        ys += [0.0] if series.kind == "bars" else []
    margin = 1.0 if heatmap_of(plot) else 1.06
    x, y = _axis(xs, plot.x_scale == "log", margin), _axis(ys, plot.y_scale == "log", margin)
    return (
        x._replace(whole=_are_counts([each.x for each in plot.series])),
        y._replace(whole=_are_counts([each.y for each in plot.series])),
    )


def _are_counts(columns: Sequence[Sequence[float]]) -> bool:
    return not any(value % 1 > 0 for column in columns for value in column)


def in_layers(plot: Plot) -> list[int]:
    """The numbers of the series, with whatever covers the most at the back."""

    def layer(number: int) -> int:
        series = plot.series[number]
        return _BACK_TO_FRONT.index("line" if is_crowd(series) else series.kind)

    return sorted(range(len(plot.series)), key=layer)


def is_crowd(series: Series) -> bool:
    return series.kind == "points" and len(series.x) > _MOST_MARKED_POINTS


def rank_among_kind(plot: Plot, number: int) -> int:
    """Which shape or dash tells a series from the others of its kind, without colour."""
    return sum(each.kind == plot.series[number].kind for each in plot.series[:number]) % _SHAPES


def equalized(x: Axis, y: Axis, width: float, height: float) -> tuple[float, float]:
    """The largest frame within `width` and `height` in which both axes have one scale."""
    ratio = min(max((x.high - x.low) / (y.high - y.low), 0.2), 8)
    return min(width, height * ratio), min(height, width / ratio)


def heatmap_of(plot: Plot) -> Series | None:
    return next((series for series in plot.series if series.kind == "heatmap"), None)


def shades(series: Series) -> tuple[float, float, list[list[float]]]:
    """A heatmap's least and greatest value, and each cell's place between them."""
    values = [value for row in series.z for value in row if not math.isnan(value)] or [0.0]
    low, high = min(values), max(values)
    return low, high, [[(value - low) / (high - low or 1) for value in row] for row in series.z]


def strokes(series: Series, x: Axis, y: Axis) -> Iterator[list[tuple[float, float]]]:
    """Unbroken runs of points, as shares of the axes."""
    run: list[tuple[float, float]] = []
    for point in zip(map(x.share, series.x), map(y.share, series.y), strict=True):
        if not math.isnan(sum(point)):
            run.append(point)
        elif run:
            yield run
            run = []
    if run:
        yield run


def bars(
    plot: Plot, series: Series, x: Axis, y: Axis
) -> Iterator[tuple[float, float, float, float]]:
    """Each bar's left, right, bottom and top. Series on the same positions stand side by side."""
    sharing = [each for each in plot.series if each.kind == "bars" and each.x == series.x]
    place = next(index for index, each in enumerate(sharing) if each is series)
    step = spacing([value for each in plot.series if each.kind == "bars" for value in each.x])
    is_histogram = len(series.x) > _MOST_SEPARATE_BARS and len(sharing) == 1
    filled = 1.0 if is_histogram else 0.85
    width = filled * step / len(sharing)
    base = 0.0 if y.log else y.share(0)
    for centre, height in zip(series.x, series.y, strict=True):
        left = centre - filled * step / 2 + place * width
        bottom, top = sorted((base, y.share(height)))
        edges = x.share(left), x.share(left + width), bottom, top
        if not math.isnan(sum(edges)):
            yield edges


def _scaled(value: float, log: bool) -> float:
    if not log:
        return value
    return math.log10(value) if value > 0 else math.nan


def _extent(values: Sequence[float], has_width: bool) -> list[float]:
    half = spacing(values) / 2 if has_width else 0
    return [value + side for value in values for side in {-half, half}]


def _axis(values: Sequence[float], log: bool, margin: float) -> Axis:
    scaled = [each for value in values if not math.isnan(each := _scaled(value, log))] or [0.0]
    low, high = min(scaled), max(scaled)
    if high - low <= max(1e-9 * abs(high), 1e-150):
        spread = 0.5 if log else abs(high) / 2 + 0.5
        low, high = low - spread, high + spread
    return Axis(low, high, log).widened(1.0 if log and high - low > 100 else margin)

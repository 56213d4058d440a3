"""Validate the plain data that figure and exercise functions return."""

import math
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from glossgraph import limits
from glossgraph.markup.tree import printable
from glossgraph.model import Exercise, Plot, Series
from glossgraph.runner.process import RunFailed

Result = TypeVar("Result")

_PLOTS = TypeAdapter(list[Plot], config=ConfigDict(extra="forbid"))
_EXERCISES = TypeAdapter(list[Exercise], config=ConfigDict(extra="forbid", allow_inf_nan=False))


def as_plots(pointer: str, data: Any) -> list[Plot]:
    plots = _validated(_PLOTS, pointer, data if isinstance(data, list) else [data])
    for plot in plots:
        if fault := next(filter(None, map(_fault, plot.series)), None):
            raise RunFailed(f"{pointer} returned a series that cannot be drawn: {fault}")
    if sum(_points(series) for plot in plots for series in plot.series) > limits.FIGURE_POINTS:
        raise RunFailed(f"{pointer} returned more than {limits.FIGURE_POINTS:,} points in all")
    return plots


def as_exercise(pointer: str, data: Any) -> Exercise:
    return _validated(_EXERCISES, pointer, [data])[0]


def _validated(adapter: TypeAdapter[list[Result]], pointer: str, data: Any) -> list[Result]:
    try:
        return adapter.validate_python(_clean(data))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"][1:])) or "the result"
        raise RunFailed(f"{pointer} returned the wrong data: {where}: {first['msg']}") from None


def _clean(data: Any) -> Any:
    """Text without control characters, and NaN for any number that cannot be drawn."""
    if isinstance(data, dict):
        return {key: _clean(value) for key, value in data.items() if value is not None}
    if isinstance(data, list):
        return [_clean(value) for value in data]
    if data is None or (isinstance(data, int | float) and abs(data) > 1e150):
        return math.nan
    return printable(data) if isinstance(data, str) else data


def _fault(series: Series) -> str:
    is_map = series.kind == "heatmap"
    if is_map and [len(row) for row in series.z] != [len(series.x)] * len(series.y):
        return "z needs a row for each y and a column for each x"
    if not is_map and len(series.x) != len(series.y):
        return "x and y differ in length"
    if series.kind in ("text", "boxes") and len(series.text) != len(series.x):
        return "text needs one string for each point"
    if series.kind == "arrows" and len(series.x) % 2:
        return "arrows need their points in pairs, each a tail and then a head"
    return "" if _points(series) else "it has no points"


def _points(series: Series) -> int:
    return len(series.x) * (len(series.y) if series.kind == "heatmap" else 1)

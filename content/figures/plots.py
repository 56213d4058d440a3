"""Shorthand for the plain data that a figure function returns."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

Series = dict[str, Any]
Plot = dict[str, Any]
Point = tuple[float, float]
Scale = Literal["linear", "log"]


def _series(kind: str, x: ArrayLike, y: ArrayLike, label: str) -> Series:
    return {"kind": kind, "x": np.ravel(x).tolist(), "y": np.ravel(y).tolist(), "label": label}


def line(x: ArrayLike, y: ArrayLike, label: str = "") -> Series:
    """Joined points. A NaN lifts the pen, so one series can draw many segments."""
    return _series("line", x, y, label)


def lines(x: ArrayLike, y: ArrayLike, label: str = "") -> Series:
    """Separate lines as one series, a row for each. `x` and `y` broadcast against each other."""
    rows = np.array(np.broadcast_arrays(x, y), dtype=float)
    x, y = np.insert(rows, rows.shape[2], np.nan, axis=2).reshape(2, -1)[:, :-1]
    return line(x, y, label)


def points(x: ArrayLike, y: ArrayLike, label: str = "") -> Series:
    return _series("points", x, y, label)


def bars(x: ArrayLike, y: ArrayLike, label: str = "") -> Series:
    """Bars centred on `x`, rising from zero."""
    return _series("bars", x, y, label)


def heatmap(x: ArrayLike, y: ArrayLike, z: ArrayLike, label: str) -> Series:
    """Evenly spaced cells: `z[row][column]` is centred on `x[column]`, `y[row]`."""
    return _series("heatmap", x, y, label) | {"z": np.asarray(z).tolist()}


def text(*placed: tuple[float, float, str]) -> Series:
    """Words centred on each (x, y). They may hold `$maths$` and line breaks."""
    x, y, words = zip(*placed, strict=True)
    return _series("text", x, y, "") | {"text": list(words)}


def boxes(*placed: tuple[float, float, str], label: str = "") -> Series:
    """As `text`, each in a box that is as large as its words."""
    return text(*placed) | {"kind": "boxes", "label": label}


def arrows(pairs: Sequence[tuple[Point, Point]], label: str = "") -> Series:
    """An arrow for each (tail, head). An end at the centre of a box stops at the edge of it."""
    x, y = np.reshape(pairs, (-1, 2)).T
    return _series("arrows", x, y, label)


def diagram(title: str, *series: Series, equal_axes: bool = False) -> Plot:
    """A panel with no axes."""
    return plot(title, "", "", *series, equal_axes=equal_axes) | {"axes": False}


def plot(
    title: str,
    x_label: str,
    y_label: str,
    *series: Series,
    x_scale: Scale = "linear",
    y_scale: Scale = "linear",
    equal_axes: bool = False,
) -> Plot:
    """One panel. The title states what to see in it."""
    return {
        "title": title,
        "x_label": x_label,
        "y_label": y_label,
        "series": list(series),
        "x_scale": x_scale,
        "y_scale": y_scale,
        "equal_axes": equal_axes,
    }

"""A plot as SVG within a figure. The site's style sheet colours it, for light and dark."""

import math
import re
from html import escape

from glossgraph.markup.plots import axes, diagram, words
from glossgraph.markup.plots.axes import Axis
from glossgraph.model import Plot, Series

_WIDTH, _HEIGHT, _EQUAL_AXES_HEIGHT = 420.0, 240.0, 280.0
_LEFT, _TOP, _RIGHT, _BOTTOM = 64, 8, 16, 46
# A diagram has the margins' room too. Its type has about this much for each character.
_DIAGRAM_WIDTH, _DIAGRAM_HEIGHT = 490.0, 320.0
_COLUMN, _ROW = 7.0, 16.0
# How maths on one line spells a script for which Unicode has no small letters.
_SCRIPT = re.compile(r"([_^])(?:\(([^()]*)\)|([^\W_]+))")
# A dot, triangle, square, diamond and cross, each drawn from its centre.
_MARKS = ["h0", "m0-5l5 9h-10z", "m-4-4h8v8h-8z", "m0-5l5 5l-5 5l-5-5z", "m-4-4l8 8m0-8l-8 8"]
# Shows a line that has only one point.
_RING = "m-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0"
# A ramp that is even in lightness, so that it reads in grey and to colour-blind eyes.
_RAMP = [(48, 18, 88), (50, 92, 142), (34, 150, 140), (120, 206, 88), (250, 230, 60)]


class _Frame:
    def __init__(self, plot: Plot) -> None:
        width, height = _DIAGRAM_WIDTH, _DIAGRAM_HEIGHT
        if plot.axes:
            width, height = _WIDTH, _EQUAL_AXES_HEIGHT if plot.equal_axes else _HEIGHT
        self.x, self.y = diagram.with_room_for_words(plot, _COLUMN / width, _ROW / height)
        if plot.equal_axes:
            width, height = axes.equalized(self.x, self.y, width, height)
        self.width, self.height = width, height

    def point(self, across: float, up: float) -> str:
        return f"{across * self.width:.1f} {(1 - up) * self.height:.1f}"

    def box(self, left: float, right: float, bottom: float, top: float) -> str:
        corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
        return "M" + "L".join(self.point(*corner) for corner in corners) + "Z"


def figure(plot: Plot) -> str:
    frame = _Frame(plot)
    parts = [_series(frame, plot, number) for number in axes.in_layers(plot)]
    legend = [_key(plot, number) for number, series in enumerate(plot.series) if series.label]
    # Every figure has the full width, so that type is the same size in all of them.
    whole_width = _LEFT + _WIDTH + _RIGHT
    if plot.axes:
        grid = [*_ticks(frame, frame.x, True), *_ticks(frame, frame.y, False)]
        parts = grid + parts + _axes(frame, plot)
        left, bottom = _LEFT + (_WIDTH - frame.width) / 2, _BOTTOM
        shows = f"{plot.y_label} against {plot.x_label}"
    else:
        left, bottom = (whole_width - frame.width) / 2, _TOP
        shows = "; ".join(text for series in plot.series for text in series.text)
    view = f"{-left:.0f} {-_TOP} {whole_width:.0f} {_TOP + frame.height + bottom:.0f}"
    described = escape(": ".join(map(diagram.characters, (plot.title, shows))))
    return (
        f'<figure class="plot"><figcaption>{words.html(plot.title)}</figcaption>'
        f'<svg viewBox="{view}" role="img" aria-label="{described}">{"".join(parts)}</svg>'
        f'<ul class="legend">{"".join(legend)}</ul></figure>'
    )


def _axes(frame: _Frame, plot: Plot) -> list[str]:
    width, height = frame.width, frame.height
    x_label, y_label = (_lettering(each) for each in (plot.x_label, plot.y_label))
    return [
        f'<rect class="frame" width="{width:.0f}" height="{height:.0f}"/>',
        f'<text class="label" x="{width / 2:.0f}" y="{height + 38:.0f}">{x_label}</text>',
        f'<text class="label" transform="rotate(-90)" x="{-height / 2:.0f}" y="-50">'
        f"{y_label}</text>",
    ]


def _lettering(text: str) -> str:
    """SVG text cannot hold MathML, so maths is set in Unicode, with scripts moved up or down."""

    def moved(script: re.Match[str]) -> str:
        shift = 4 if script[1] == "_" else -5
        # Firefox has no baseline-shift, so a character of no width steps back to the line.
        return (
            f'<tspan class="script" dy="{shift}">{script[2] or script[3]}</tspan>'
            f'<tspan dy="{-shift}">\u200b</tspan>'
        )

    return "".join(
        _SCRIPT.sub(moved, escape(run)) if is_maths else escape(run)
        for run, is_maths in words.runs(text)
    )


def _key(plot: Plot, number: int) -> str:
    series = plot.series[number]
    if series.kind == "heatmap":
        low, high, _ = axes.shades(series)
        ramp = ",".join(_colour(step / 4) for step in range(5))
        bar = f'<i class="ramp" style="background:linear-gradient(90deg,{ramp})"></i>'
        return f"<li>{words.html(series.label)} {axes.label(low, 3)}{bar}{axes.label(high, 3)}</li>"
    shapes = {
        "line": "M0 5H20",
        "bars": "M5 0H15V10H5Z",
        "boxes": "M2 1H18V9H2Z",
        "arrows": "M0 5H19m-6-3l6 3l-6 3",
        "points": "M10 5" + _mark(plot, number),
    }
    sample = _path(plot, number, shapes.get(series.kind, ""))
    icon = f'<svg viewBox="0 0 20 10" aria-hidden="true">{sample}</svg>'
    return f"<li>{icon}{words.html(series.label)}</li>"


def _mark(plot: Plot, number: int) -> str:
    return _MARKS[0 if axes.is_crowd(plot.series[number]) else axes.rank_among_kind(plot, number)]


def _path(plot: Plot, number: int, path: str) -> str:
    series = plot.series[number]
    shape = "crowd" if axes.is_crowd(series) else f"shape{axes.rank_among_kind(plot, number)}"
    return f'<path class="{series.kind} s{number % axes.COLOURS} {shape}" d="{path}"/>'


def _ticks(frame: _Frame, axis: Axis, is_x: bool) -> list[str]:
    parts = []
    for share, text in axis.ticks(max(int(frame.width / 48 if is_x else frame.height / 32), 3)):
        if is_x:
            line = f"M{frame.point(share, 0)}V0"
            place = (
                f'x="{share * frame.width:.1f}" y="{frame.height + 17:.0f}" text-anchor="middle"'
            )
        else:
            line = f"M{frame.point(0, share)}H{frame.width:.0f}"
            place = f'x="-6" y="{(1 - share) * frame.height + 4:.1f}" text-anchor="end"'
        parts.append(f'<path class="grid" d="{line}"/><text {place}>{text}</text>')
    return parts


def _series(frame: _Frame, plot: Plot, number: int) -> str:
    series = plot.series[number]
    if series.kind == "heatmap":
        return _heatmap(frame, series)
    if series.kind in ("text", "boxes"):
        placed = diagram.labels(series, frame.x, frame.y)
        return "".join(_words(frame, plot, number, label) for label in placed)
    strokes = axes.strokes(series, frame.x, frame.y)
    if series.kind == "arrows":
        lettering = diagram.Lettering(_COLUMN / frame.width, _ROW / frame.height)
        found = diagram.arrows(plot, series, frame.x, frame.y, lettering)
        path = "".join(_arrow(frame, arrow) for arrow in found)
    elif series.kind == "bars":
        path = "".join(frame.box(*edges) for edges in axes.bars(plot, series, frame.x, frame.y))
    elif series.kind == "line":
        path = "".join(_line(frame, run) for run in strokes)
    else:
        mark = _mark(plot, number)
        path = "".join(f"M{frame.point(*each)}{mark}" for run in strokes for each in run)
    return _path(plot, number, path)


def _line(frame: _Frame, run: list[diagram.Point]) -> str:
    path = "M" + "L".join(frame.point(*each) for each in run)
    return path + _RING if len(run) == 1 else path


def _words(frame: _Frame, plot: Plot, number: int, label: diagram.Label) -> str:
    across, up = label.across * frame.width, (1 - label.up) * frame.height
    first = up - (len(label.sources) - 1) * _ROW / 2 + 4.5
    lines = "".join(
        f'<text class="words" x="{across:.1f}" y="{first + index * _ROW:.1f}">'
        f"{_lettering(line)}</text>"
        for index, line in enumerate(label.sources)
    )
    if not label.is_boxed:
        return lines
    wide, high = (label.columns + 1) * _COLUMN, (len(label.lines) + 0.7) * _ROW
    outline = f"M{across - wide / 2:.1f} {up - high / 2:.1f}h{wide:.1f}v{high:.1f}h{-wide:.1f}z"
    return _path(plot, number, outline) + lines


def _arrow(frame: _Frame, arrow: diagram.Arrow) -> str:
    (left, low), (right, high) = arrow
    angle = math.atan2((low - high) * frame.height, (right - left) * frame.width)
    head = frame.point(right, high)
    barbs = (
        f"M{head}l{-8 * math.cos(angle + turn):.1f} {-8 * math.sin(angle + turn):.1f}"
        for turn in (-0.4, 0.4)
    )
    return f"M{frame.point(left, low)}L{head}{''.join(barbs)}"


def _heatmap(frame: _Frame, series: Series) -> str:
    across, up = axes.spacing(series.x) / 2, axes.spacing(series.y) / 2
    cells: dict[str, str] = {}
    for y, row in zip(series.y, axes.shades(series)[2], strict=True):
        for x, shade in zip(series.x, row, strict=True):
            edges = (
                *map(frame.x.share, (x - across, x + across)),
                *map(frame.y.share, (y - up, y + up)),
            )
            if not math.isnan(shade + sum(edges)):
                colour = _colour(round(shade * 32) / 32)
                cells[colour] = cells.get(colour, "") + frame.box(*edges)
    paths = (f'<path fill="{colour}" d="{path}"/>' for colour, path in cells.items())
    return f'<g shape-rendering="crispEdges">{"".join(paths)}</g>'


def _colour(shade: float) -> str:
    stop = min(int(shade * 4), 3)
    mixed = zip(_RAMP[stop], _RAMP[stop + 1], strict=True)
    return "#" + "".join(
        f"{round(low + (high - low) * (shade * 4 - stop)):02x}" for low, high in mixed
    )

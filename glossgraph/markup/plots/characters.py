"""A plot in a terminal: lines in braille dots, points as marks, heatmaps as shades."""

from glossgraph.markup.plots import axes, diagram
from glossgraph.markup.plots.axes import Axis
from glossgraph.markup.plots.canvas import BORDERS, SHADES, Canvas
from glossgraph.markup.terminal import Line, Span, spoken, styled, wrap
from glossgraph.model import Plot

_MARKS = "●▲■◆×+"
_FILLS = "█▓▒░▚▞"
# What is left of a 24-row terminal beside a header, a footer and a prompt.
USUAL_HEIGHT = 21
_FEWEST_ROWS = 6


def draw(plot: Plot, width: int, height: int = USUAL_HEIGHT) -> list[Line]:
    """`height` is for all of it: title, axes and key."""
    above = wrap([styled(spoken(plot.title), "strong")], width)
    legend = _legend(plot, width)
    if not plot.axes:
        canvas, _, _ = _painted(plot, min(width, 100), height - len(above) - len(legend))
        return above + canvas.cells + legend
    above += wrap([styled(f"↑ {spoken(plot.y_label)}", "muted")], width)
    x_label = f"{spoken(plot.x_label)} →"
    rows_below = 2 + len(wrap([Span(x_label)], width)) + len(legend)
    margin = max((len(text) for _, text in axes.axes_of(plot)[1].ticks(6)), default=0)
    canvas, x, y = _painted(plot, min(width, 100) - margin - 2, height - len(above) - rows_below)
    indent = "\xa0" * max(margin + 2 + canvas.width - len(x_label), 0)
    below = _x_axis(canvas, x, margin, width) + wrap([styled(indent + x_label, "muted")], width)
    return above + _beside_y_axis(canvas, y, margin) + below + legend


def _painted(plot: Plot, columns: int, rows: int) -> tuple[Canvas, Axis, Axis]:
    columns, rows = max(columns, 10), max(rows, _FEWEST_ROWS)
    if plot.axes and not plot.equal_axes and not axes.heatmap_of(plot):
        rows = min(rows, max(columns // 4, 14))
    x, y = diagram.with_room_for_words(plot, 1 / columns, 1 / rows)
    if plot.equal_axes:  # A character is about twice as tall as it is wide.
        across, down = axes.equalized(x, y, columns, rows * 2)
        columns, rows = max(round(across), 10), max(round(down / 2), 4)
    canvas = Canvas(columns, rows)
    for number in axes.in_layers(plot):
        _add(canvas, plot, number, x, y)
    return canvas, x, y


def _beside_y_axis(canvas: Canvas, y: Axis, margin: int) -> list[Line]:
    labels = {canvas.row(share): text for share, text in y.ticks(6) if len(text) <= margin}
    return [
        [
            styled(f"{labels.get(row, ''):>{margin}} {'┤' if row in labels else '│'}", "muted"),
            *cells,
        ]
        for row, cells in enumerate(canvas.cells)
    ]


def _x_axis(canvas: Canvas, x: Axis, margin: int, width: int) -> list[Line]:
    rule, numbers = ["─"] * canvas.width, ""
    for share, text in x.ticks(max(canvas.width // 8, 3)):
        start = max(margin + 2 + canvas.column(share) - len(text) // 2, 0)
        if start > len(numbers) and start + len(text) <= width:
            rule[canvas.column(share)] = "┬"
            numbers = numbers.ljust(start) + text
    return [[styled(" " * margin + " └" + "".join(rule), "muted")], [styled(numbers, "muted")]]


def _legend(plot: Plot, width: int) -> list[Line]:
    spans: Line = []
    for number, series in enumerate(plot.series):
        if series.label:
            unbroken = f" {spoken(series.label)}  ".replace(" ", "\xa0")
            spans += [_sample(plot, number), Span(unbroken + " ")]
    return wrap(spans, width) if spans else []


def _style(number: int) -> str:
    return f"series{number % axes.COLOURS}"


def _sample(plot: Plot, number: int) -> Span:
    """What a series looks like."""
    series, style = plot.series[number], _style(number)
    rank = axes.rank_among_kind(plot, number)
    if series.kind == "heatmap":
        low, high, _ = axes.shades(series)
        return styled(f"{axes.label(low, 3)}\xa0{SHADES}\xa0{axes.label(high, 3)}", "series0")
    samples = {
        "bars": _FILLS[rank],
        "points": "⠢⠌" if _is_dotted(plot, number) else _MARKS[rank],
        "line": f"⠒{_letter(plot, number)}⠒",
        "arrows": "─▶",
        "boxes": BORDERS[rank % len(BORDERS)][:3],
    }
    return styled(samples.get(series.kind, ""), style)


def _is_dotted(plot: Plot, number: int) -> bool:
    """A crowd of points reads better as fine dots."""
    return axes.is_crowd(plot.series[number]) and not axes.heatmap_of(plot)


def _letter(plot: Plot, number: int) -> str:
    """Among several lines, each bears its letter, so that they differ without colour."""
    is_alone = sum(each.kind == "line" for each in plot.series) < 2
    is_outline = not plot.axes and not plot.series[number].label
    return "" if is_alone or is_outline else "abcde"[axes.rank_among_kind(plot, number)]


def _add(canvas: Canvas, plot: Plot, number: int, x: Axis, y: Axis) -> None:
    series, style = plot.series[number], _style(number)
    match series.kind:
        case "heatmap":
            canvas.heatmap(series, x, y)
        case "bars":
            for edges in axes.bars(plot, series, x, y):
                canvas.bar(*edges, 0.0 if y.log else y.share(0), _sample(plot, number))
        case "line":
            _add_line(canvas, plot, number, x, y)
        case "arrows":
            lettering = diagram.Lettering(1 / canvas.width, 1 / canvas.height, canvas.centre)
            for arrow in diagram.arrows(plot, series, x, y, lettering):
                canvas.arrow(arrow, style)
        case "text" | "boxes":
            border = BORDERS[axes.rank_among_kind(plot, number) % len(BORDERS)]
            for label in diagram.labels(series, x, y):
                canvas.write(label, border, style)
        case "points":
            for across, up in (point for run in axes.strokes(series, x, y) for point in run):
                if _is_dotted(plot, number):
                    canvas.dot(across, up, style)
                else:
                    canvas.cells[canvas.row(up)][canvas.column(across)] = _sample(plot, number)


def _add_line(canvas: Canvas, plot: Plot, number: int, x: Axis, y: Axis) -> None:
    style = _style(number)
    for stroke in axes.strokes(plot.series[number], x, y):
        canvas.line(stroke, style)
    if letter := _letter(plot, number):
        cells = canvas.drawn_in(style)
        first = len(cells) * (axes.rank_among_kind(plot, number) + 1) // 14
        for row, column in cells[first :: max(len(cells) // 2, 1)]:
            canvas.cells[row][column] = styled(letter, style, "strong")

"""A grid of terminal cells to draw on. Places are shares of its width and height."""

import math
from itertools import pairwise

from rich.cells import cell_len

from glossgraph.markup.plots import axes
from glossgraph.markup.plots.axes import Axis
from glossgraph.markup.plots.diagram import Arrow, Label
from glossgraph.markup.terminal import Span, styled
from glossgraph.model import Series

# An arrow's head, by eighths of a turn from the east.
_HEADS = "▶◥▲◤◀◣▼◢"
# A box's top, side and bottom. Series differ in them, so that they need no colour.
BORDERS = ["╭─╮│╰─╯", "┏━┓┃┗━┛", "╔═╗║╚═╝"]
SHADES = "·░▒▓█"
_EIGHTHS = "▁▂▃▄▅▆▇█"
# The bit of each dot in a braille cell, by row and column.
_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
_NO_DOTS, _ALL_DOTS = 0x2800, 0x28FF


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.cells = [[Span(" ")] * width for _ in range(height)]

    def column(self, share: float) -> int:
        return min(max(int(share * self.width), 0), self.width - 1)

    def row(self, share: float) -> int:
        return min(max(int((1 - share) * self.height), 0), self.height - 1)

    def centre(self, across: float, up: float) -> tuple[float, float]:
        """The middle of the cell that holds a point."""
        return (self.column(across) + 0.5) / self.width, 1 - (self.row(up) + 0.5) / self.height

    def dot(self, x: float, y: float, style: str) -> None:
        across = min(max(int(x * self.width * 2), 0), self.width * 2 - 1)
        down = min(max(int((1 - y) * self.height * 4), 0), self.height * 4 - 1)
        row, column = down // 4, across // 2
        cell = self.cells[row][column]
        # A line passes behind a low bar, which it would otherwise wipe out.
        if "strong" in cell.styles or cell.text in _EIGHTHS[:-1]:
            return
        code = ord(cell.text)
        dots = code if _NO_DOTS <= code <= _ALL_DOTS else _NO_DOTS
        self.cells[row][column] = styled(chr(dots | _DOTS[down % 4][across % 2]), style)

    def line(self, points: list[tuple[float, float]], style: str) -> None:
        for (x0, y0), (x1, y1) in pairwise([points[0], *points]):
            steps = 1 + int(max(abs(x1 - x0) * self.width * 2, abs(y1 - y0) * self.height * 4))
            for step in range(steps + 1):
                self.dot(x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps, style)

    def bar(
        self, left: float, right: float, bottom: float, top: float, base: float, fill: Span
    ) -> None:
        """It grows from the edge of a row nearest to `base`, and ends in part of a cell."""
        floor = min(round((1 - base) * self.height), self.height)
        rises = top > base
        least = 1 if top > bottom else 0
        whole, eighths = divmod(max(round((top - bottom) * self.height * 8), least), 8)
        cells = [fill] * whole
        if eighths:
            hanging = "▔" if eighths < 3 else "▀"
            cells.append(fill._replace(text=_EIGHTHS[eighths - 1] if rises else hanging))
        first = min(round(left * self.width), self.width - 1)
        for column in range(first, min(max(round(right * self.width), first + 1), self.width)):
            rows = range(floor - 1, -1, -1) if rises else range(floor, self.height)
            for row, cell in zip(rows, cells, strict=False):
                self.cells[row][column] = cell

    def arrow(self, arrow: Arrow, style: str) -> None:
        (left, low), (right, high) = arrow.tail, arrow.head
        if high == low:
            for column in range(self.column(min(left, right)), self.column(max(left, right)) + 1):
                self._stroke(self.row(low), column, styled("─", style))
        elif left == right:
            for row in range(self.row(max(low, high)), self.row(min(low, high)) + 1):
                self._stroke(row, self.column(left), styled("│", style))
        else:
            self.line([arrow.tail, arrow.head], style)
        angle = math.atan2((high - low) * self.height * 2, (right - left) * self.width)
        head = _HEADS[round(angle / (math.pi / 4)) % 8]
        self.cells[self.row(high)][self.column(right)] = styled(head, style, "strong")

    def _stroke(self, row: int, column: int, stroke: Span) -> None:
        if self.cells[row][column].text not in _HEADS:
            self.cells[row][column] = stroke

    def write(self, label: Label, border: str, style: str) -> None:
        lines = [_centred(line, label.columns) for line in label.lines]
        rows = [[Span(line)] for line in lines]
        if label.is_boxed:
            upper, side, lower = border[:3], styled(border[3], style), border[4:]
            upper, lower = (each[0] + each[1] * label.columns + each[2] for each in (upper, lower))
            rows = [[side, *row, side] for row in rows]
            rows = [[styled(upper, style)], *rows, [styled(lower, style)]]
        top = self.row(label.up) - len(rows) // 2
        left = self.column(label.across) - label.size.columns // 2
        for row, spans in enumerate(rows, max(min(top, self.height - len(rows)), 0)):
            cells = [cell for span in spans for cell in _cells(span)]
            start = max(min(left, self.width - len(cells)), 0)
            if row < self.height and len(cells) <= self.width:
                self.cells[row][start : start + len(cells)] = cells

    def drawn_in(self, style: str) -> list[tuple[int, int]]:
        """The cells of one series, from left to right."""
        places = ((row, column) for column in range(self.width) for row in range(self.height))
        return [(row, column) for row, column in places if style in self.cells[row][column].styles]

    def heatmap(self, series: Series, x: Axis, y: Axis) -> None:
        _, _, shades = axes.shades(series)
        columns = _nearest([x.share(value) for value in series.x], self.width)
        rows = _nearest([1 - y.share(value) for value in series.y], self.height)
        for row, cells in zip(rows, self.cells, strict=True):
            for position, column in enumerate(columns):
                if not math.isnan(shade := shades[row][column]):
                    cells[position] = styled(SHADES[min(int(shade * 5), 4)], "series0")


def _nearest(shares: list[float], count: int) -> list[int]:
    places = range(len(shares))
    return [
        min(places, key=lambda each: abs(shares[each] - (cell + 0.5) / count))
        for cell in range(count)
    ]


def _centred(line: str, columns: int) -> str:
    spare = columns - cell_len(line)
    return " " * (spare // 2) + line + " " * (spare - spare // 2)


def _cells(span: Span) -> list[Span]:
    """One for each column: an accent joins its letter, and a wide letter empties the next cell."""
    cells: list[str] = []
    for character in span.text:
        if cells and not cell_len(character):
            cells[-1] += character
        else:
            cells += [character, ""][: cell_len(character)]
    return [span._replace(text=cell) for cell in cells]

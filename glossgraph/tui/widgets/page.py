"""A scrolling page of styled lines, whose links take the keyboard and the mouse."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from glossgraph.markup.terminal import Line
from glossgraph.tui.palette import Painted

# Lays the page out for a width.
Layout = Callable[[int], list[Line]]


class _Piece(NamedTuple):
    row: int
    columns: range


class _Stop(NamedTuple):
    """A link, which has several pieces if it is wrapped."""

    target: str
    pieces: list[_Piece]

    def covers(self, row: int, column: int) -> bool:
        return any(piece.row == row and column in piece.columns for piece in self.pieces)


class Page(ScrollView, Painted, can_focus=True):
    """Only the lines in view are drawn, so a long page costs no more than a short one."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "scroll_down", show=False),
        Binding("k", "scroll_up", show=False),
        Binding("g", "scroll_home", show=False),
        Binding("G", "scroll_end", show=False),
        Binding("space,ctrl+d", "page_down", show=False),
        Binding("ctrl+u", "page_up", show=False),
        Binding("right,l,tab", "step(1)", show=False),
        Binding("left,h,shift+tab", "step(-1)", show=False),
        Binding("enter", "follow", show=False),
    ]

    @dataclass
    class Pointed(Message):
        """The focus or the mouse is on a link; or, with no target, has left them."""

        target: str

    @dataclass
    class Followed(Message):
        target: str

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.lines: list[Line] = []
        self._lay_out: Layout = lambda _: []
        self._laid_width = 0
        self._stops: list[_Stop] = []
        self._stop: int | None = None
        self._hovered = ""

    @property
    def text(self) -> str:
        return "\n".join("".join(span.text for span in line) for line in self.lines)

    @property
    def target(self) -> str:
        return "" if self._stop is None else self._stops[self._stop].target

    def show(self, layout: Layout, scroll: float | None = 0) -> None:
        """With `scroll` None, the page stays where it is."""
        self._lay_out = layout
        self._reflow()
        if scroll is not None:
            self._point(None)
            self.scroll_to(y=scroll, animate=False, immediate=scroll == 0)

    def on_resize(self) -> None:
        if self._width() != self._laid_width:
            self._reflow()

    def render_lines(self, crop: Region) -> list[Strip]:
        self.on_resize()  # That event comes a frame after the new size is first painted.
        return super().render_lines(crop)

    def _width(self) -> int:
        return max(self.size.width - 2, 0)  # Room for the scrollbar, whether or not it shows.

    def _reflow(self) -> None:
        self._laid_width = self._width()
        self.lines = self._lay_out(self._laid_width) if self._laid_width else []
        stops, self._stops = self._stops, _find_stops(self.lines)
        if [stop.target for stop in stops] != [stop.target for stop in self._stops]:
            self._point(None)
        self.virtual_size = Size(self._laid_width, len(self.lines))
        self.refresh()

    def render_line(self, y: int) -> Strip:
        row = y + self.scroll_offset.y
        line = self.lines[row] if row < len(self.lines) else []
        if self._stop is not None and self.has_focus:
            stop, column, line = self._stops[self._stop], 0, list(line)
            for index, span in enumerate(line):
                if stop.covers(row, column):
                    line[index] = span._replace(styles=(*span.styles, "focus"))
                column += cell_len(span.text)
        if self.app.no_color:
            line = [
                each._replace(styles=(*each.styles, "underline")) if each.target else each
                for each in line
            ]
        return self.paint(line)

    def action_step(self, direction: int) -> None:
        """Focus the next link, starting from those in view; past the last, the next widget."""
        top = self.scroll_offset.y
        in_view = range(top, top + self.size.height)
        rows = [stop.pieces[0].row for stop in self._stops]
        if self._stop is not None and rows[self._stop] in in_view:
            index = self._stop + direction
        elif direction > 0:
            index = sum(row < top for row in rows)
        else:
            index = sum(row < in_view.stop for row in rows) - 1
        if 0 <= index < len(rows):
            self._point(index)
            self.scroll_to_region(
                Region(0, max(rows[index] - 1, 0), 1, 4), animate=False, immediate=True
            )
        else:
            self._point(None)
            (self.screen.focus_next if direction > 0 else self.screen.focus_previous)()

    def action_follow(self) -> None:
        self.post_message(self.Followed(self.target))

    def on_click(self, event: events.Click) -> None:
        if target := self._target_under(event):
            self.post_message(self.Followed(target))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (target := self._target_under(event)) != self._hovered:
            self._hovered = target
            self.post_message(self.Pointed(target or self.target))

    def on_blur(self) -> None:
        self._point(None)

    def _target_under(self, event: events.MouseEvent) -> str:
        offset = event.get_content_offset(self)
        if offset is None:
            return ""
        row = offset.y + self.scroll_offset.y
        return next((stop.target for stop in self._stops if stop.covers(row, offset.x)), "")

    def _point(self, index: int | None) -> None:
        if index != self._stop or self._hovered:
            self._stop, self._hovered = index, ""
            self.post_message(self.Pointed(self.target))
            self.refresh()


def _find_stops(lines: list[Line]) -> list[_Stop]:
    stops: list[_Stop] = []
    latest: dict[str, _Stop] = {}
    for row, line in enumerate(lines):
        column = 0
        for span in line:
            end = column + cell_len(span.text)
            if span.target:
                stop = latest.get(span.target)
                if stop is None or stop.pieces[-1].row < row - 1:
                    stop = latest[span.target] = _Stop(span.target, [])
                    stops.append(stop)
                stop.pieces.append(_Piece(row, range(column, end)))
            column = end
    return stops

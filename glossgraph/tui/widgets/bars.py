"""A few lines that do not scroll: tabs, a preview, the footer of keys."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from textual import events
from textual.message import Message
from textual.strip import Strip

from glossgraph.markup.terminal import Line, Span, width_of
from glossgraph.tui.palette import Painted
from glossgraph.tui.widgets.page import Layout

# Each key as it is shown, and what it does.
Keys = Sequence[tuple[str, str]]

_TEXTUAL_NAMES = {
    "/": "slash",
    "?": "question_mark",
    "Esc": "escape",
    "Enter": "enter",
    "Tab": "tab",
    "!": "exclamation_mark",
    "*": "asterisk",
}


class Note(Painted):
    @dataclass
    class Clicked(Message):
        target: str

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._lay_out: Layout = lambda _: []

    @property
    def lines(self) -> list[Line]:
        return self._lay_out(self.size.width)

    def show(self, layout: Layout) -> None:
        self._lay_out = layout
        self.refresh()

    def render_line(self, y: int) -> Strip:
        return self.paint(next(iter(self.lines[y:]), []))

    def on_click(self, event: events.Click) -> None:
        column = event.get_content_offset_capture(self).x
        for span in next(iter(self.lines), []):
            if 0 <= column < cell_len(span.text) and span.target:
                self.clicked(span.target)
            column -= cell_len(span.text)

    def clicked(self, target: str) -> None:
        self.post_message(self.Clicked(target))


class KeyBar(Note):
    """Textual's own footer mounts a widget for every key, again at each change of focus."""

    def __init__(self, keys: Keys = (), if_room: Keys = ()) -> None:
        super().__init__()
        self.offer(keys, if_room)

    def offer(self, keys: Keys, if_room: Keys = ()) -> None:
        def spans(pairs: Keys) -> Line:
            return [
                span
                for key, does in pairs
                for span in (Span(f" {key} ", ("title",), key), Span(f"{does} ", (), key))
            ]

        def layout(width: int) -> list[Line]:
            # The last two, such as Help and Quit, keep their place at the end.
            first, last = keys[:-2], keys[-2:]
            extra = list(if_room)
            while extra and width_of(spans([*keys, *extra])) > width:
                extra.pop()
            return [spans([*first, *extra, *last])]

        self.show(layout)

    def clicked(self, target: str) -> None:
        if target.startswith("^"):
            self.app.simulate_key("ctrl+" + target.removeprefix("^").lower())
        else:
            self.app.simulate_key(_TEXTUAL_NAMES.get(target, target))

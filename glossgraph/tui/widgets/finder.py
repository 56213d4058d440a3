"""A search box over a list of terms."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widgets import Input

from glossgraph.errors import GlossgraphError
from glossgraph.glossary import Glossary
from glossgraph.markup.terminal import Line, Span, spoken, styled
from glossgraph.model import Listed, Term
from glossgraph.picking import KEYS
from glossgraph.selection import uses_keys
from glossgraph.tui.palette import Painted
from glossgraph.views.pieces import Mastery, mark, said

ByHistory = Callable[[str], Iterable[str]]

_MOST_RESULTS = 60
# With a topic, most results are filtered out afterwards.
_MOST_RESULTS_TO_FILTER = 600


class TermList(ScrollView, Painted, can_focus=True):
    """Draws only the rows in view, so that ten thousand cost no more than ten."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "move(1)", show=False),
        Binding("up,k", "move(-1)", show=False),
        Binding("pagedown,ctrl+d", "move(15)", show=False),
        Binding("pageup,ctrl+u", "move(-15)", show=False),
        Binding("end,G", "move(1000000)", show=False),
        Binding("home,g", "move(-1000000)", show=False),
        Binding("enter,right,l", "choose", show=False),
    ]

    @dataclass
    class Moved(Message):
        key: str

    @dataclass
    class Chosen(Message):
        key: str

    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[Listed] = ()
        self.cursor = 0
        self.mastery: Mastery | None = None
        # The student's own marks, which take the place of ours.
        self.signs: Mapping[str, str] = {}

    def fill(self, rows: Sequence[Listed]) -> None:
        self.rows = rows
        self.virtual_size = Size(0, len(rows))
        self._place(0)

    def point_at(self, key: str) -> None:
        self._place(next((index for index, row in enumerate(self.rows) if row.id == key), -1))

    def on_resize(self) -> None:
        self._place(self.cursor)

    def _place(self, cursor: int) -> None:
        self.cursor = cursor
        if cursor >= 0:
            self.scroll_to_region(
                Region(0, max(cursor - 2, 0), 1, 5), animate=False, immediate=True
            )
        self.refresh()

    def action_move(self, rows: int) -> None:
        if self.rows:
            self._place(min(max(self.cursor + rows, 0), len(self.rows) - 1))
            self._announce(self.Moved(self.rows[self.cursor].id))

    def action_choose(self) -> None:
        if self.rows:
            self._announce(self.Chosen(self.rows[max(self.cursor, 0)].id))

    def _announce(self, message: Message) -> None:
        # A message stops bubbling at its sender, which is the Finder when that made the call.
        self.post_message(message.set_sender(self))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and (row := offset.y + self.scroll_offset.y) < len(self.rows):
            self._place(row)
            self.action_choose()

    def render_line(self, y: int) -> Strip:
        row, width = y + self.scroll_offset.y, self.size.width - self.scrollbar_size_vertical
        line = [styled(" Nothing matches.", "muted")] if row == 0 else []
        if row < len(self.rows):
            key, title = self.rows[row].id, self.rows[row].title
            sign = (
                styled(self.signs[key], "title")
                if key in self.signs
                else mark((self.mastery or {}).get(key))
            )
            marks = [] if self.mastery is None else [Span(" "), sign]
            room = width - len(marks) - 1
            title = spoken(title)
            title = title if len(title) <= room else title[: room - 1] + "…"
            styles = ("link", "focus") if row == self.cursor else ()
            line = [*marks, Span(" "), styled(title.ljust(room), *styles)]
        return self.paint(line)


class Finder(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "move(1)", show=False),
        Binding("up", "move(-1)", show=False),
    ]

    def __init__(self, glossary: Glossary, by_history: ByHistory | None = None) -> None:
        super().__init__()
        self._glossary, self._by_history = glossary, by_history
        # The words that were searched for; or what is wrong with a selection.
        self._words = self._mistake = ""
        self.topic: str | None = None
        self.box = Input(placeholder="/ to search", compact=True)
        self.terms = TermList()
        self._listed_for = ""

    def compose(self) -> ComposeResult:
        yield self.box
        yield self.terms

    def update(self) -> None:
        self._listed_for = query = self.box.value
        self._words = self._mistake = ""
        if query.strip():
            rows = [Listed(term.id, term.title, term.topic) for term in self._found(query)]
        else:
            rows = self._glossary.listing()
        if self.topic is not None:
            rows = [row for row in rows if row.topic == self.topic]
        self.terms.fill(rows)

    def _found(self, query: str) -> list[Term]:
        if not uses_keys(query, KEYS):
            self._words = query
            most = _MOST_RESULTS if self.topic is None else _MOST_RESULTS_TO_FILTER
            return self._glossary.search(query, most)
        try:
            return self._glossary.query(query, self._by_history)
        except GlossgraphError as error:
            self._mistake = str(error)
            return []

    def remark(self, entry_id: str) -> list[Line]:
        if self._mistake:
            return [[styled(line, "bad")] for line in self._mistake.split("\n")]
        if not (self._words and entry_id):
            return []
        match = self._glossary.match(self._glossary.term(entry_id), self._words)
        if match.passage == match.term.summary and not match.is_poor:
            return []  # The page opens with it.
        lead = styled("A poor match: ", "bad") if match.is_poor else styled("Found: ", "muted")
        return [[lead, *said(match.passage)]]

    def on_input_changed(self) -> None:
        # Keys typed faster than searches finish are all answered by one.
        if self.box.value != self._listed_for:
            self.update()
            if self.box.value.strip():
                self.terms.action_move(0)

    def on_input_submitted(self) -> None:
        self.on_input_changed()
        self.terms.action_choose()

    def action_move(self, rows: int) -> None:
        self.terms.action_move(rows)

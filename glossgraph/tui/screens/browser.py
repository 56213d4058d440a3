"""The main screen: the terms on the left, and the reading pane on the right."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.screen import Screen

from glossgraph.errors import GlossgraphError
from glossgraph.glossary import Glossary
from glossgraph.markup.terminal import Line, Span, chop, styled, wrap
from glossgraph.markup.tree import is_web_address
from glossgraph.model import counted, topic_title
from glossgraph.tui.places import TABS, Place, tab_line
from glossgraph.tui.screens import pickers
from glossgraph.tui.widgets.bars import KeyBar, Note
from glossgraph.tui.widgets.finder import ByHistory, Finder, TermList
from glossgraph.tui.widgets.page import Page
from glossgraph.tui.widgets.reader import Reader
from glossgraph.views.pieces import Mastery, said, shown

_WIDE_VIEWS = ("map", "code", "figure", "compare")
_ROOM_FOR_BOTH = 120
_KEYS = [
    ("/", "Search"),
    ("m", "Map"),
    ("c", "Code"),
    ("r", "Run"),
    ("z", "Quiz"),
    ("b", "Back"),
    ("?", "Help"),
    ("q", "Quit"),
]
_MORE_KEYS = [
    ("t", "Topic"),
    ("p", "Prereqs"),
    ("d", "Figure"),
    ("w", "Way to"),
    ("v", "Versus"),
    ("s", "Progress"),
    ("E", "Exam"),
    ("e", "Edit"),
]


class BrowserScreen(Screen[None]):
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        # With priority, the keys typed right after it already go to the box.
        Binding("slash", "search", "Search", priority=True),
        Binding("t", "topic", "Filter by topic"),
        Binding("m", "view('map')", "Map of the neighbourhood"),
        Binding("p", "view('prereqs')", "Prerequisites"),
        Binding("w", "with_other('path')", "Way to another term"),
        Binding("v", "with_other('compare')", "Compare with another entry"),
        Binding("c", "view('code')", "Code"),
        Binding("r", "run", "Change and run the example"),
        Binding("d", "view('figure')", "Figure"),
        Binding("b,backspace,alt+left", "retrace(True)", "Back"),
        Binding("f,alt+right", "retrace(False)", "Forward"),
        Binding("z", "quiz", "Quiz on what is in view"),
        Binding("Z", "app.study", "Today's study"),
        Binding("M", "app.study(True)", "Mock exam"),
        Binding("P", "app.study(False, True)", "Placement test"),
        Binding("R", "app.redo", "Redo misses, weak entries or confused pairs"),
        Binding("E", "app.exam", "Set the exam"),
        Binding("asterisk", "app.toggle_mark('star')", "Star the entry"),
        Binding("x", "app.toggle_mark('skip')", "Skip the entry: I know this"),
        Binding("n", "app.note", "Keep a note on the entry"),
        Binding("i", "shape", "What the course rests on"),
        Binding("s", "app.stats", "Progress"),
        Binding("e", "app.edit", "Edit the entry"),
        Binding("T", "app.switch_theme", "Light or dark"),
        Binding("question_mark", "app.help", "Help"),
        Binding("q", "app.quit"),
        Binding("escape", "leave"),
    ]

    @dataclass
    class QuizWanted(Message):
        terms: list[str]

    def __init__(self, glossary: Glossary, start: str | None, by_history: ByHistory) -> None:
        super().__init__()
        self._glossary, self._start = glossary, start
        self.finder, self.reader = Finder(glossary, by_history), Reader(glossary)
        self._tabs, self._preview = Note(id="tabs"), Note(id="preview")

    def compose(self) -> ComposeResult:
        yield self.finder
        yield Vertical(self._tabs, self.reader, self._preview)
        yield KeyBar(_KEYS, _MORE_KEYS)

    def on_mount(self) -> None:
        self.reload(self._start)
        (self.reader if self._start else self.finder.terms).focus()

    def reload(self, entry_id: str | None, keep_view: bool = False) -> None:
        self.finder.update()
        self._title_list()
        rows = self.finder.terms.rows
        if entry_id or rows:
            kept = self.reader.place if keep_view else None
            self.reader.go((kept or Place(""))._replace(entry=entry_id or rows[0].id))
            self.on_reader_arrived()
        self.reader.redraw()

    def mark(self, mastery: Mastery, signs: Mapping[str, str], notes: Mapping[str, str]) -> None:
        self.finder.terms.signs, self.reader.notes = signs, notes
        self.finder.terms.mastery = self.reader.mastery = mastery
        self.finder.terms.refresh()
        self.reader.redraw()

    def open(self, target: str | None) -> None:
        if target and is_web_address(target):
            self.app.open_url(target)
        elif target:
            # A link on the map moves the map.
            on_map = self.reader.place and self.reader.place.view == "map" and self.reader.has_focus
            self.reader.go(Place(target, "map" if on_map else "entry"))
            self.reader.focus()

    def _title_list(self) -> None:
        topic, left_out = self.finder.topic, len(self._glossary.left_out)
        self.finder.border_title = Content(
            self._glossary.settings.title if topic is None else topic_title(topic)
        )
        count = counted(len(self.finder.terms.rows), "entry", "entries")
        self.finder.border_subtitle = count + f", {left_out} left out" * bool(left_out)

    def on_input_changed(self) -> None:
        self._title_list()
        rows = self.finder.terms.rows
        self._show_remark(rows[0].id if rows else "")

    def on_descendant_focus(self) -> None:
        self._share_width()

    def on_resize(self) -> None:
        self._share_width()

    def _share_width(self) -> None:
        """On a narrow terminal, the list makes way for a view that needs the room."""
        is_wide = self.reader.place is not None and self.reader.place.view in _WIDE_VIEWS
        is_narrow = self.size.width < _ROOM_FOR_BOTH
        self.finder.display = not (is_wide and is_narrow and self.focused is self.reader)

    def on_reader_arrived(self) -> None:
        self._share_width()
        if place := self.reader.place:
            self.finder.terms.point_at(place.entry)
            self._tabs.show(lambda _: [tab_line(place.view)])

    def on_note_clicked(self, message: Note.Clicked) -> None:
        if message.target in TABS:
            self.action_view(message.target)

    def on_term_list_moved(self, message: TermList.Moved) -> None:
        view = self.reader.place.view if self.reader.place else ""
        self.reader.go(Place(message.key, view if view in TABS else "entry"), passing=True)
        self._show_remark(message.key)

    def _show_remark(self, entry_id: str = "") -> None:
        """Under the page: a mistake in a selection, or why the entry in view was found."""
        lines = self.finder.remark(entry_id)
        self._preview.display = bool(lines)
        self._preview.show(
            lambda width: [
                row for line in lines for row in (chop if len(lines) > 2 else wrap)(line, width)
            ]
        )

    def on_term_list_chosen(self, message: TermList.Chosen) -> None:
        self.reader.go(Place(message.key), passing=True)
        self.open(message.key)

    def on_page_followed(self, message: Page.Followed) -> None:
        self.open(message.target)

    def on_page_pointed(self, message: Page.Pointed) -> None:
        term = self._glossary.get(message.target)
        words: Line = (
            [*said(term.title, "title"), Span(": "), *shown(term.definition)]
            if term
            else [styled(message.target, "link")]
        )
        self._preview.display = bool(message.target)
        self._preview.show(lambda width: wrap(words, width))

    def action_search(self) -> None:
        self.finder.display = True
        self.set_focus(self.finder.box)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "search" or self.focused is not self.finder.box

    def action_leave(self) -> None:
        place = self.reader.place
        if self.reader.has_focus and place and place.view != "entry":
            self.reader.go(Place(place.entry))
        elif self.reader.has_focus or not self.finder.box.value:
            self.finder.terms.focus()
        else:
            self.finder.box.value = ""
            self.reload(place.entry if place else None)
            self.finder.terms.focus()

    def action_view(self, view: str) -> None:
        if place := self.reader.place:
            self.reader.go(Place(place.entry, "entry" if place.view == view else view))
            self.reader.focus()

    def action_run(self) -> None:
        from glossgraph.tui.screens.playground import PlaygroundScreen

        if place := self.reader.place:
            self.reader.cancel()
            try:
                entry = self._glossary.entry(place.entry)
                part = "figure" if place.view == "figure" and entry.figure else "example"
                self.app.push_screen(PlaygroundScreen(self._glossary, entry, part))
            except (GlossgraphError, OSError) as error:
                self.notify(str(error), markup=False)

    def action_retrace(self, back: bool) -> None:
        self.reader.retrace(back)

    def action_topic(self) -> None:
        def chosen(topic: str | None) -> None:
            if topic is not None:
                self.finder.topic = None if topic == pickers.ALL_TOPICS else topic
                self.reload(None)
                self.finder.terms.focus()

        self.app.push_screen(pickers.topic_picker(self._glossary), chosen)

    def action_shape(self) -> None:
        """Of the entries in the list."""
        from glossgraph.views.shape import shape

        terms = [self._glossary.term(row.id) for row in self.finder.terms.rows]
        layout = partial(shape, self._glossary, self._glossary.shape(terms))
        self.app.push_screen(pickers.page_dialog("The graph", layout), self.open)

    def action_with_other(self, view: str) -> None:
        entry = self._glossary.get(self.reader.place.entry) if self.reader.place else None
        if entry is None:
            return

        def chosen(other: str | None) -> None:
            if other:
                self.reader.go(Place(entry.id, view, other))
                self.reader.focus()

        picker = pickers.comparison_picker if view == "compare" else pickers.destination_picker
        self.app.push_screen(picker(self._glossary, entry), chosen)

    def action_quiz(self) -> None:
        place = self.reader.place
        if place is None or not self.reader.has_focus:
            is_narrowed = self.finder.topic is not None or self.finder.box.value.strip()
            terms = [row.id for row in self.finder.terms.rows] if is_narrowed else []
        elif place.view in ("prereqs", "path"):
            shown = (span.target for line in self.reader.lines for span in line if span.target)
            terms = list(dict.fromkeys([place.entry, *shown]))
        else:
            terms = [place.entry, place.other] if place.other else [place.entry]
        self.post_message(self.QuizWanted(terms))

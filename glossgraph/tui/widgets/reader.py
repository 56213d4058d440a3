"""The reading pane: a trail of places, and whatever code is running for the one in view."""

from collections.abc import Mapping

from textual.message import Message

from glossgraph.errors import GlossgraphError
from glossgraph.glossary import Glossary
from glossgraph.markup.terminal import Line
from glossgraph.model import Entry
from glossgraph.tui.places import Place, lay_out
from glossgraph.tui.widgets.page import Layout, Page
from glossgraph.views.pieces import Mastery, own_note, saying


class Reader(Page):
    class Arrived(Message):
        pass

    def __init__(self, glossary: Glossary) -> None:
        super().__init__()
        self._glossary = glossary
        self.mastery: Mastery | None = None
        self.notes: Mapping[str, str] = {}
        self.place: Place | None = None
        self._behind: list[tuple[Place, float]] = []
        self._ahead: list[tuple[Place, float]] = []
        self._is_passing = False
        self._figure: Layout = lambda _: []
        # Stands for the job under way, so that a late result of an earlier one is dropped.
        self._job: object | None = None

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def go(self, place: Place, passing: bool = False) -> None:
        """Places that are only passed, as the list's cursor moves, leave one step in the trail."""
        if place != self.place:
            if self.place and not (passing and self._is_passing):
                self._behind.append((self.place, self.scroll_y))
            self._ahead.clear()
            self._arrive(place, 0)
        self._is_passing = passing

    def retrace(self, back: bool) -> None:
        source, sink = (self._behind, self._ahead) if back else (self._ahead, self._behind)
        if source and self.place:
            sink.append((self.place, self.scroll_y))
            self._is_passing = False
            self._arrive(*source.pop())

    def redraw(self, scroll: float | None = None) -> None:
        self.show(self._layout, scroll)

    def cancel(self) -> None:
        if self._job:
            self._job = None
            self._glossary.runner.stop()

    def on_unmount(self) -> None:
        self.cancel()

    def _layout(self, width: int) -> list[Line]:
        if self.place is None:
            return saying(f"There are no entries in {self._glossary.root}.")(width)
        page = lay_out(self._glossary, self.place, width, self.mastery, self._figure(width))
        note = self.notes.get(self.place.entry, "") if self.place.view == "entry" else ""
        return [*own_note(note, width)[1:], [], *page] if note else page

    def _arrive(self, place: Place, scroll: float) -> None:
        self.cancel()
        self.place, self._figure = place, lambda _: []
        if place.view == "figure":
            self._start_drawing(place.entry)
        self.redraw(scroll)
        self.post_message(self.Arrived())

    def _draw(self, entry: Entry) -> Layout:
        from glossgraph.views.running import TALLEST_PLOT, panels, why_no_figure

        plots = self._glossary.figure(entry)
        if not plots:
            return saying(why_no_figure(entry))
        return lambda width: panels(plots, width, min(self.size.height - 2, TALLEST_PLOT))

    def _start_drawing(self, entry_id: str) -> None:
        job = self._job = object()
        app = self.app
        self._figure = saying("Drawing…")

        def finish(result: Layout) -> None:
            if self._job is job:
                self._job, self._figure = None, result
                self.redraw()

        def in_thread() -> None:
            try:
                entry = self._glossary.entry(entry_id)
                result = self._draw(entry) if self._job is job else self._figure
            except GlossgraphError as error:
                result = saying(str(error), "bad")
            if self._job is job:
                app.call_from_thread(finish, result)

        self.run_worker(in_thread, thread=True)

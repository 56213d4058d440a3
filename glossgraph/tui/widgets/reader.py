"""The reading pane: a trail of places, and whatever code is running for the one in view."""

from collections.abc import Callable, Mapping

from textual.message import Message

from glossgraph.errors import GlossgraphError
from glossgraph.glossary import Glossary
from glossgraph.markup.terminal import Line, styled, wrap
from glossgraph.model import Entry
from glossgraph.tui.places import Place, lay_out
from glossgraph.tui.widgets.page import Layout, Page
from glossgraph.views.pieces import Mastery, own_note


def _saying(words: str, style: str = "muted") -> Layout:
    return lambda width: wrap([styled(words, style)], width)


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
        self._ran: Layout = lambda _: []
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
            return _saying(f"There are no entries in {self._glossary.root}.")(width)
        page = lay_out(self._glossary, self.place, width, self.mastery, self._ran(width))
        note = self.notes.get(self.place.entry, "") if self.place.view == "entry" else ""
        return [*own_note(note, width)[1:], [], *page] if note else page

    def _arrive(self, place: Place, scroll: float) -> None:
        self.cancel()
        self.place, self._ran = place, lambda _: []
        if place.view == "figure":
            self._start("Drawing…", self._draw)
        self.redraw(scroll)
        self.post_message(self.Arrived())

    def _draw(self, entry: Entry) -> Layout:
        from glossgraph.views.running import TALLEST_PLOT, panels, why_no_figure

        plots = self._glossary.figure(entry)
        if not plots:
            return _saying(why_no_figure(entry))
        return lambda width: panels(plots, width, min(self.size.height - 2, TALLEST_PLOT))

    def _start(self, waiting: str, work: Callable[[Entry], Layout]) -> None:
        assert self.place
        job = self._job = object()
        entry_id, app = self.place.entry, self.app
        self._ran = _saying(waiting)

        def finish(result: Layout) -> None:
            if self._job is job:
                self._job, self._ran = None, result
                self.redraw()

        def in_thread() -> None:
            try:
                entry = self._glossary.entry(entry_id)
                result = work(entry) if self._job is job else self._ran
            except GlossgraphError as error:
                result = _saying(str(error), "bad")
            if self._job is job:
                app.call_from_thread(finish, result)

        self.run_worker(in_thread, thread=True)

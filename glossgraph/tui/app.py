"""The application: its screens, themes and commands."""

import contextlib
import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from textual import work
from textual.app import App, SuspendNotSupported, SystemCommand
from textual.binding import Binding
from textual.message import Message
from textual.screen import Screen

from glossgraph import locations
from glossgraph.errors import GlossgraphError
from glossgraph.glossary import Glossary
from glossgraph.tui import palette
from glossgraph.tui.screens.browser import BrowserScreen
from glossgraph.tui.screens.pickers import list_picker, page_dialog

if TYPE_CHECKING:
    from glossgraph.study.records import Record
    from glossgraph.study.sitting import Sitting
    from glossgraph.study.student import Student

_LOOKS_EVERY_SECONDS = 1


class GlossgraphApp(App[None]):
    CSS_PATH = "styles.tcss"
    TITLE = "glossgraph"

    class Edited(Message):
        """An entry has been saved by another program."""

    def __init__(
        self,
        glossary: Glossary,
        start: str | None = None,
        quiz: "tuple[Student, Sitting] | None" = None,
    ) -> None:
        # With the terminal's own colours, NO_COLOR means none rather than shades of grey.
        super().__init__(ansi_color=bool(os.environ.get("NO_COLOR")) or None)
        self.glossary, self._quiz = glossary, quiz
        self.browser = BrowserScreen(
            glossary, start, lambda state: self.student.entries_that_are(state)
        )
        # The file of each entry that an edit has made unreadable, so that it can be mended.
        self._broken: dict[str, str] = {}
        self._theme_file = locations.data_folder() / "theme"
        for theme in (palette.DARK, palette.LIGHT):
            self.register_theme(theme)
        saved = ""
        with contextlib.suppress(OSError, ValueError):
            saved = self._theme_file.read_text("utf-8")
        self.theme = self._saved_theme = (
            saved if saved in self.available_themes else palette.DARK.name
        )

    @cached_property
    def student(self) -> "Student":
        from glossgraph.study.student import Student

        return self._quiz[0] if self._quiz else Student(self.glossary)

    def get_default_screen(self) -> Screen[None]:
        return Screen() if self._quiz else self.browser

    def on_mount(self) -> None:
        if self._quiz:
            from glossgraph.tui.screens.quiz import QuizScreen

            self.push_screen(QuizScreen(*self._quiz), lambda _: self.exit())
        else:
            # The first frame does not wait for the history.
            self.call_after_refresh(self.set_timer, 0.05, self._greet)
            self.set_interval(_LOOKS_EVERY_SECONDS, self._notice_edits)

    def on_unmount(self) -> None:
        if self.theme != self._saved_theme:
            with contextlib.suppress(OSError):
                self._theme_file.parent.mkdir(parents=True, exist_ok=True)
                self._theme_file.write_text(self.theme, "utf-8")

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        for binding in Binding.make_bindings(
            BrowserScreen.BINDINGS if screen is self.browser else []
        ):
            if binding.description and "+" not in binding.key and binding.key != "backspace":
                run = partial(self.run_action, binding.action, screen)
                yield SystemCommand(
                    binding.description, f"Key: {self.get_key_display(binding)}", run
                )
        yield from super().get_system_commands(screen)

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (GlossgraphError, OSError) as error:
            self.notify(str(error), severity="error", timeout=12, markup=False)

    def _mark(self, _: object = None) -> None:
        mastery: dict[str, float] = {}
        records: dict[str, Record] = {}
        with self._reporting():
            mastery, records = self.student.mastery(), self.student.records()
        signs = {each: "★" for each, record in records.items() if record.is_starred}
        signs |= {each: "✓" for each, record in records.items() if record.is_skipped}
        notes = {each: record.note for each, record in records.items() if record.note}
        self.browser.mark(mastery, signs, notes)

    def _greet(self) -> None:
        self._mark()
        with contextlib.suppress(GlossgraphError, OSError):  # Marking has said what is wrong.
            for notice in self.student.notices():
                self.notify(notice, severity="warning", timeout=20, markup=False)

    def on_browser_screen_quiz_wanted(self, message: BrowserScreen.QuizWanted) -> None:
        self.action_study(terms=message.terms)

    def action_study(
        self,
        mock: bool = False,
        place: bool = False,
        terms: Sequence[str] = (),
        redo: str | None = None,
    ) -> None:
        from glossgraph.tui.screens.quiz import QuizScreen

        self.browser.reader.cancel()
        with self._reporting():
            sitting = self.student.quiz(terms, mock=mock, place=place, redo=redo)
            self.push_screen(QuizScreen(self.student, sitting), self._mark)

    def action_redo(self) -> None:
        labels = {
            "missed": "The misses",
            "weak": "The weak entries",
            "confused": "The confused pairs",
        }
        self.push_screen(
            list_picker("Redo", labels), lambda redo: self.action_study(redo=redo) if redo else None
        )

    def action_stats(self, is_wanted: bool | None = True) -> None:
        from glossgraph.views.progress import stats

        with self._reporting():
            if is_wanted:
                layout = partial(stats, self.glossary, self.student.stats(), self.student.plan())
                self.push_screen(page_dialog("Progress", layout), self.browser.open)

    def action_exam(self) -> None:
        from glossgraph.tui.study_forms import exam_form

        with self._reporting():
            self.push_screen(exam_form(self.student), self.action_stats)

    def action_toggle_mark(self, kind: str) -> None:
        with self._reporting():
            if place := self.browser.reader.place:
                self.student.toggle(place.entry, kind)
                self._mark()

    def action_note(self) -> None:
        from glossgraph.tui.study_forms import note_form

        with self._reporting():
            if place := self.browser.reader.place:
                self.push_screen(note_form(self.student, place.entry), self._mark)

    def action_help(self) -> None:
        from glossgraph.tui.help import keys

        self.push_screen(page_dialog("Keys", keys))

    def action_switch_theme(self) -> None:
        self.theme = (palette.LIGHT if self.current_theme.dark else palette.DARK).name

    def action_edit(self) -> None:
        from glossgraph.tui.editor import edit

        if not self.browser.reader.place:
            return
        with self._reporting():
            self.glossary.require_editable()
            path = self._path_in_view()
            with contextlib.ExitStack() as stack:
                with contextlib.suppress(SuspendNotSupported):
                    stack.enter_context(self.suspend())
                if failure := edit(self.glossary.root / path):
                    self.notify(failure, severity="error", markup=False)
            self._take_in_edits()

    @work(thread=True, exclusive=True, group="watching")
    def _notice_edits(self) -> None:
        with contextlib.suppress(OSError):
            if self.glossary.is_stale():
                self.post_message(self.Edited())

    def on_glossgraph_app_edited(self) -> None:
        # A quiz keeps the entries that it began with, and a run is not cut short.
        if self.screen is self.browser and not self.browser.reader.is_busy:
            with self._reporting():
                self._take_in_edits()

    def _path_in_view(self) -> str:
        place = self.browser.reader.place
        term = self.glossary.get(place.entry) if place else None
        return term.path if term else self._broken.get(place.entry if place else "", "")

    def _take_in_edits(self) -> None:
        path, place = self._path_in_view(), self.browser.reader.place
        self.glossary.refresh()
        found = next((term.id for term in self.glossary.terms() if term.path == path), None)
        if place and not found:
            self._broken[place.entry] = path
        self.browser.reload(found or (place.entry if place else None), keep_view=True)
        for problem in self.glossary.problems_in(path):
            self.notify(str(problem), severity="error", timeout=12, markup=False)

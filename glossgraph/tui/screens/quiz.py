"""A quiz sitting."""

import contextlib
from collections.abc import Iterator
from functools import partial
from typing import ClassVar, Literal

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import Screen
from textual.widgets import Input

from glossgraph.errors import GlossgraphError
from glossgraph.markup.terminal import Line, spoken, styled
from glossgraph.quiz.answers import RATINGS
from glossgraph.quiz.feedback import Feedback
from glossgraph.quiz.question import Question
from glossgraph.study.sitting import Sitting
from glossgraph.study.student import SITTING_LENGTH, Student
from glossgraph.tui.places import Place, lay_out
from glossgraph.tui.screens.pickers import page_dialog
from glossgraph.tui.study_forms import note_form
from glossgraph.tui.widgets.bars import KeyBar, Note
from glossgraph.tui.widgets.page import Page
from glossgraph.views import quiz as views

Stage = Literal["asking", "rating", "marked", "report"]

_MARKING_KEYS = [("*", "Star"), ("x", "Skip"), ("n", "Note")]
# When a long page scrolls to the answer, this many lines of the question stay in view.
_QUESTION_LINES_KEPT = 4


class QuizScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(number), f"number('{number}')") for number in range(10)),
        Binding("o", "open"),
        Binding("O", "open(True)"),
        Binding("exclamation_mark", "overrule"),
        Binding("a", "accept"),
        Binding("asterisk", "toggle_mark('star')"),
        Binding("x", "toggle_mark('skip')"),
        Binding("n", "note_or_go_on"),
        # These work while an answer is being typed, too.
        Binding("ctrl+z", "undo", priority=True),
        Binding("ctrl+f", "flag", priority=True),
        Binding("ctrl+l", "later", priority=True),
        Binding("u", "undo"),
        Binding("escape,q", "finish"),
    ]

    def __init__(self, student: Student, sitting: Sitting) -> None:
        super().__init__()
        self._student, self.sitting = student, sitting
        self.stage: Stage = "asking"
        self._question: Question | None = None
        self._result: Feedback | None = None
        self._attempt = ""
        self.page, self._heading, self._keys = Page(), Note(id="tabs"), KeyBar()
        self._input = Input(select_on_focus=False)

    def compose(self) -> ComposeResult:
        yield Vertical(self._heading, self.page, self._input)
        yield self._keys

    def on_mount(self) -> None:
        self._next()
        self.call_after_refresh(self.run_worker, self._prepare, thread=True)
        if self.sitting.seconds_left is not None:
            self.set_interval(1, self._tick)

    @property
    def _shows_answer(self) -> bool:
        return self.stage in ("marked", "rating")

    def _tick(self) -> None:
        if self.stage != "report" and self.sitting.seconds_left == 0:
            self._next()
        elif self.stage == "asking":
            self._show_heading()

    def _show_heading(self) -> None:
        purpose = {"mock": "Mock exam · ", "place": "Placement · "}.get(self.sitting.purpose, "")
        title = "Results" if self.stage == "report" else views.progress(self.sitting)
        self._heading.show(lambda _: [[styled(f" {purpose}{title}", "heading")]])

    def _prepare(self) -> None:
        with contextlib.suppress(GlossgraphError):  # The first answer will say what is wrong.
            self._student.prepare()

    def _next(self) -> None:
        self._question, self._result = self.sitting.next(), None
        self._input.value = ""
        while self.sitting.notes:
            self.app.notify(self.sitting.notes.pop(0), severity="warning", markup=False)
        self._enter("asking" if self._question else "report")

    def _enter(self, stage: Stage) -> None:
        self.stage = stage
        question = self._question
        if stage in ("asking", "report"):
            self._show_heading()
        self._input.display = stage == "asking" and question is not None and not question.choices
        if question and question.self_graded:
            self._input.placeholder = "Answer here or in your head, then Enter"
        else:
            self._input.placeholder = "Your answer; Enter alone if you don't know"
        (self._input if self._input.display else self.page).focus()
        self.page.show(self._layout)
        if self._shows_answer and self.page.max_scroll_y:
            shown = len(views.question(question, self.page.size.width - 2)) if question else 0
            self.page.scroll_to(y=max(shown - _QUESTION_LINES_KEPT, 0), animate=False)
        self._keys.offer(self._main_keys(), if_room=self._further_keys())

    def _main_keys(self) -> list[tuple[str, str]]:
        if self.stage == "report":
            going_on = [] if self.sitting.mock else [("n", "Go on, weakest first")]
            return [*going_on, ("Esc", "Close")]
        if self.stage == "rating":
            keys = [(str(rating), name) for rating, name in RATINGS.items()] + [("o", "Entry")]
        elif self.stage == "marked":
            keys = [("Enter", "Next"), ("o", "Entry")]
            if self._result and self._result.confused_with:
                keys.append(("O", "Yours"))
            if self.sitting.can_overrule():
                keys.append(("!", "Overrule"))
            if self.sitting.can_accept():
                keys.append(("a", "Always accept"))
            keys.append(("u", "Undo"))
        else:
            keys = [("Enter", "Answer")]
            if self._question and self._question.choices:
                keys = [(f"1–{len(self._question.choices)}", "Choose"), ("0", "Don't know")]
            keys.append(("^L", "Later"))
            if self.sitting.results:
                keys.append(("^Z", "Undo"))
        return [*keys, ("Esc", "Finish")]

    def _further_keys(self) -> list[tuple[str, str]]:
        if self.stage == "report":
            return []
        marking = _MARKING_KEYS if self._shows_answer else []
        return [*marking, ("^F", "Flag")]

    def _layout(self, width: int) -> list[Line]:
        if self.stage == "report" or self._question is None:
            return views.report(self._student, self.sitting, width, overrule_links=True)
        lines = views.question(self._question, width, self._result)
        if self.stage != "asking" and not self._question.choices and self._attempt:
            lines += [[], *views.attempt(self._attempt, width)]
        if self.stage == "rating":
            lines += [[], *views.self_grading(self._question, width)]
        if self._result:
            note = self._student.note(self._question.entry)
            lines += [[], *views.feedback(self._result, width, note)]
        return lines

    def _answer(self, given: str, rating: int | None = None) -> None:
        try:
            result = self.sitting.answer(given, rating)
        except GlossgraphError as error:
            self.app.notify(str(error), severity="error", markup=False)
            return
        if result.try_again:
            self.app.notify(result.explanation, severity="warning", markup=False)
        elif self.sitting.mock or result.question.self_graded:
            self._next()
        else:
            self._result = result
            self._enter("marked")

    def on_input_submitted(self, message: Input.Submitted) -> None:
        self._attempt = message.value
        if self.stage == "asking" and self._question and self._question.self_graded:
            self._enter("rating")
        elif self.stage == "asking":
            self._answer(message.value)

    def on_page_followed(self, message: Page.Followed) -> None:
        if self.stage == "marked":
            self._next()
        elif self.stage == "report" and message.target.startswith("!"):
            self._overrule(int(message.target[1:]))
            self.page.show(self._layout, None)
        elif self.stage == "report":
            self._read(message.target)
        elif message.target.isdecimal():
            self.action_number(message.target)

    def action_number(self, number: str) -> None:
        if self.stage == "rating":
            self._answer(self._attempt, int(number))
        elif self.stage == "asking" and self._question and self._question.choices:
            self._answer("" if number == "0" else number)

    def action_open(self, mistaken: bool = False) -> None:
        if self._shows_answer and self._question:
            confused_with = self._result.confused_with if mistaken and self._result else None
            self._read(confused_with or self._question.entry)

    def _read(self, entry_id: str | None) -> None:
        glossary = self._student.glossary
        if entry_id and glossary.get(entry_id):
            layout = partial(lay_out, glossary, Place(entry_id), mastery={}, ran=[])
            self.app.push_screen(page_dialog("Entry", layout), self._read)

    def action_overrule(self) -> None:
        if self.stage == "marked":
            self._overrule(0)
            self._enter("marked")

    def _overrule(self, number: int) -> None:
        with self._reporting():
            self._result = self.sitting.overrule(number)

    def action_accept(self) -> None:
        if self.stage == "marked":
            with self._reporting():
                self._result = self.sitting.accept()
            self._enter("marked")

    def action_undo(self) -> None:
        if not (self.stage == "report" and self.sitting.mock):  # Its answers have been shown.
            with self._reporting():
                self.sitting.undo()
                self._next()

    def action_later(self) -> None:
        if self.stage == "asking":
            self.sitting.later()
            self._next()

    def action_flag(self) -> None:
        if self.stage != "report":
            with self._reporting():
                self.sitting.flag(self._question)
                self.app.notify("The question is flagged, and will not be asked again.")
                if self.stage != "marked":
                    self._next()

    def action_toggle_mark(self, kind: str) -> None:
        if self._shows_answer and self._question:
            with self._reporting():
                entry_id = self._question.entry
                title = spoken(self._student.glossary.term(entry_id).title)
                self.app.notify(
                    views.toggled(title, kind, self._student.toggle(entry_id, kind)), markup=False
                )

    def action_note_or_go_on(self) -> None:
        if self._shows_answer and self._question:
            form = note_form(self._student, self._question.entry)
            self.app.push_screen(form, lambda _: self.page.show(self._layout, None))
        elif self.stage == "report" and not self.sitting.mock:
            self.sitting.extend(SITTING_LENGTH)
            self._next()

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except GlossgraphError as error:
            self.app.notify(str(error), severity="error", markup=False)

    def action_finish(self) -> None:
        if self.stage != "report" and self.sitting.results:
            self._enter("report")
        else:
            self._student.close()
            self.dismiss()

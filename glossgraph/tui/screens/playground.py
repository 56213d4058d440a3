"""An entry's example or figure in an editor, with what it gives beside it."""

import contextlib
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content
from textual.screen import Screen
from textual.widgets import TextArea

from glossgraph.errors import GlossgraphError
from glossgraph.glossary import Glossary
from glossgraph.markup.terminal import spoken
from glossgraph.model import Entry
from glossgraph.runner.jobs import Output
from glossgraph.study.versions import OwnVersion
from glossgraph.tui.widgets.bars import KeyBar
from glossgraph.tui.widgets.page import Page
from glossgraph.views.pieces import saying
from glossgraph.views.running import scratch_outputs

_KEYS = [("^R", "Run, or stop"), ("^T", "Reset"), ("Tab", "Output"), ("Esc", "Back")]
# On a narrower terminal, the output goes below the code.
_SIDE_BY_SIDE = 120


class PlaygroundScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+r,f5", "run", priority=True),
        Binding("ctrl+t", "reset", priority=True),
        Binding("tab", "switch", priority=True),
        Binding("escape", "dismiss", priority=True),
    ]

    def __init__(self, glossary: Glossary, entry: Entry, part: str) -> None:
        super().__init__()
        self._runner, self._own = glossary.runner, OwnVersion(glossary, entry, part)
        self.editor = TextArea(self._own.read(), show_line_numbers=True)
        self.editor.border_title = Content(f"{spoken(entry.title)}: {part}")
        self.output = Page()
        # Stands for the run under way, so that a late result of an earlier one is dropped.
        self._job: object | None = None

    def compose(self) -> ComposeResult:
        yield Container(self.editor, self.output, id="panes")
        yield KeyBar(_KEYS)

    def on_mount(self) -> None:
        self.editor.focus()
        self.action_run()

    def on_resize(self) -> None:
        self.set_class(self.size.width >= _SIDE_BY_SIDE, "wide")

    def on_text_area_changed(self) -> None:
        try:
            self._own.keep(self.editor.text)
        except OSError as error:
            self.notify(f"Your version cannot be kept: {error}", severity="error", markup=False)
        self._say_whose()

    def on_unmount(self) -> None:
        self._stop()

    def _say_whose(self) -> None:
        self.editor.border_subtitle = "your version" * (self.editor.text != self._own.original)

    def _stop(self) -> None:
        if self._job:
            self._job = None
            self._runner.stop()

    def action_switch(self) -> None:
        (self.output if self.editor.has_focus else self.editor).focus()

    def action_reset(self) -> None:
        """As an edit, so that Ctrl+Z brings the student's version back."""
        self.editor.replace(self._own.original, (0, 0), self.editor.document.end)
        self._stop()
        self.action_run()

    def action_run(self) -> None:
        if self._job:
            self._stop()
            self.output.show(saying("Stopped."))
            return
        job = self._job = object()
        self._say_whose()
        self.output.show(saying("Running… Ctrl+R stops it."))
        self.run_worker(partial(self._run, job, self.editor.text), thread=True)

    def _run(self, job: object, source: str) -> None:
        try:
            outputs = self._runner.scratch(source)
        except GlossgraphError as error:
            outputs = [Output(error=f"It failed: {error}.")]
        if self._job is job:
            with contextlib.suppress(RuntimeError):  # The application has ended.
                self.app.call_from_thread(self._finish, job, outputs, source)

    def _finish(self, job: object, outputs: list[Output], source: str) -> None:
        if self._job is job:
            self._job, page = None, self.output
            page.show(lambda width: scratch_outputs(outputs, source, width, page.size.height))
            if outputs and outputs[-1].error:
                page.scroll_end(animate=False)

"""A dialog with a few lines to fill in."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Label

from glossgraph.errors import GlossgraphError


class Form(ModalScreen[bool]):
    """`fields` has each label and its first value. `submit` takes the values, or raises."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Close")]

    def __init__(
        self, title: str, fields: Mapping[str, str], submit: Callable[..., object]
    ) -> None:
        super().__init__()
        self._title, self._submit = title, submit
        self._inputs = {label: Input(value, compact=True) for label, value in fields.items()}
        self._fault = Label(id="fault")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog form") as box:
            box.border_title = Content(self._title)
            box.border_subtitle = "Enter saves · Esc closes"
            for label, line in self._inputs.items():
                yield Label(Content(label))
                yield line
            yield self._fault

    def on_input_submitted(self, message: Input.Submitted) -> None:
        message.stop()
        try:
            self._submit(*(line.value.strip() for line in self._inputs.values()))
        except GlossgraphError as error:
            self._fault.update(Content(str(error)))
        else:
            self.dismiss(True)

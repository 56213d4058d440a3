"""Small dialogs that choose a term or a topic, and one that only shows a page."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import ModalScreen

from glossgraph.glossary import Glossary
from glossgraph.tui.widgets.finder import Finder, TermList
from glossgraph.tui.widgets.page import Layout, Page


class Dialog(ModalScreen[str]):
    """Is dismissed with what was chosen, or with None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "dismiss", "Close")]

    def __init__(self, title: str, inside: Finder | TermList | Page) -> None:
        super().__init__()
        self._inside = inside
        inside.add_class("dialog")
        inside.border_title = Content(title)
        inside.border_subtitle = "Esc closes"

    def compose(self) -> ComposeResult:
        yield self._inside

    def on_term_list_chosen(self, message: TermList.Chosen) -> None:
        self.dismiss(message.key)

    def on_page_followed(self, message: Page.Followed) -> None:
        self.dismiss(message.target)


def term_picker(title: str, glossary: Glossary, suggested: Sequence[Sequence[str]]) -> Dialog:
    finder = Finder(glossary)
    finder.box.placeholder = "Type to search"
    finder.terms.fill(suggested or glossary.listing())
    return Dialog(title, finder)


def list_picker(title: str, rows: Sequence[Sequence[str]]) -> Dialog:
    choices = TermList()
    choices.fill(rows)
    return Dialog(title, choices)


def page_dialog(title: str, layout: Layout) -> Dialog:
    page = Page()
    page.show(layout, None)
    return Dialog(title, page)

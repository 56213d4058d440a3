"""Small dialogs that choose a term or a topic, and one that only shows a page."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import ModalScreen

from glossgraph.glossary import Glossary
from glossgraph.markup.terminal import spoken
from glossgraph.model import Listed, Term, natural, topic_title
from glossgraph.tui.widgets.finder import Finder, TermList
from glossgraph.tui.widgets.page import Layout, Page

# Not the empty string, which is the topic of the entries that have none.
ALL_TOPICS = "\0"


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


def destination_picker(glossary: Glossary, start: Term) -> Dialog:
    return _term_picker(f"From {spoken(start.title)} to", glossary.listing(), glossary)


def comparison_picker(glossary: Glossary, term: Term) -> Dialog:
    """It opens on the entry's neighbours, with those that it is contrasted with first."""
    links = sorted(glossary.links(term.id), key=lambda link: link.kind != "contrast_with")
    neighbours = _as_rows({link.target: link.title for link in links if not link.external})
    title = f"Compare {spoken(term.title)} with"
    return _term_picker(title, neighbours or glossary.listing(), glossary)


def _term_picker(title: str, suggested: Sequence[Listed], glossary: Glossary) -> Dialog:
    finder = Finder(glossary)
    finder.box.placeholder = "Type to search"
    finder.terms.fill(suggested)
    return Dialog(title, finder)


def topic_picker(glossary: Glossary) -> Dialog:
    sizes = Counter(row.topic for row in glossary.listing())
    topics = {each: f"{topic_title(each)} ({sizes[each]})" for each in sorted(sizes, key=natural)}
    return list_picker("Topic", {ALL_TOPICS: "All topics", **topics})


def list_picker(title: str, labels: Mapping[str, str]) -> Dialog:
    choices = TermList()
    choices.fill(_as_rows(labels))
    return Dialog(title, choices)


def _as_rows(labels: Mapping[str, str]) -> list[Listed]:
    return [Listed(key, label, topic="") for key, label in labels.items()]


def page_dialog(title: str, layout: Layout) -> Dialog:
    page = Page()
    page.show(layout, None)
    return Dialog(title, page)

"""What the reading pane can show, and how each is laid out."""

from typing import NamedTuple

from glossgraph.errors import GlossgraphError
from glossgraph.glossary import Glossary
from glossgraph.markup.terminal import Line, Span, Terminal, columns, styled, wrap
from glossgraph.model import Entry
from glossgraph.views import entry as entry_views
from glossgraph.views import graph as graph_views
from glossgraph.views.pieces import Mastery, said, section, shown

# The views that have a key of their own, in the order of the tabs.
TABS = {"entry": "Entry", "map": "Map", "prereqs": "Prereqs", "code": "Code", "figure": "Figure"}
READING_WIDTH = 96
# From this width, the links stand beside the text.
_TWO_COLUMNS = 116
_DIVIDER = "  │  "


class Place(NamedTuple):
    """`view` is a tab, or path or compare, which need an `other` entry."""

    entry: str
    view: str = "entry"
    other: str = ""


def tab_line(view: str) -> Line:
    """A view with no tab of its own has one while it is shown."""
    tabs = TABS if view in TABS else TABS | {view: view.capitalize()}
    return [
        Span(f" {title} ", ("link", "focus") if each == view else ("muted",), each)
        for each, title in tabs.items()
    ]


def lay_out(
    glossary: Glossary, place: Place, width: int, mastery: Mastery | None, ran: list[Line]
) -> list[Line]:
    """`ran` is the entry's figure, as far as its code has given it.

    Until `mastery` is known, code is not highlighted: the first frame waits for neither.
    """
    try:
        return _lay_out(glossary, place, width, mastery or {}, ran, mastery is not None)
    except GlossgraphError as error:
        return wrap([styled(str(error), "muted")], width)


def _lay_out(
    glossary: Glossary, place: Place, width: int, mastery: Mastery, ran: list[Line], colour: bool
) -> list[Line]:
    entry = glossary.entry(place.entry)
    narrow = min(width, READING_WIDTH)
    if place.view == "entry":
        return _entry_page(entry, width, mastery, colour)
    if place.view == "compare":
        return entry_views.comparison(glossary.compare(entry.id, place.other), width)
    if place.view == "path":
        heading = f"From {entry.title} to {glossary.term(place.other).title}"
        steps = graph_views.path(
            glossary, entry.id, glossary.path(entry.id, place.other), narrow, mastery
        )
        return [*wrap(said(heading, "title"), width), [], *steps]
    lines = wrap(said(entry.title, "title"), width)
    if place.view == "map":
        lines += [*wrap(shown(glossary.term(entry.id).definition, "muted"), narrow), []]
        return lines + graph_views.neighbourhood_map(glossary, entry.id, width, mastery)
    if place.view == "prereqs":
        return lines + _prerequisites(glossary, entry.id, width, mastery)
    if place.view == "figure":
        return [*lines, [], *ran]
    return lines + _code(glossary, entry, width)


def _entry_page(entry: Entry, width: int, mastery: Mastery, colour: bool) -> list[Line]:
    if width < _TWO_COLUMNS:
        width = min(width, READING_WIDTH)
        text = entry_views.body(entry, width, colour)
        return text + entry_views.connections(entry, width, mastery)
    text_width = min(READING_WIDTH, width * 3 // 5)
    links_width = width - text_width - len(_DIVIDER)
    text = entry_views.body(entry, text_width, colour)
    links = entry_views.connections(entry, links_width, mastery)[1:]  # Less its opening blank line.
    return columns([text, links], [text_width, links_width], _DIVIDER)


def _prerequisites(glossary: Glossary, entry_id: str, width: int, mastery: Mastery) -> list[Line]:
    is_stacked = width < _TWO_COLUMNS
    each = width if is_stacked else width // 2 - 3
    tree = graph_views.prerequisite_tree(glossary, entry_id, each, mastery)
    order = graph_views.lesson_plan(glossary, entry_id, each, mastery)
    left, right = section("What it builds on", tree), section("In learning order", order)
    return left + right if is_stacked else columns([left, right], [each, each])


def _code(glossary: Glossary, entry: Entry, width: int) -> list[Line]:
    example = Terminal().code(entry.example.rstrip(), "pycon", width) if entry.example else []
    lines = section("Example (r changes and runs it)", example)
    if not entry.code:
        return [*lines, [], [styled("This entry names no code.", "muted")]]
    code = glossary.code(entry.id)
    where = wrap([styled(f"{code.path}:{code.line}", "muted")], width)
    source = Terminal().code(code.source, "python", width)
    return lines + section("Reference implementation", where + source)

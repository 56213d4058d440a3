"""What the reading pane can show, and how each is laid out."""

from typing import NamedTuple

from glossgraph.errors import GlossgraphError
from glossgraph.glossary import Glossary
from glossgraph.markup.terminal import Line, Terminal, columns, styled, wrap
from glossgraph.views import entry as entry_views
from glossgraph.views import graph as graph_views
from glossgraph.views.pieces import Mastery, said, section, shown

# The views that have a key of their own, in the order of the tabs.
TABS = {"entry": "Entry", "map": "Map", "prereqs": "Prereqs", "code": "Code", "figure": "Figure"}
READING_WIDTH = 96
# From this width, the links stand beside the text.
_TWO_COLUMNS = 116


class Place(NamedTuple):
    """`view` is a tab, or path or compare, which need an `other` entry."""

    entry: str
    view: str = "entry"
    other: str = ""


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
        if width < _TWO_COLUMNS:
            return entry_views.body(entry, narrow, colour) + entry_views.connections(
                entry, narrow, mastery
            )
        widths = [min(READING_WIDTH, width * 3 // 5), 0]
        widths[1] = width - widths[0] - 5
        sides = [
            entry_views.body(entry, widths[0], colour),
            entry_views.connections(entry, widths[1], mastery)[1:],
        ]
        return columns(sides, widths, "  │  ")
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
        each = width if width < _TWO_COLUMNS else width // 2 - 3
        tree = section(
            "What it builds on", graph_views.prerequisite_tree(glossary, entry.id, each, mastery)
        )
        order = section(
            "In learning order", graph_views.lesson_plan(glossary, entry.id, each, mastery)
        )
        return lines + (
            tree + order if width < _TWO_COLUMNS else columns([tree, order], [each, each])
        )
    if place.view == "figure":
        return [*lines, [], *ran]
    example = Terminal().code(entry.example.rstrip(), "pycon", width) if entry.example else []
    lines += section("Example (r changes and runs it)", example)
    if not entry.code:
        return [*lines, [], [styled("This entry names no code.", "muted")]]
    code = glossary.code(entry.id)
    where = wrap([styled(f"{code.path}:{code.line}", "muted")], width)
    return lines + section(
        "Reference implementation", where + Terminal().code(code.source, "python", width)
    )

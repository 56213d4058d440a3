"""Commands that read the glossary."""

import re
import sys
from collections.abc import Iterable, Sequence
from itertools import zip_longest

import click

from glossgraph.cli.context import (
    glossary_option,
    json_option,
    name_argument,
    open_glossary,
    tag_option,
    term_argument,
)
from glossgraph.cli.output import has_colour, note, paint, print_json, print_lines, width
from glossgraph.errors import GlossgraphError
from glossgraph.glossary import Glossary
from glossgraph.model import Term

_WIDEST_ID_COLUMN, _WIDEST_LIST, _WIDEST_COMPARISON = 36, 400, 160


@click.command("browse")
@name_argument(required=False)
@glossary_option
def browse_command(term: str | None = None) -> None:
    """Open the terminal browser."""
    glossary = open_glossary()
    start = glossary.term(term).id if term else None
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise GlossgraphError(
            "The browser needs a terminal. In a script, use list, search or show."
        )
    from glossgraph.tui.app import GlossgraphApp

    GlossgraphApp(glossary, start).run()


def _print_terms(terms: Sequence[Term], passages: Sequence[str] = ()) -> None:
    """One line each, cut to the terminal's width but whole in a pipe."""
    longest = min(max((len(term.id) for term in terms), default=0), _WIDEST_ID_COLUMN)
    room = width(_WIDEST_LIST) - 1 if sys.stdout.isatty() else None
    colour = has_colour()
    rows = []
    for term, passage in zip_longest(terms, passages):
        title = f"{term.title} (draft)" if term.draft else term.title
        if room and "$" in title + (passage or ""):
            from glossgraph.markup.terminal import spoken, spoken_nodes

            is_definition = passage == term.summary
            title = spoken(title)
            passage = spoken_nodes(term.definition) if is_definition else spoken(passage or "")
        name, words = term.id.ljust(longest), f"{title}: {passage}" if passage else title
        if room and len(name) + 2 + len(words) > room:
            words = words[: max(room - len(name) - 3, 0)] + "…"
        rows.append(f"{paint(name, 'link') if colour else name}  {words}\n")
    print("".join(rows), end="", flush=True)


def _list(terms: Sequence[Term], as_json: bool) -> None:
    if as_json:
        print_json([term.as_json() for term in terms])
    else:
        _print_terms(terms)


def picked(glossary: Glossary, expression: str) -> list[Term]:
    """The history is opened only if the selection may ask about it."""

    def by_history(state: str) -> Iterable[str]:
        from glossgraph.study.student import Student

        return Student(glossary).entries_that_are(state)

    return glossary.query(expression, by_history)


@click.command("list")
@tag_option
@json_option
@glossary_option
def list_command(tags: tuple[str, ...], as_json: bool) -> None:
    """List the entries from A to Z."""
    glossary = open_glossary()
    terms = glossary.terms(tags)
    if not terms:
        note(f"There are no entries (.md files) in {glossary.root}.")
    _list(terms, as_json)


@click.command("query")
@click.argument("expression", nargs=-1, required=True, metavar="EXPR")
@json_option
@glossary_option
def query_command(expression: tuple[str, ...], as_json: bool) -> None:
    """List the entries that a selection picks, such as: tag:geostatistics not has:code"""
    # The shell has taken the quotation marks off term:"kriging variance".
    words = [re.sub(r'^([\w-]+:)([^":()]* [^":()]*)$', r'\1"\2"', each) for each in expression]
    terms = picked(open_glossary(), " ".join(words if len(words) > 1 else expression))
    if not terms:
        note("Nothing matches.")
    _list(terms, as_json)


@click.command("search")
@click.argument("query", nargs=-1, required=True)
@click.option(
    "--limit",
    type=click.IntRange(1, 10**6),
    default=20,
    show_default=True,
    help="At most this many.",
)
@json_option
@glossary_option
def search_command(query: tuple[str, ...], limit: int, as_json: bool) -> None:
    """Find entries by name or by description."""
    matches = open_glossary().matches(" ".join(query), limit)
    if not matches:
        note("Nothing matches.")
    elif matches[0].is_poor:
        note("Nothing matches well. These have only some of your words:")
    if as_json:
        print_json([match.as_json() for match in matches])
    else:
        _print_terms([match.term for match in matches], [match.passage for match in matches])


@click.command("show")
@name_argument()
@click.option("--code", is_flag=True, help="Add the source of its reference implementation.")
@click.option("--figure", is_flag=True, help="Add its figure.")
@json_option
@glossary_option
def show_command(term: str, code: bool, figure: bool, as_json: bool) -> None:
    """Print an entry."""
    glossary = open_glossary()
    entry = glossary.entry(term)
    if as_json:
        print_json(entry.as_json())
        return
    from glossgraph.markup.terminal import Terminal
    from glossgraph.views.entry import body, connections

    lines = body(entry, width(), has_colour())
    if figure:
        from glossgraph.views.running import figure_of

        lines += [[], *figure_of(glossary, entry, width())]
    lines += connections(entry, width())
    if code:
        lines += [
            [],
            *Terminal(colour=has_colour()).code(glossary.code(entry.id).source, "python", width()),
        ]
    print_lines(lines)


@click.command("compare")
@term_argument("first")
@term_argument("second")
@json_option
@glossary_option
def compare_command(first: str, second: str, as_json: bool) -> None:
    """Show two entries side by side."""
    compared = open_glossary().compare(first, second)
    if as_json:
        print_json(compared.as_json())
    else:
        from glossgraph.views.entry import comparison

        print_lines(comparison(compared, width(_WIDEST_COMPARISON)))

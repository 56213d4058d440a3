"""Commands that read the glossary."""

import sys
from collections.abc import Sequence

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
from glossgraph.model import LINK_LABELS, Term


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


def _print_terms(terms: Sequence[Term], as_json: bool, with_summary: bool) -> None:
    """One line each, cut to the terminal's width but whole in a pipe."""
    if as_json:
        print_json([term.as_json() for term in terms])
        return
    longest = min(max((len(term.id) for term in terms), default=0), 36)
    room = width(400) - 1 if sys.stdout.isatty() else None
    colour = has_colour()
    rows = []
    for term in terms:
        words = term.title + " (draft)" * term.draft
        defined = term.definition if with_summary else []
        if room and (term.packed_definition or "$" in words):
            from glossgraph.markup.terminal import spoken, spoken_nodes

            words = spoken(words) + (f": {spoken_nodes(defined)}" if defined else "")
        elif defined:
            words += f": {term.summary}"
        name = term.id.ljust(longest)
        if room and len(name) + 2 + len(words) > room:
            words = words[: max(room - len(name) - 3, 0)] + "…"
        rows.append(f"{paint(name, 'link') if colour else name}  {words}\n")
    print("".join(rows), end="", flush=True)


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
    _print_terms(terms, as_json, with_summary=False)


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
    terms = open_glossary().search(" ".join(query), limit)
    if not terms:
        note("Nothing matches.")
    _print_terms(terms, as_json, with_summary=True)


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


@click.command("related")
@name_argument()
@click.option(
    "--depth", type=click.IntRange(1), default=1, show_default=True, help="How many links away."
)
@click.option(
    "--kind",
    "kinds",
    type=click.Choice(list(LINK_LABELS)),
    multiple=True,
    help="Follow only this kind of link.",
)
@json_option
@glossary_option
def related_command(term: str, depth: int, kinds: tuple[str, ...], as_json: bool) -> None:
    """List an entry's neighbours by kind of link."""
    glossary = open_glossary()
    steps = glossary.related(term, depth, kinds)
    if as_json:
        print_json([step.as_json() for step in steps])
    else:
        from glossgraph.views.graph import related

        print_lines(related(glossary, term, steps, width()))


@click.command("path")
@term_argument("start")
@term_argument("end")
@json_option
@glossary_option
def path_command(start: str, end: str, as_json: bool) -> None:
    """Explain a shortest chain of links between two entries."""
    glossary = open_glossary()
    steps = glossary.path(start, end)
    if as_json:
        print_json([step.as_json() for step in steps])
    else:
        from glossgraph.views.graph import path

        print_lines(path(glossary, start, steps, width()))


@click.command("prereqs")
@name_argument()
@json_option
@glossary_option
def prereqs_command(term: str, as_json: bool) -> None:
    """List what to learn before an entry, first things first."""
    glossary = open_glossary()
    if as_json:
        print_json([each.as_json() for each in glossary.prereqs(term)])
    else:
        from glossgraph.views.graph import lesson_plan

        print_lines(lesson_plan(glossary, term, width()))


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

        print_lines(comparison(compared, width(160)))

"""Commands that ask about the graph."""

import click

from glossgraph.cli.context import (
    glossary_option,
    json_option,
    name_argument,
    open_glossary,
    term_argument,
    where_option,
)
from glossgraph.cli.output import print_json, print_lines, width
from glossgraph.cli.reading import picked
from glossgraph.model import LINK_LABELS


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


@click.command("graph")
@where_option
@json_option
@glossary_option
def graph_command(where: str | None, as_json: bool) -> None:
    """Show what the course rests on, what bridges its fields, and what is cut off."""
    glossary = open_glossary()
    shape = glossary.shape(None if where is None else picked(glossary, where))
    if as_json:
        print_json(shape.as_json())
    else:
        from glossgraph.views.shape import shape as shown

        print_lines(shown(glossary, shape, width()))

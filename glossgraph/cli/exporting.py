"""Commands that publish a glossary. Drafts and comments are never part of it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from glossgraph.cli.context import Command, glossary_option, open_glossary, tag_option, where_option
from glossgraph.cli.output import note, say
from glossgraph.export.edition import Edition, Written
from glossgraph.files import refuse_to_replace
from glossgraph.model import counted

_seed_option = click.option(
    "--seed", type=int, default=0, show_default=True, help="Draws other options and numbers."
)


def _choosing(command: Command) -> Command:
    return tag_option(where_option(glossary_option(command)))


def _to_file(command: Command) -> Command:
    return click.argument("file", type=click.Path(dir_okay=False, path_type=Path))(
        _choosing(command)
    )


def _export(
    chosen: dict[str, Any], target: Path, write: Callable[[Edition, Path], Written], *noun: str
) -> None:
    edition = Edition(open_glossary(warn=False), **chosen)
    written = write(edition, target)
    entrance = target / "index.html" if target.is_dir() else target
    # Sent to a device or a pipe, the export may be standard output itself.
    (say if entrance.is_file() else note)(f"Wrote {counted(written.total, *noun)} to {entrance}.")
    for remark in dict.fromkeys([*edition.report(), *written.notes]):
        note(remark)


@click.group("export")
@glossary_option
def export_command() -> None:
    """Write the course site, the graph, or the questions."""


@export_command.command("html")
@click.argument("target", type=click.Path(path_type=Path), metavar="DIR")
@click.option(
    "--single-file", is_flag=True, help="Write the graph and its definitions as one HTML file."
)
@_choosing
def html(target: Path, single_file: bool, **chosen: Any) -> None:
    """The course site, entered at index.html."""
    from glossgraph.export.site.build import is_single_file_export, write_single_file, write_site

    if single_file:
        page = target if target.suffix in (".html", ".htm") else target / "index.html"
        refuse_to_replace(page, is_single_file_export, "the graph's page")
        _export(chosen, page, write_single_file, "entry", "entries")
    else:
        _export(chosen, target, partial(write_site, parallel=True), "entry", "entries")


@export_command.command("json")
@_to_file
def json_(file: Path, **chosen: Any) -> None:
    """Every entry, as show --json gives it."""
    from glossgraph.export.data import is_json_export, write_json

    refuse_to_replace(file, is_json_export, "entries")
    _export(chosen, file, write_json, "entry", "entries")


@export_command.command("graphml")
@_to_file
def graphml(file: Path, **chosen: Any) -> None:
    """The graph, for Gephi, yEd or Cytoscape."""
    from glossgraph.export.data import is_graphml_export, write_graphml

    refuse_to_replace(file, is_graphml_export, "the graph")
    _export(chosen, file, write_graphml, "node")


@export_command.command("questions")
@_to_file
@_seed_option
def questions(file: Path, seed: int, **chosen: Any) -> None:
    """The question bank, as JSON."""
    from glossgraph.export.data import is_questions_export, write_questions

    refuse_to_replace(file, is_questions_export, "questions")
    _export(chosen, file, partial(write_questions, seed=seed), "question")


@export_command.command("anki")
@_to_file
@_seed_option
def anki(file: Path, seed: int, **chosen: Any) -> None:
    """An Anki deck (.apkg) that updates in place when it is imported again."""
    from glossgraph.export.anki import is_deck_export, write_deck

    refuse_to_replace(file, is_deck_export, "a deck")
    _export(chosen, file, partial(write_deck, seed=seed), "note")


@export_command.command("gift")
@_to_file
@_seed_option
def gift(file: Path, seed: int, **chosen: Any) -> None:
    """A Moodle question bank."""
    from glossgraph.export.gift import is_gift_export, write_gift

    refuse_to_replace(file, is_gift_export, "a Moodle bank")
    _export(chosen, file, partial(write_gift, seed=seed), "question")

"""Commands that publish a glossary. Drafts and comments are never part of it."""

from collections.abc import Callable
from pathlib import Path

import click

from glossgraph.cli.context import Command, glossary_option, open_glossary, tag_option
from glossgraph.cli.output import note, say
from glossgraph.export.edition import Edition
from glossgraph.files import refuse_to_replace
from glossgraph.model import counted

_seed_option = click.option(
    "--seed", type=int, default=0, show_default=True, help="Draws other options and numbers."
)


def _to_file(command: Command) -> Command:
    file = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
    return file(tag_option(glossary_option(command)))


def _export(
    tags: tuple[str, ...], target: Path, write: Callable[[Edition], int], *noun: str
) -> None:
    edition = Edition(open_glossary(warn=False), tags)
    count = write(edition)
    # Sent to a device or a pipe, the export may be standard output itself.
    (say if target.is_file() else note)(f"Wrote {counted(count, *noun)} to {target}.")
    for remark in edition.report():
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
@tag_option
@glossary_option
def html(target: Path, single_file: bool, tags: tuple[str, ...]) -> None:
    """The course site, entered at index.html."""
    from glossgraph.export.site.build import write_single_file, write_site

    page = target if single_file and target.suffix in (".html", ".htm") else target / "index.html"
    if single_file:
        refuse_to_replace(page, b" data-alone>")
        _export(tags, page, lambda edition: write_single_file(edition, page), "entry", "entries")
    else:
        _export(
            tags,
            page,
            lambda edition: write_site(edition, target, parallel=True),
            "entry",
            "entries",
        )


@export_command.command("json")
@_to_file
def json_(file: Path, tags: tuple[str, ...]) -> None:
    """Every entry, as show --json gives it."""
    from glossgraph.export.data import write_json

    refuse_to_replace(file, b'{"entries"', ".json")
    _export(tags, file, lambda edition: write_json(edition, file), "entry", "entries")


@export_command.command("graphml")
@_to_file
def graphml(file: Path, tags: tuple[str, ...]) -> None:
    """The graph, for Gephi, yEd or Cytoscape."""
    from glossgraph.export.data import write_graphml

    refuse_to_replace(file, b"<graphml", ".graphml")
    _export(tags, file, lambda edition: write_graphml(edition, file), "node")


@export_command.command("questions")
@_to_file
@_seed_option
def questions(file: Path, tags: tuple[str, ...], seed: int) -> None:
    """The question bank, as JSON."""
    from glossgraph.export.data import write_questions

    refuse_to_replace(file, b'{"entry"', ".json")
    _export(tags, file, lambda edition: write_questions(edition, file, seed), "question")


@export_command.command("anki")
@_to_file
@_seed_option
def anki(file: Path, tags: tuple[str, ...], seed: int) -> None:
    """An Anki deck (.apkg) that updates in place when it is imported again."""
    from glossgraph.export.anki import write_deck

    refuse_to_replace(file, b"collection.anki2", ".apkg")
    _export(tags, file, lambda edition: write_deck(edition, file, seed), "note")


@export_command.command("gift")
@_to_file
@_seed_option
def gift(file: Path, tags: tuple[str, ...], seed: int) -> None:
    """A Moodle question bank."""
    from glossgraph.export.gift import write_gift

    refuse_to_replace(file, b"$CATEGORY", ".gift")
    _export(tags, file, lambda edition: write_gift(edition, file, seed), "question")

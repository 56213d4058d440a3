"""Commands that publish a glossary. Drafts and comments are never part of it."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from glossgraph.cli.context import Command, glossary_option, open_glossary, tag_option, where_option
from glossgraph.cli.output import note, say
from glossgraph.errors import GlossgraphError
from glossgraph.export.edition import Edition, Written
from glossgraph.files import refuse_to_replace
from glossgraph.model import counted

_seed_option = click.option(
    "--seed", type=int, default=0, show_default=True, help="Draws other options and numbers."
)


_fresh_seed_option = click.option(
    "--seed",
    type=click.IntRange(0),
    default=lambda: secrets.randbelow(10**9),
    help="Repeats an earlier export. By default a fresh one is drawn, and printed.",
)
_on_option = click.option(
    "--on",
    type=click.DateTime(["%Y-%m-%d"]),
    callback=lambda _, __, moment: moment and moment.date(),
    metavar="DATE",
    help="Export as of that day, rather than today.",
)


def _choosing(command: Command) -> Command:
    return tag_option(where_option(_on_option(glossary_option(command))))


def _to_file(command: Command) -> Command:
    return click.argument("file", type=click.Path(dir_okay=False, path_type=Path))(
        _choosing(command)
    )


def _export(
    chosen: dict[str, Any],
    target: Path,
    write: Callable[[Edition, Path], Written],
    *noun: str,
    how: str = "",
) -> None:
    edition = Edition(open_glossary(warn=False), **chosen)
    written = write(edition, target)
    entrance = target / "index.html" if (target / "index.html").is_file() else target
    # Sent to a device or a pipe, the export may be standard output itself.
    tell = say if entrance.is_file() or entrance.is_dir() else note
    tell(f"Wrote {counted(written.total, *noun)} to {entrance}{how}.")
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
@click.option(
    "--python",
    is_flag=False,
    flag_value="",
    metavar="[DIR]",
    help="Let students change and run the examples. DIR is a copy of the runtime, if you have one.",
)
@_choosing
def html(target: Path, single_file: bool, python: str | None, **chosen: Any) -> None:
    """The course site, entered at index.html."""
    from glossgraph.export.site.build import is_single_file_export, write_single_file, write_site
    from glossgraph.export.site.python.runtime import runtime_files

    if single_file and python is not None:
        raise click.UsageError("The single file has no examples, so it takes no --python.")
    if single_file:
        page = target if target.suffix in (".html", ".htm") else target / "index.html"
        refuse_to_replace(page, is_single_file_export, "the graph's page")
        _export(chosen, page, write_single_file, "entry", "entries")
    else:
        runtime = None if python is None else runtime_files(Path(python) if python else None, note)
        write = partial(write_site, parallel=True, runtime=runtime)
        _export(chosen, target, write, "entry", "entries")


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


@export_command.command("course")
@_to_file
def course(file: Path, **chosen: Any) -> None:
    """The students' edition, a zip that glossgraph -g FILE opens."""
    from glossgraph.export.course import KIND, write_course
    from glossgraph.export.zips import is_zip_of

    if file.suffix.lower() != ".zip":
        raise click.UsageError(f"End its name in .zip, as in {file.stem}.zip.")
    refuse_to_replace(file, partial(is_zip_of, KIND), "the course")
    _export(chosen, file, write_course, "entry", "entries")


def _assess(
    chosen: dict[str, Any], target: Path, write: Callable[..., Written], seed: int, noun: str
) -> None:
    from glossgraph.export.site.folder import MANIFEST

    if any((folder / MANIFEST).exists() for folder in (target, *target.resolve().parents)):
        raise GlossgraphError(f"{target} is within a site, and would be published. Name another.")
    for_examiner = chosen | {"audience": "examiner"}
    _export(for_examiner, target, partial(write, seed=seed), noun, how=f" with --seed {seed}")


@export_command.command("gift")
@_to_file
@_fresh_seed_option
def gift(file: Path, seed: int, **chosen: Any) -> None:
    """A Moodle question bank."""
    from glossgraph.export.assessment.gift import is_gift_export, write_gift

    refuse_to_replace(file, is_gift_export, "a Moodle bank")
    _assess(chosen, file, write_gift, seed, "question")


@export_command.command("qti")
@_to_file
@_fresh_seed_option
def qti(file: Path, seed: int, **chosen: Any) -> None:
    """Question banks for Canvas, as a QTI 1.2 zip."""
    from glossgraph.export.assessment.qti import KIND, write_qti
    from glossgraph.export.zips import is_zip_of

    refuse_to_replace(file, partial(is_zip_of, KIND), "a Canvas bank")
    _assess(chosen, file, write_qti, seed, "question")


@export_command.command("paper")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
@click.option(
    "--count", type=click.IntRange(1, 200), default=20, show_default=True, help="Questions on each."
)
@click.option(
    "--versions", type=click.IntRange(1, 26), default=2, show_default=True, help="How many papers."
)
@_fresh_seed_option
@_choosing
def paper(folder: Path, count: int, versions: int, seed: int, **chosen: Any) -> None:
    """Versions of an exam to print, each with its key."""
    from glossgraph.export.assessment.paper import write_papers

    _assess(chosen, folder, partial(write_papers, count=count, versions=versions), seed, "paper")

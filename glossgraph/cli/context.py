"""What every command shares: which glossary, and how to name a term."""

import contextlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from glossgraph import locations
from glossgraph.cli.output import note, progress_bar
from glossgraph.errors import GlossgraphError
from glossgraph.glossary import READ_ONLY, Glossary
from glossgraph.model import counted

Command = TypeVar("Command", bound=Callable[..., Any])

_FOLDER = "glossgraph.folder"
_LEFT_OUT_SHOWN = 3


def _remember(context: click.Context, _: click.Parameter, folder: str | None) -> None:
    if folder is not None:
        context.meta[_FOLDER] = folder


def glossary_option(command: Command) -> Command:
    return click.option(
        "-g",
        "--glossary",
        type=click.Path(),
        metavar="DIR",
        expose_value=False,
        is_eager=True,
        callback=_remember,
        help=(
            "The glossary's folder, or an edition's zip. Default: the nearest folder with a "
            "glossary.toml, else the bundled course."
        ),
    )(command)


def json_option(command: Command) -> Command:
    return click.option("--json", "as_json", is_flag=True, help="Print JSON.")(command)


def tag_option(command: Command) -> Command:
    return click.option(
        "--tag",
        "tags",
        multiple=True,
        shell_complete=_complete,
        help="Only this tag or topic. May be repeated.",
    )(command)


def where_option(command: Command) -> Command:
    return click.option(
        "--where", metavar="EXPR", help="Only what a selection picks, as in 'before:kriging'."
    )(command)


def named_folder() -> str | None:
    folder: str | None = click.get_current_context().meta.get(_FOLDER)
    return folder


def open_glossary(
    folder: str | Path | None = None, warn: bool = True, to_edit: bool = False
) -> Glossary:
    context = click.get_current_context()
    named = folder or named_folder()
    folder = named or locations.nearest_glossary()
    if to_edit and folder is None:
        raise GlossgraphError(READ_ONLY)
    on_progress = progress_bar("Indexing") if sys.stderr.isatty() else None
    glossary = context.with_resource(Glossary.open(folder, on_progress=on_progress, parallel=True))
    if folder is None:
        note("Using the bundled course; -g DIR picks another glossary.")
    elif not named:
        note(f"Using the glossary in {folder}.")
    if warn and (left_out := glossary.left_out):
        for problem in left_out[:_LEFT_OUT_SHOWN]:
            note(str(problem))
        note(
            f"Left out: {counted(len(left_out), 'file')} that cannot be read. See: glossgraph check"
        )
    return glossary


def _complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    with (
        contextlib.suppress(GlossgraphError, OSError),
        Glossary.open(context.meta.get(_FOLDER)) as glossary,
    ):
        if parameter.name == "tags":
            names = sorted({tag for term in glossary.terms() for tag in (term.topic, *term.tags)})
        else:
            names = [each.id for each in glossary.listing()]
        return [name for name in names if name and name.lower().startswith(typed.lower())]
    return []


def term_argument(name: str = "term", **settings: Any) -> Callable[[Command], Command]:
    return click.argument(name, shell_complete=_complete, **settings)


def name_argument(required: bool = True) -> Callable[[Command], Command]:
    """One term, whose words need no quotation marks."""
    return term_argument(
        nargs=-1, required=required, metavar="TERM", callback=lambda _, __, words: " ".join(words)
    )

"""The command line. Each family of commands has a module, loaded only when it is wanted."""

import gc
import importlib
import io
import os
import sys
from typing import Any

import click

from glossgraph.cli.context import glossary_option
from glossgraph.errors import GlossgraphError
from glossgraph.markup.tree import printable

_FAMILIES = {
    "reading": ("browse", "list", "search", "query", "show", "compare"),
    "graph": ("related", "path", "prereqs", "graph"),
    "running": ("run", "verify", "trust"),
    "studying": ("quiz", "exam", "stats", "mark", "note"),
    "history": ("history",),
    "authoring": ("check", "init", "new", "rename", "link", "remove", "import"),
    "teaching": ("serve", "class"),
    "exporting": ("export",),
}

# Most of what is made here lives until exit, so frequent collection only costs time.
COLLECTING = (100_000, 20, 20)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in _FAMILIES.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for family, names in _FAMILIES.items():
            if cmd_name in names:
                module = importlib.import_module(f"{__name__}.{family}")
                command: click.Command = getattr(module, f"{cmd_name}_command")
                return command
        return None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except GlossgraphError as error:
            raise click.ClickException(printable(str(error))) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            where = f"{os.fsdecode(error.filename)}: " if error.filename else ""
            raise click.ClickException(printable(f"{where}{error.strerror or error}.")) from None


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@glossary_option
@click.version_option(package_name="glossgraph")
@click.pass_context
def glossgraph(context: click.Context) -> None:
    """A course glossary that is a knowledge graph. With no command, it opens the browser."""
    if context.invoked_subcommand is None:
        from glossgraph.cli.reading import browse_command

        context.invoke(browse_command)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # The classic console must be told to obey colours.
    gc.set_threshold(*COLLECTING)
    try:
        glossgraph(prog_name="glossgraph")
    finally:
        gc.freeze()  # Spares the exit a last collection.

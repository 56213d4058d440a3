"""Commands that run a glossary's code."""

import textwrap
from pathlib import Path

import click

from glossgraph import limits
from glossgraph.cli.context import (
    glossary_option,
    json_option,
    name_argument,
    named_folder,
    open_glossary,
    term_argument,
)
from glossgraph.cli.output import note, print_json, say
from glossgraph.errors import GlossgraphError
from glossgraph.model import counted
from glossgraph.runner.trust import set_trusted

_timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(0, 86400, min_open=True),
    default=limits.RUN_SECONDS,
    show_default=True,
    help="Seconds that an example may take.",
)


@click.command("run")
@name_argument()
@click.option(
    "-i", "--interactive", is_flag=True, help="Then stay in Python, with the example's names."
)
@_timeout_option
@glossary_option
def run_command(term: str, interactive: bool, timeout: float) -> None:
    """Run an entry's example."""
    glossary = open_glossary()
    if interactive:
        raise click.exceptions.Exit(int(glossary.runner.interact(glossary.entry(term)) != 0))
    run = glossary.run(term, timeout)
    if run.transcript:
        say(run.transcript)
    if run.error:
        raise GlossgraphError(f"The example failed: {run.error}")
    if run.difference:
        note("This is not the output that the entry shows; verify gives the difference.")


@click.command("verify")
@term_argument("terms", nargs=-1)
@_timeout_option
@json_option
@glossary_option
def verify_command(terms: tuple[str, ...], timeout: float, as_json: bool) -> None:
    """Check examples against the output that their entries show, and run figures and exercises."""
    glossary = open_glossary()
    results = []
    for entry in map(glossary.entry, terms or [term.id for term in glossary.terms()]):
        has_other_code = entry.figure or entry.exercise
        if not (entry.example or has_other_code or terms):
            continue
        faults = glossary.runner.faults(entry)
        if entry.example or not has_other_code:
            run = glossary.run(entry.id, timeout)
            faults = [*filter(None, [run.difference, run.error]), *faults]
        message = "\n".join(faults)
        results.append(
            {"id": entry.id, "path": entry.path, "passed": not faults, "message": message}
        )
        if faults and not as_json:
            say(f"{entry.path}: its code fails\n{textwrap.indent(message, '    ')}")
    failed = sum(not result["passed"] for result in results)
    if as_json:
        print_json(results)
    else:
        total = counted(len(results), "entry", "entries")
        say(f"{total} run: {len(results) - failed} right, {failed} wrong.")
    raise click.exceptions.Exit(int(failed > 0))


@click.command("trust")
@click.argument("folder", required=False, type=click.Path())
@click.option("--revoke", is_flag=True, help="Stop trusting it.")
@glossary_option
def trust_command(folder: str | None, revoke: bool) -> None:
    """Let a glossary's figures and exercises run unasked."""
    folder = folder or named_folder()
    if revoke and folder and not Path(folder).exists():
        set_trusted(Path(folder).resolve(), False)
        say(f"{folder} is no longer trusted.")
        return
    glossary = open_glossary(folder=folder)
    if glossary.bundled:
        raise GlossgraphError(
            "The bundled course is always trusted. Name your glossary with -g DIR."
        )
    glossary.trust(not revoke)
    say(f"{glossary.root} is {'no longer' if revoke else 'now'} trusted.")

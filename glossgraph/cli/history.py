"""Commands that carry a student's history about, or bring it back."""

from datetime import date

import click

from glossgraph.cli.context import glossary_option, open_glossary
from glossgraph.cli.output import note, say
from glossgraph.cli.studying import open_student
from glossgraph.model import counted
from glossgraph.study.student import Student


@click.group("history", invoke_without_command=True)
@glossary_option
@click.pass_context
def history_command(context: click.Context) -> None:
    """Carry your answers between machines. Alone, says where they are kept."""
    if context.invoked_subcommand is None:
        student = open_student()
        say(f"{counted(student.stats().reviews, 'answer')}, kept in {student.history_file}")


@history_command.command("export")
@click.argument("file", type=click.Path(dir_okay=False))
@click.option("--hand-in", is_flag=True, help="Only answers and flags, for your instructor.")
@glossary_option
def export_history(file: str, hand_in: bool) -> None:
    """Write this glossary's history to a file."""
    say(f"Wrote {counted(open_student().export_history(file, hand_in), 'event')} to {file}.")


@history_command.command("merge")
@click.argument("source", type=click.Path())
@click.option("--force", is_flag=True, help="Even if it seems to be another course's.")
@glossary_option
def merge_history(source: str, force: bool) -> None:
    """Add the answers in an export or the site's progress file, or under a former folder or id."""
    added = Student(open_glossary()).merge_history(source, force)
    say(f"Merged {counted(added, 'new event')} from {source}.")


@history_command.command("restore")
def restore_history() -> None:
    """Bring back what the backups hold and the history lacks, and mend a damaged history."""
    from glossgraph.study.restoring import restore

    restored = restore(date.today())
    say(f"Restored {counted(restored.events, 'event')}.")
    if restored.damaged:
        note(
            f"The damaged file is kept as {restored.damaged}. Any answer that was in the damage "
            "itself, and newer than the last backup, is lost."
        )

"""Commands for an instructor."""

import os
from pathlib import Path

import click

from glossgraph.cli.context import (
    glossary_option,
    json_option,
    open_glossary,
    term_argument,
    where_option,
)
from glossgraph.cli.output import note, print_json, say
from glossgraph.model import counted


@click.command("check")
@click.option(
    "--suggest", is_flag=True, help="Also list terms that an entry mentions without linking."
)
@json_option
@glossary_option
def check_command(suggest: bool, as_json: bool) -> None:
    """Find what is wrong with the entries. Runs none of their code."""
    glossary = open_glossary(warn=False)
    problems = glossary.check(suggest)
    errors = sum(problem.severity == "error" for problem in problems)
    if as_json:
        print_json([problem._asdict() for problem in problems])
    else:
        # An editor follows a path from where the command was run.
        here = Path.cwd()
        root = glossary.root
        folder = root.relative_to(here) if root.is_relative_to(here) else root
        if problems:
            located = (each._replace(path=os.fspath(folder / each.path)) for each in problems)
            say("\n".join(map(str, located)))
        entries = counted(len(glossary.terms()), "entry", "entries")
        note(
            f"{entries}: {counted(errors, 'error')}, {counted(len(problems) - errors, 'warning')}."
        )
    raise click.exceptions.Exit(int(errors > 0))


@click.command("init")
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
@click.option("--course", is_flag=True, help="Copy the bundled course, to adapt it.")
@click.option("--pages", is_flag=True, help="Add a workflow that publishes it on GitHub Pages.")
def init_command(folder: Path, course: bool, pages: bool) -> None:
    """Start a glossary in a new or empty folder; or give one a workflow, with --pages."""
    from glossgraph.authoring.scaffold import add_workflow, init, installed_from

    if course or not (pages and any(folder.glob("[!.]*"))):
        init(folder, course)
        say(f"Made a glossary in {folder}. Read it with: glossgraph -g {folder}")
    if not pages:
        note(f"To publish it on GitHub Pages, add a workflow: glossgraph init {folder} --pages")
        return
    say(f"Wrote {add_workflow(folder)}. On GitHub, set the source of Pages to GitHub Actions.")
    if not installed_from():
        note("Also set the repository variable GLOSSGRAPH to an address that pip can install.")


@click.command("new")
@click.argument("title", nargs=-1, required=True)
@click.option("--tag", help="Its topic. The file goes beside that topic's entries.")
@glossary_option
def new_command(title: tuple[str, ...], tag: str | None) -> None:
    """Start an entry, and print its path."""
    from glossgraph.authoring.scaffold import new_entry

    say(str(new_entry(open_glossary(to_edit=True), " ".join(title), tag)))


@click.command("rename")
@term_argument("old")
@click.argument("new")
@glossary_option
def rename_command(old: str, new: str) -> None:
    """Give an entry a new id, and rewrite the links to it."""
    from glossgraph.authoring.rename import rename

    done = rename(open_glossary(to_edit=True), old, new)
    links, files = counted(done.links, "link"), counted(done.files, "file")
    say(f"Renamed {done.old_id} to {done.new_id} ({done.path}); rewrote {links} in {files}.")


@click.command("link")
@click.option("--dry-run", is_flag=True, help="List the links, and change nothing.")
@glossary_option
def link_command(dry_run: bool) -> None:
    """Turn the mentions that check --suggest finds into links."""
    from glossgraph.authoring.link import link

    made = link(open_glossary(to_edit=not dry_run), dry_run)
    if dry_run and made:
        say("\n".join(f"{each.path}:{each.line}: {each.words} → {each.target}" for each in made))
    links, files = counted(len(made), "link"), counted(len({each.path for each in made}), "file")
    say(f"{'Would add' if dry_run else 'Added'} {links} in {files}.")


@click.command("remove")
@term_argument("terms", nargs=-1)
@where_option
@glossary_option
def remove_command(terms: tuple[str, ...], where: str | None) -> None:
    """Take entries out, recoverably, and mend the links to them."""
    from glossgraph.authoring.remove import remove

    if not terms and where is None:
        raise click.UsageError("Name the entries, or pick them with --where.")
    glossary = open_glossary(to_edit=True)
    picked = [*map(glossary.term, terms), *(glossary.query(where) if where is not None else [])]
    done = remove(glossary, picked)
    entries, links = counted(done.entries, "entry", "entries"), counted(done.links, "link")
    say(f"Removed {entries}, and {links} in {counted(done.files, 'other file')}.")
    say(f"To undo this, copy what is in {done.copies} back into the glossary's folder.")
    for unit, message in glossary.syllabus.faults:
        note(f"glossary.toml:{unit.line}: mend {unit.title}: {message}")


@click.command("import")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
@click.option(
    "--language", default="en", show_default=True, help="The language to take from Glosario's YAML."
)
@click.option(
    "--encoding",
    default="utf-8",
    show_default=True,
    help="The file's encoding, such as cp1252 or utf-16.",
)
@click.option("--term-column", help="In a table, the header or number of the column of terms.")
@click.option(
    "--definition-column", help="In a table, the header or number of the column of definitions."
)
@click.option(
    "--level", type=click.IntRange(1, 6), help="In a page, the level of the terms' headings."
)
@click.option(
    "--base-url", default="", help="Where the file is on the web, for its relative links."
)
@click.option("--update", is_flag=True, help="Take in a corrected file; edited entries stay.")
def import_command(
    file: Path,
    folder: Path,
    language: str,
    encoding: str,
    term_column: str | None,
    definition_column: str | None,
    level: int | None,
    base_url: str,
    update: bool,
) -> None:
    """Turn a page, notebook, Sphinx or Glosario file, or spreadsheet into entries."""
    from glossgraph.authoring.importers.found import Options
    from glossgraph.authoring.importers.run import import_file

    report = import_file(
        file,
        folder,
        Options(language, encoding, term_column, definition_column, level, base_url),
        update,
    )
    for line, message in report.notes:
        note(f"{file}:{line}: {message}")
    entries, links = counted(report.entries, "entry", "entries"), counted(report.links, "link")
    if not (changes := report.changes):
        say(f"Read {file} as {report.format}: wrote {entries} with {links} to {folder}.")
        return
    for path in changes.in_conflict:
        note(f"{folder / path} is not updated, since you edited, renamed or removed it.")
    for path in changes.dropped:
        note(f"{folder / path} is no longer in {file.name}; to take it out, use glossgraph remove.")
    say(f"Added {counted(len(changes.added), 'file')}, and updated {len(changes.updated)}.")
    if changes.added or changes.updated:
        note(f"To link what they mention: glossgraph -g {folder} link")

"""Commands for running a term: the live preview, and the report on a class."""

import contextlib
from pathlib import Path

import click

from glossgraph.cli.context import glossary_option, json_option, open_glossary
from glossgraph.cli.output import note, print_json, print_lines, say, width
from glossgraph.errors import GlossgraphError
from glossgraph.files import refuse_to_replace, write_whole

_ROWS_IN_TERMINAL, _ROWS_ON_PAGE = 10, 30


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 takes any that is free.",
)
@glossary_option
def serve_command(port: int) -> None:
    """Preview the site on this machine, drafts too. The page follows each save."""
    from glossgraph.export.site.serving import Server

    glossary = open_glossary(warn=False)
    try:
        server = Server(glossary, port)
    except OSError as error:
        raise GlossgraphError(f"Port {port}: {error.strerror}. Try --port {port + 1}.") from None
    with server, contextlib.suppress(KeyboardInterrupt):
        server.run(lambda address: say(f"The preview is at {address} until you press Ctrl+C."))


@click.command("class")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="FILE…")
@click.option(
    "--html",
    "page",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the report as one page.",
)
@json_option
@glossary_option
def class_command(files: tuple[Path, ...], page: Path | None, as_json: bool) -> None:
    """What a class struggles with, from the files, or folders of files, that it handed in."""
    from glossgraph.teaching.report import ClassReport
    from glossgraph.teaching.tables import summary, tables
    from glossgraph.views.teaching import class_report

    if page:
        refuse_to_replace(page, _is_report, "a report")
    glossary = open_glossary()
    found = [each for given in files for each in _files_in(given) if each != page]
    report = ClassReport(glossary, list(dict.fromkeys(found)), parallel=True)
    for reason in report.skipped:
        note(f"Skipped {reason}")
    if not report.students:
        raise GlossgraphError("None of these files has answers to this course.")
    if as_json:
        print_json(report.as_json())
    else:
        shown = tables(glossary, report, _ROWS_IN_TERMINAL)
        print_lines(class_report(summary(report), shown, width()))
    if page:
        from glossgraph.export.site.theme import standalone_page

        values = {"summary": summary(report), "tables": tables(glossary, report, _ROWS_ON_PAGE)}
        write_whole(page, standalone_page("class", glossary.settings, "", **values))
        note(f"Wrote {page}.")


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(each for each in path.rglob("[!.]*") if each.is_file())


def _is_report(file: Path) -> bool:
    with file.open("rb") as stream:
        return b" data-class>" in stream.read(200)

"""Which entries an export keeps back, and what it says of those and of all it cannot show."""

import contextlib
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from datetime import UTC, date, datetime, time
from functools import cache
from typing import TYPE_CHECKING

from glossgraph.errors import BadInput, GlossgraphError
from glossgraph.glossary import Glossary
from glossgraph.markup.tree import is_web_address
from glossgraph.model import Publication, Term, counted
from glossgraph.source.files import Attachments, read_bytes
from glossgraph.source.folder_marks import folder_mark, matches, seems_to_opt_in, site_marks

if TYPE_CHECKING:
    from glossgraph.index.inventory import Inventory

_UNMARKED = (
    "not marked for publishing, as other notes here are; to publish them all, put "
    'publish = "all" in glossary.toml'
)
_NAMES_SHOWN = 5


def withheld_terms(
    glossary: Glossary,
    publications: Mapping[str, Publication],
    terms: Sequence[Term],
    on: date | None,
) -> dict[str, str]:
    """Why each of these entries that is not to be published is not, by id."""
    only_marked = glossary.settings.publish == "marked" or (
        not glossary.settings.publish
        and (any(each.opts_in for each in publications.values()) or _unread_opt_in(glossary))
    )
    kept_back = site_marks(glossary.root)
    now = (datetime.combine(on, time.max, UTC) if on else datetime.now(UTC)).isoformat()

    @cache
    def of_folder(folder: str) -> str:
        above = of_folder(folder.rpartition("/")[0]) if folder else ""
        return above or folder_mark(glossary.root, folder)

    def why(term: Term, marked: Publication) -> str:
        if marked.withheld:
            return marked.withheld
        if marked.opens > now:
            return "dated in the future"
        if marked.closes and marked.closes <= now:
            return "past its expiry date"
        if only_marked and not marked.opts_in:
            return _UNMARKED
        for pattern, settings_file in kept_back:
            if matches(term.path, pattern):
                return f"{settings_file} keeps it back"
        return "" if marked.is_cleared else of_folder(term.path.rpartition("/")[0])

    return {term.id: reason for term in terms if (reason := why(term, publications[term.id]))}


def closed_units(glossary: Glossary, on: date | None) -> dict[int, str]:
    """Why the entries of each unit that has yet to open are withheld, by its number."""
    today = on or date.today()
    units = enumerate(glossary.settings.units, 1)
    closed = {number: unit for number, unit in units if unit.opens and unit.opens > today}
    for unit, message in glossary.syllabus.faults:
        if unit in closed.values():  # What it fails to pick would be published.
            raise GlossgraphError(f"glossary.toml:{unit.line}: {unit.title}: {message}")
    return {number: f"“{unit.title}” opens on {unit.opens}" for number, unit in closed.items()}


def _unread_opt_in(glossary: Glossary) -> bool:
    """A fault in the one note that is marked must not publish all the others."""
    for problem in glossary.left_out:
        with contextlib.suppress(BadInput):
            if seems_to_opt_in(read_bytes(glossary.root, problem.path)):
                return True
    return False


def withheld_report(glossary: Glossary, withheld: Mapping[str, str]) -> list[str]:
    paths: dict[str, list[str]] = defaultdict(list)
    for entry_id, reason in withheld.items():
        paths[reason].append(glossary.term(entry_id).path)
    for problem in glossary.left_out:
        paths["it cannot be read (see glossgraph check)"].append(problem.path)
    return [
        f"Withheld {counted(len(names), 'entry', 'entries')} ({_some(names)}): {reason}."
        for reason, names in sorted(paths.items())
    ]


def files_report(paths: Sequence[str]) -> str:
    return (
        f"Withheld {counted(len(paths), 'file')} ({_some(paths)}): in a private or drafts folder."
    )


def strays_report(paths: Sequence[str]) -> str:
    """A slip in a tag leaves an entry out of the unit that should have kept it back."""
    strays = counted(len(paths), "entry", "entries")
    return f"Published {strays} ({_some(paths)}) that no unit picks: those are always open."


def unshown_report(inventory: "Inventory", paths: Container[str], files: Attachments) -> list[str]:
    """What the published entries at these paths go without."""
    places: dict[tuple[str, str], list[str]] = defaultdict(list)
    for path, line, what, why in _unshown(inventory, files):
        if path in paths:
            places[what, why].append(f"{path}:{line}")
    return [
        f"Could not show {counted(len(where), what)} ({_some(where)}): {why}."
        for (what, why), where in sorted(places.items())
    ]


def _unshown(inventory: "Inventory", files: Attachments) -> Iterator[tuple[str, int, str, str]]:
    reasons = {
        "formula": "the TeX cannot be read, so it stands as typed",
        "template tag": "only the author's own site can expand it",
        "diagram": "Mermaid is not drawn, so its code stands instead",
        "question": "it is not written as a question must be",
        "line": "a line that starts with % is a comment",
    }
    for path, line, what in inventory.unshown():
        yield path, line, what, reasons[what]
    for path, line, written in inventory.images:
        if is_web_address(written):
            yield path, line, "image", "it is on another host, so it is a link"
        elif not files.find(path, written):
            is_private = files.find(path, written, even_if_private=True)
            why = "it is withheld" if is_private else "the file is not in the glossary's folder"
            yield path, line, "image", why


def _some(names: Sequence[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return ", ".join(sorted(names)[:_NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")

"""Put imported files into a folder. Nothing that an author wrote is overwritten."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from glossgraph.authoring.importers.ledger import LEDGER, Ledger, fingerprint
from glossgraph.authoring.scaffold import write_settings
from glossgraph.errors import GlossgraphError
from glossgraph.files import PARTIAL, write_whole
from glossgraph.glossary import Glossary


class Changes(NamedTuple):
    """Each is a list of paths."""

    added: list[str]
    updated: list[str]
    # Changed in the source, but left alone because they were changed or removed here too.
    in_conflict: list[str]
    # No longer in the source, and left alone.
    dropped: list[str]


def add(folder: Path, files: Mapping[str, bytes], source: str, title: str) -> None:
    """A failure leaves nothing behind; after a kill, the same command finishes the work."""
    present = _present(folder)
    found = {path: present[path.casefold()] for path in files if path.casefold() in present}
    if clashes := [path for path, file in found.items() if file.read_bytes() != files[path]]:
        listed = ", ".join(clashes[:3]) + ", …" * (len(clashes) > 3)
        raise GlossgraphError(
            f"{folder} already has {listed}. Nothing was written; name another folder, or add "
            "--update if this is a newer version of what you imported."
        )
    ledger = Ledger(folder)
    with ExitStack() as undo:
        for path, content in files.items():
            ledger.note_import(path, source, content)
            if path not in found:
                write_whole(folder / path, content, durable=False)
                undo.callback((folder / path).unlink)
        # Giving an id to a folder that has entries already is for its owner to do.
        if len(present) == len(found):
            write_settings(folder, title)
        ledger.save()
        undo.pop_all()


def update(
    folder: Path, files: Mapping[str, bytes], source: str, titles: Mapping[str, str]
) -> Changes:
    """`titles` has that of each file that is an entry."""
    if not folder.is_dir():
        raise GlossgraphError(f"{folder} is not a folder. Import without --update first.")
    present, ledger = _present(folder), Ledger(folder)
    # The corrected file may have another name.
    sources = {ledger.files[path].source for path in files if path in ledger.files}
    dropped = [
        path
        for path, each in ledger.files.items()
        if each.source in sources and path not in files and (folder / path).exists()
    ]
    changes = Changes(added=[], updated=[], in_conflict=[], dropped=dropped)
    with Glossary.open(folder) as glossary:
        unrecorded = {t.title: t.path for t in glossary.terms() if t.path not in ledger.files}
    for path, content in files.items():
        earlier, file = ledger.files.get(path), present.get(path.casefold())
        namesake = unrecorded.get(titles.get(path, ""))
        if namesake and namesake not in files and not (earlier or file):
            changes.in_conflict.append(namesake)
            continue
        if earlier and earlier.original == fingerprint(content):
            continue
        if file and fingerprint(file.read_bytes()) == fingerprint(content):
            ledger.note_import(path, source, content)
        elif file and ledger.is_untouched(path, file.read_bytes()):
            write_whole(file, content)
            ledger.note_import(path, source, content)
            changes.updated.append(path)
        elif not file and not earlier:
            write_whole(folder / path, content)
            ledger.note_import(path, source, content)
            changes.added.append(path)
        else:
            changes.in_conflict.append(path)
    ledger.save()
    return changes


def _present(folder: Path) -> dict[str, Path]:
    return {
        path.relative_to(folder).as_posix().casefold(): path
        for path in folder.rglob("*")
        if path.is_file() and not PARTIAL.fullmatch(path.name) and path.name != LEDGER
    }

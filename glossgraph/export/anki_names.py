"""The name from which an entry's Anki GUIDs are made. It must never change, nor pass to another.

It is the entry's lineage, unless an earlier export gave it another: an entry's id changes when a
file of the same name appears in another folder, or goes.
"""

import contextlib
import json
import re
import zlib
from collections.abc import Iterator, Mapping
from html import unescape

import genanki

from glossgraph import locations
from glossgraph.export.edition import Edition
from glossgraph.files import write_whole
from glossgraph.source.identity import Known


class NoteNames:
    """`earlier_notes` has the fields of the deck that is being replaced, by GUID."""

    def __init__(self, edition: Edition, course: str, earlier_notes: Mapping[str, str]) -> None:
        self._edition, self._course = edition, course
        self._file = locations.data_folder() / "decks" / f"{zlib.crc32(course.encode()):08x}.json"
        self._given: dict[str, Known] = {}
        with contextlib.suppress(OSError, ValueError, TypeError, AttributeError):
            stored = json.loads(self._file.read_bytes())
            self._given = {name: Known(*known) for name, known in stored.items()}
        self._names = edition.heirs(self._given)
        for entry_id, name in self._found_in(earlier_notes):
            if entry_id not in self._names and name not in self._given:
                self._give(entry_id, name)
        for entry_id in edition.by_id:
            self._give(entry_id, self._names.get(entry_id) or self._unused(entry_id))

    def guid(self, entry_id: str, card: str, kind: str) -> str:
        return self._guid(self._names[entry_id], card, kind)

    def remember(self) -> None:
        write_whole(self._file, json.dumps(self._given))

    def _guid(self, name: str, card: str, kind: str) -> str:
        return str(genanki.guid_for(self._course, name, card, kind))

    def _give(self, entry_id: str, name: str) -> None:
        self._names[entry_id] = name
        title = self._edition.term(entry_id).title
        self._given[name] = Known(entry_id, title, self._edition.trace(entry_id))

    def _unused(self, entry_id: str) -> str:
        name = lineage = self._edition.lineage(entry_id)
        number = 1
        while name in self._given:
            number += 1
            name = f"{lineage}~{number}"
        return name

    def _found_in(self, notes: Mapping[str, str]) -> Iterator[tuple[str, str]]:
        """Entries whose notes a deck holds under another form of their id, the surest first."""
        claims = []
        for term in self._edition.terms() if notes else ():
            lineage = self._edition.lineage(term.id)
            in_folder = "-".join(term.path.lower().rpartition(".")[0].split())
            for name in dict.fromkeys([lineage, lineage.rpartition("/")[2], in_folder]):
                fields = notes.get(self._guid(name, "recall", "explain"))
                if fields is not None:
                    theirs, ours = _words(fields), _words(f"{term.title} {term.summary}")
                    likeness = len(theirs & ours) / (len(theirs | ours) or 1)
                    claims.append((-likeness, term.id, name))
        return ((entry_id, name) for _, entry_id, name in sorted(claims))


def _words(html: str) -> set[str]:
    return set(re.findall(r"\w+", unescape(re.sub("<[^<>]*>", " ", html)).lower()))

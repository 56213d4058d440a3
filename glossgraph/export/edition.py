"""The part of a glossary that is published. Every export reads through this, so none can leak."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from glossgraph.errors import GlossgraphError
from glossgraph.export.used_code import UsedCode, Uses
from glossgraph.export.withholding import (
    closed_units,
    files_report,
    strays_report,
    unshown_report,
    withheld_report,
    withheld_terms,
)
from glossgraph.glossary import Glossary
from glossgraph.model import Edge, Entry, Exercise, Link, Place, Plot, Spot, Term, WrittenLink
from glossgraph.source.files import Attachments
from glossgraph.source.identity import Known

if TYPE_CHECKING:
    from glossgraph.index.inventory import WordIndex

# An examiner also has closed units and exam questions. An author, previewing, has drafts too.
Audience = Literal["students", "examiner", "author"]


class Written(NamedTuple):
    """What a writer made, and what it has to say of anything that it left out."""

    total: int
    notes: Sequence[str] = ()


class Edition:
    """No drafts, only the chosen entries, and no link to what is left out."""

    def __init__(
        self,
        glossary: Glossary,
        tags: Sequence[str] = (),
        where: str | None = None,
        on: date | None = None,
        audience: Audience = "students",
    ) -> None:
        self._glossary, self._choice = glossary, (tags, where, on, audience)
        self.audience = audience
        self.root, self.settings, self.trusted = glossary.root, glossary.settings, glossary.trusted
        self.macros = dict(glossary.macros)
        self.attachments = Attachments(glossary.root, is_for_students=audience == "students")
        self._inventory = glossary.inventory()
        chosen = glossary.terms(tags)
        if where is not None:
            picked = {term.id for term in glossary.query(where)}
            chosen = [term for term in chosen if term.id in picked]
        self._withheld = withheld_terms(glossary, self._inventory.publications(), chosen, on)
        closed = closed_units(glossary, on) if audience != "examiner" else {}
        numbers = glossary.syllabus.numbers
        self._withheld |= {
            term.id: closed[numbers[term.id]] for term in chosen if numbers.get(term.id) in closed
        }
        # Why students would not get each of the entries that only their author is shown.
        self.unpublished: Mapping[str, str] = {}
        if audience == "author":
            self.unpublished, self._withheld, closed = self._withheld, {}, {}
        self.units = {
            number: unit
            for number, unit in enumerate(self.settings.units, 1)
            if number not in closed
        }
        self.by_id = {term.id: term for term in chosen if term.id not in self._withheld}
        if not self.by_id:
            why = "".join(f"\n{line}" for line in withheld_report(glossary, self._withheld))
            raise GlossgraphError(f"There is nothing to publish in {glossary.root}.{why}")
        self._has_every_entry = len(self.by_id) == len(glossary.terms())
        # An author previews a page at a time. Any export wants all the links, which is one query.
        self._links = self._links_within() if audience != "author" else None

    def _links_within(self) -> Mapping[str, Sequence[Link]]:
        everyones = self._inventory.links()
        if self._has_every_entry:
            return everyones
        return {
            entry_id: [link for link in links if link.external or link.target in self.by_id]
            for entry_id, links in everyones.items()
            if entry_id in self.by_id
        }

    def __reduce__(self) -> tuple[object, ...]:
        """A spawned worker opens the glossary for itself."""
        return _reopen, (self.root, self._glossary.revision, *self._choice)

    def report(self) -> list[str]:
        """What was withheld or could not be shown, and why."""
        paths = {term.path for term in self.terms()}
        unshown = unshown_report(self._inventory, paths, self.attachments)
        if kept_back := sorted(self._private_files_linked()):
            unshown.append(files_report(kept_back))
        report = withheld_report(self._glossary, self._withheld) + unshown
        has_closed_units = len(self.units) < len(self.settings.units)
        strays = [t.path for t in self.terms() if has_closed_units and not self.unit_of(t.id)]
        return [*report, strays_report(strays)] if strays else report

    def _private_files_linked(self) -> set[str]:
        """Pages may have been made by other processes, so each link to a file is tried here."""
        for link in self._inventory.links_to_files():
            if link.source in self.by_id:
                self.attachments.find(link.path, link.written)
        return self.attachments.kept_back

    def terms(self) -> Sequence[Term]:
        return list(self.by_id.values())

    def term(self, name: str) -> Term:
        return self.by_id[name]

    def links(self, name: str) -> Sequence[Link]:
        return self._glossary.links(name) if self._links is None else self._links.get(name, ())

    def edges(self) -> list[Edge]:
        edges = self._glossary.edges()
        return [edge for edge in edges if edge.source in self.by_id and edge.target in self.by_id]

    def place(self, entry_id: str) -> Place:
        place = self._glossary.place(entry_id)
        if self._has_every_entry:
            return place
        return place._replace(
            requires=[each for each in place.requires if each in self.by_id],
            nearest=[each for each in place.nearest if each in self.by_id],
        )

    def depth(self, entry_id: str) -> int:
        """Sorting by this puts every entry after its prerequisites."""
        return self._glossary.place(entry_id).depth

    @cached_property
    def former_ids(self) -> dict[str, str]:
        namings = self._glossary.namings
        pairs = ((old, new) for new in self.by_id for old in namings[new].former_ids)
        return {old: new for old, new in sorted(pairs) if old not in namings and "~" not in old}

    def earlier_ids(self, entry_id: str) -> Sequence[str]:
        return self._glossary.namings[entry_id].former_ids

    def addresses(self, entry_id: str) -> Sequence[str]:
        """On its author's other site."""
        return self._glossary.namings[entry_id].addresses

    def spoken_names(self) -> list[tuple[str, str]]:
        return [(name, each) for name, each in self._glossary.spoken_names() if each in self.by_id]

    def stands_for(self, term: Term) -> str:
        target = self._glossary.stands_for(term)
        return target if target in self.by_id else ""

    def unit_of(self, entry_id: str) -> int:
        """Counted from 1; 0 if it is in none."""
        return self._glossary.syllabus.numbers.get(entry_id, 0)

    def lineage(self, entry_id: str) -> str:
        return self._glossary.identities.lineage(entry_id)

    def trace(self, entry_id: str) -> str:
        """Digests by which a record of this entry can find it after a rename."""
        return self._glossary.identities.known_as(entry_id).trace

    def heirs(self, records: Mapping[str, Known]) -> dict[str, str]:
        """For each entry that some records are about, the key of the one that fits it best."""
        identities = self._glossary.identities
        owners = {
            key: owner for key, known in records.items() if (owner := identities.owner(known))
        }
        worst_first = sorted(
            owners, key=lambda key: identities.agreement(records[key], owners[key])
        )
        return {owners[key]: key for key in worst_first}

    def entry(self, entry_id: str) -> Entry:
        entry = self._glossary.entry(self.by_id[entry_id].id, within=self.by_id)
        entry = entry._replace(links=list(self.links(entry_id)))
        is_secret = self.audience != "examiner"
        return entry._replace(exam_questions=(), exam_links=()) if is_secret else entry

    def find(self, written: str, source_path: str) -> Term | None:
        term = self._glossary.find(written, source_path)
        return self.by_id.get(term.id) if term else None

    def written_links(self) -> list[WrittenLink]:
        return [link for link in self._glossary.written_links() if link.source in self.by_id]

    def images(self) -> list[Spot]:
        paths = {term.path for term in self.terms()}
        return [spot for spot in self._inventory.images if spot.path in paths]

    def code_for(self, uses: Uses) -> UsedCode:
        return UsedCode(self.root, uses, self.withheld_pointers)

    @cached_property
    def withheld_pointers(self) -> list[str] | None:
        """The code that the other entries name; None if nothing at all is withheld."""
        others = [term for term in self._glossary.terms() if term.id not in self.by_id]
        has_exams = any("exam questions" in term.parts for term in self.terms())
        if not (others or has_exams or self._glossary.left_out):
            return None
        return [self._glossary.entry(t.id).code or "" for t in others if "code" in t.parts]

    def entries(self) -> Iterator[Entry]:
        return map(self.entry, self.by_id)

    def digest(self, entry_id: str) -> str:
        """Changes with an entry's file, and with where the links in it lead."""
        return self._inventory.digests[entry_id] if entry_id in self.by_id else ""

    def word_index(self) -> "WordIndex":
        return self._inventory.word_index(self.by_id)

    def figure(self, entry: Entry) -> list[Plot]:
        return self._glossary.runner.figure(entry.figure) if entry.figure and self.trusted else []

    def exercise(self, entry: Entry, seed: int) -> Exercise | None:
        is_allowed = entry.exercise and self.trusted
        return self._glossary.runner.exercise(entry.exercise or "", seed) if is_allowed else None

    def files_read_by_code(self) -> Sequence[str]:
        return sorted(self._glossary.runner.files_read)


def _reopen(root: Path, revision: str, *choice: Any) -> Edition:
    glossary = Glossary.open(root)
    if glossary.revision != revision:
        raise GlossgraphError("The entries changed during the export. Export again.")
    return Edition(glossary, *choice)

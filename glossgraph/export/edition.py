"""The part of a glossary that is published. Every export reads through this, so none can leak."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from glossgraph.errors import GlossgraphError
from glossgraph.export.withholding import unshown_report, withheld_report, withheld_terms
from glossgraph.glossary import UNTRUSTED, Glossary
from glossgraph.graph.order import depths
from glossgraph.model import Entry, Exercise, Link, Plot, Term, required
from glossgraph.source.files import Attachments

if TYPE_CHECKING:
    from glossgraph.quiz.maker import QuestionMaker
    from glossgraph.quiz.question import Question


class Edition:
    """No drafts, only the chosen tags, and no link to what is left out."""

    def __init__(self, glossary: Glossary, tags: Sequence[str] = ()) -> None:
        self.glossary, self._tags = glossary, tags
        chosen = glossary.terms(tags)
        self.withheld = withheld_terms(glossary, chosen)
        self._terms = [term for term in chosen if term.id not in self.withheld]
        self.by_id = {term.id: term for term in self._terms}
        if not self._terms:
            why = "".join(f"\n{line}" for line in withheld_report(glossary, self.withheld))
            raise GlossgraphError(f"There is nothing to publish in {glossary.root}.{why}")
        self._links = glossary.index.all_links()
        self.is_whole = len(self._terms) == len(glossary.terms())
        if not self.is_whole:
            self._links = {
                entry_id: [link for link in links if link.external or link.target in self.by_id]
                for entry_id, links in self._links.items()
                if entry_id in self.by_id
            }
        self._requires: dict[str, list[str]] = {}
        self._trusted = glossary.trusted
        # What was left out and why, each said once.
        self.notes: dict[str, None] = {}
        self.macros = dict(glossary.macros)
        self.attachments = Attachments(glossary.root)

    def report(self) -> list[str]:
        """What was withheld or could not be shown, and why."""
        paths = {term.path for term in self._terms}
        unshown = unshown_report(self.glossary, paths, self.attachments)
        return [*withheld_report(self.glossary, self.withheld), *unshown, *self.notes]

    def __reduce__(self) -> tuple[object, ...]:
        """A spawned worker opens the glossary for itself."""
        return _reopen, (self.glossary.root, self._tags)

    def terms(self) -> Sequence[Term]:
        return self._terms

    def term(self, name: str) -> Term:
        return self.by_id[name]

    def links(self, name: str) -> Sequence[Link]:
        return self._links.get(name, ())

    def requires(self, entry_id: str) -> list[str]:
        if entry_id not in self._requires:
            self._requires[entry_id] = required(self.links(entry_id))
        return self._requires[entry_id]

    @cached_property
    def depth(self) -> dict[str, int]:
        """Sorting by this puts every entry after its prerequisites."""
        return depths(self.by_id, self.requires)

    def former_ids(self) -> dict[str, str]:
        pairs = self.glossary.index.former_ids()
        return {old: new for old, new in pairs if new in self.by_id and old not in self.by_id}

    def entry(self, entry_id: str) -> Entry:
        entry = self.glossary.index.entry(self.by_id[entry_id], self.by_id)
        return entry._replace(links=list(self.links(entry_id)))

    def entries(self) -> Iterator[Entry]:
        return map(self.entry, self.by_id)

    def figure(self, entry: Entry) -> list[Plot]:
        try:
            return self.glossary.figure(entry) if self._may_run(entry.figure) else []
        except GlossgraphError as error:
            self.notes[f"{entry.path}: the figure was left out: {error}"] = None
            return []

    def exercise(self, entry: Entry, seed: int) -> Exercise | None:
        try:
            return self.glossary.exercise(entry, seed) if self._may_run(entry.exercise) else None
        except GlossgraphError as error:
            self.notes[f"{entry.path}: the calculation was left out: {error}"] = None
            return None

    def questions(self, entry: Entry, seed: int, kinds: Sequence[str] = ()) -> list["Question"]:
        """The same for the same seed, whatever else is exported with it."""
        return list(self._maker.every(entry, Random(f"{seed} {entry.id}"), kinds))

    @cached_property
    def _maker(self) -> "QuestionMaker":
        from glossgraph.quiz.maker import QuestionMaker

        return QuestionMaker(self)

    def _may_run(self, pointer: str | None) -> bool:
        if pointer and not self._trusted:
            self.notes[UNTRUSTED] = None
        return bool(pointer) and self._trusted


def _reopen(root: Path, tags: Sequence[str]) -> Edition:
    return Edition(Glossary.open(root), tags)

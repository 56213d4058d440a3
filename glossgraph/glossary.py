"""The one object that every front end holds."""

import os
import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from glossgraph import limits, locations
from glossgraph.errors import GlossgraphError, UnknownTerm
from glossgraph.index import search
from glossgraph.index.snapshot import Snapshot
from glossgraph.index.store import OnProgress, Store
from glossgraph.markup.tree import printable
from glossgraph.model import (
    INVERSE,
    Edge,
    Entry,
    Exercise,
    Link,
    Listed,
    Mention,
    Place,
    Plot,
    Problem,
    Step,
    Term,
    WrittenLink,
    listed,
)
from glossgraph.selection import nearest_of, select
from glossgraph.source.files import scan
from glossgraph.source.identity import Identities
from glossgraph.source.names import STOP_WORDS, Naming, fold
from glossgraph.source.settings import Settings, read_preamble, read_settings
from glossgraph.units import Syllabus, assign

if TYPE_CHECKING:
    from glossgraph.graph.network import Graph, Network
    from glossgraph.graph.shape import Shape
    from glossgraph.index.inventory import Inventory
    from glossgraph.markup.maths.tex import Macros
    from glossgraph.quiz.grading import Grade, NameGrader
    from glossgraph.runner.jobs import Run, Runner
    from glossgraph.source.code import Code

UNTRUSTED = (
    "Figures and calculations are left out, because they run this glossary's code. "
    "To allow that, run: glossgraph trust"
)
READ_ONLY = (
    "The bundled course is read-only. Name your own glossary with -g DIR, or make a copy to edit "
    "with: glossgraph init DIR --course"
)
_UNPLACED = Place()


class Comparison(NamedTuple):
    first: Entry
    second: Entry
    # The links between the two, as seen from the first, and the entries that both link to.
    links: list[Link]
    shared: list[Term]

    def as_json(self) -> dict[str, object]:
        return {
            "entries": [self.first.as_json(), self.second.as_json()],
            "links": [link.as_json() for link in self.links],
            "shared": [term.id for term in self.shared],
        }


class Match(NamedTuple):
    """A result of a search. It is poor unless the entry has most of the words searched for."""

    term: Term
    passage: str
    is_poor: bool

    def as_json(self) -> dict[str, object]:
        return self.term.as_json() | {"passage": self.passage, "poor": self.is_poor}


class Glossary:
    """A folder of entries, as it was when it was opened or last refreshed.

    Wherever a method takes a name, any id, title or alias will do.
    """

    def __init__(self, root: Path, on_progress: OnProgress | None, parallel: bool) -> None:
        self.root, self._on_progress, self._parallel = root, on_progress, parallel
        self._store = Store(root, on_progress, parallel)
        self._index, self._search = Snapshot(self._store), search.Search(self._store)

    @classmethod
    def open(
        cls,
        path: str | os.PathLike[str] | None = None,
        *,
        on_progress: OnProgress | None = None,
        parallel: bool = False,
    ) -> Self:
        """Open a folder or an edition; else the nearest glossary.toml, or the bundled course."""
        if path is None:
            path = locations.nearest_glossary() or locations.shipped("content")
        root = Path(path).expanduser().resolve()
        if root.suffix.lower() == ".zip" and root.is_file():
            from glossgraph.source.unpacking import unpacked

            root = unpacked(root)
        if not root.is_dir():
            hint = " To bring in a single file, use glossgraph import." if root.exists() else ""
            raise GlossgraphError(f"{path} is not a folder.{hint}")
        return cls(root, on_progress, parallel)

    def refresh(self, is_code_unchanged: bool = False) -> None:
        """Take in whatever has changed in the folder since it was opened."""
        fresh = Glossary(self.root, self._on_progress, self._parallel)
        if is_code_unchanged and "runner" in self.__dict__:
            fresh.runner = self.__dict__.pop("runner")
        self.close()
        self.__dict__ = fresh.__dict__  # This drops all that was remembered of the old snapshot.

    def is_stale(self) -> bool:
        """Whether an entry has been added, removed or saved since this was opened."""
        return scan(self.root) != self._store.stamps

    def close(self) -> None:
        if runner := self.__dict__.pop("runner", None):
            runner.close()
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def revision(self) -> str:
        """Differs between any two snapshots that differ."""
        return self._index.revision

    @cached_property
    def settings(self) -> Settings:
        return read_settings(self.root)

    @cached_property
    def macros(self) -> "Macros":
        from glossgraph.markup.maths.tex import read_macros

        return read_macros(read_preamble(self.root))

    @property
    def bundled(self) -> bool:
        return self.root == locations.shipped("content")

    def require_editable(self) -> None:
        if self.root.is_relative_to(locations.PACKAGE):
            raise GlossgraphError(READ_ONLY)
        if self.root.is_relative_to(locations.editions_folder().resolve()):
            raise GlossgraphError("An edition is read-only. To edit a copy, unpack the zip.")

    # Entries

    def terms(self, tags: Sequence[str] | str = ()) -> list[Term]:
        """Every entry in brief, from A to Z; or those with any of these tags or topics."""
        terms = list(self._index.terms().values())
        if not (wanted := listed(tags)):
            return terms
        from glossgraph.picking import all_tags, tagged

        for tag in wanted:
            if not tagged(terms, [tag]):
                advice = nearest_of(tag, all_tags(terms))
                raise GlossgraphError(f"No entry has the tag “{tag}”. {advice}")
        return tagged(terms, wanted)

    def listing(self) -> list[Listed]:
        """As `terms`, but quicker and with less of each."""
        return self._index.listing()

    def get(self, entry_id: str) -> Term | None:
        return self._index.term(entry_id)

    def find(self, target: str, source_path: str = "") -> Term | None:
        """The entry to which a link with this target would lead."""
        return self._index.find(target, source_path)

    def term(self, name: str) -> Term:
        """An entry in brief, by any name that the quiz would accept. Raises UnknownTerm."""
        if not name.isprintable():
            name = printable(name)
        typed = name[: limits.QUERY_CHARACTERS]
        term = self.get(name) or self.find(typed) or self._index.find_loosely(typed)
        if term := term or self.get(self._grader.entry_called(typed)):
            return term
        nearest = self.nearest(typed) + self.search(typed, 3)
        raise UnknownTerm(typed, list(dict.fromkeys(each.title for each in nearest))[:4])

    def entry(self, name: str, within: Container[str] | None = None) -> Entry:
        """`within` limits the entries that its body's links and embeds may lead to."""
        return self._index.entry(self.term(name), within)

    def links(self, name: str) -> list[Link]:
        return self._index.links.of(self.term(name).id)

    @cached_property
    def namings(self) -> dict[str, Naming]:
        return self._index.namings()

    @cached_property
    def identities(self) -> Identities:
        return Identities(self.namings, self._index.sketches(), self.root)

    def written_links(self) -> list[WrittenLink]:
        return self._index.links.written()

    # Finding

    def search(self, query: str, limit: int = 20) -> list[Term]:
        return self._index.numbered(self._search.best(printable(query), limit))

    def matches(self, query: str, limit: int = 20) -> list[Match]:
        """As `search`, with the passage that matched."""
        return [self.match(term, query) for term in self.search(query, limit)]

    def match(self, term: Term, query: str) -> Match:
        query = printable(query)
        words = self._search.mended(query)
        passage, coverage = search.passage_for(words, term, lambda: self._index.text_of(term.id))
        return Match(term, passage, coverage <= 0.5 and self._index.find_loosely(query) != term)

    def nearest(self, name: str, limit: int = 3) -> list[Term]:
        return self._index.numbered(self._search.nearest(name, limit))

    def query(
        self, expression: str, by_history: Callable[[str], Iterable[str]] | None = None
    ) -> list[Term]:
        """The entries that a selection picks, from A to Z."""
        picked = self._select(expression, lambda: self.syllabus.numbers, by_history)
        ids = self._index.ids()
        return self._index.numbered_in_order([n for n, each in ids.items() if each in picked])

    def _select(
        self,
        expression: str,
        unit_numbers: Callable[[], Mapping[str, int]],
        by_history: Callable[[str], Iterable[str]] | None = None,
    ) -> set[str]:
        from glossgraph.picking import pickers

        ids = self._index.ids()

        def by_words(words: str) -> Iterable[str]:
            if fold(words) in STOP_WORDS:
                return ids.values()
            return (ids[number] for number in self._search.best(words, len(ids)))

        keys = pickers(self, by_words, unit_numbers, by_history)
        return select(printable(expression), set(ids.values()), keys)

    @cached_property
    def syllabus(self) -> Syllabus:
        """Which unit each entry is in."""
        return assign(
            self.settings.units,
            lambda expression, so_far: self._select(expression, lambda: so_far),
            lambda name: self.term(name).id,
        )

    # The graph

    @cached_property
    def graph(self) -> "Graph":
        """A NetworkX MultiDiGraph of ids. Edges are keyed by kind, and point as written."""
        from glossgraph.graph.network import build

        return build(self.terms(), self.edges())

    def edges(self) -> list[Edge]:
        return self._index.links.edges()

    @cached_property
    def _network(self) -> "Network":
        from glossgraph.graph.network import Network

        return Network(self._index.links.pairs, self._index.links.of)

    @cached_property
    def _places(self) -> dict[str, Place]:
        return self._index.places()

    def place(self, entry_id: str) -> Place:
        """This was worked out when indexing, so it needs no NetworkX."""
        return self._places.get(entry_id, _UNPLACED)

    def related(self, name: str, depth: int = 1, kinds: Sequence[str] = ()) -> list[Step]:
        start, kinds = self.term(name).id, listed(kinds)
        own = [
            Step(start, link, 1) for link in self.links(start) if not kinds or link.kind in kinds
        ]
        return own + (self._network.beyond_neighbours(start, depth, kinds) if depth > 1 else [])

    def path(self, start: str, end: str) -> list[Step]:
        """A shortest chain of links, followed in either direction."""
        first, last = self.term(start), self.term(end)
        steps = self._network.shortest_path(first.id, last.id)
        if steps is None:
            raise GlossgraphError(f"No chain of links joins {first.title} and {last.title}.")
        return steps

    def before(self, name: str) -> set[str]:
        return self._network.prerequisites.before(self.term(name).id)

    def after(self, name: str) -> set[str]:
        return self._network.prerequisites.after(self.term(name).id)

    def prereqs(self, name: str) -> list[Term]:
        """All that an entry builds on, first things first."""

        def order(entry_id: str) -> tuple[int, str]:
            return -self.place(entry_id).depth, entry_id

        plan = self._network.prerequisites.lesson_plan(self.term(name).id, order)
        return [self.term(each) for each in plan]

    def shape(self, terms: Iterable[Term] | None = None) -> "Shape":
        """Of the whole glossary, or of these entries and the links among them."""
        from glossgraph.graph.shape import describe

        ids = [each.id for each in (self.listing() if terms is None else terms)]
        within = set(ids)
        pairs = {
            kind: sorted(
                {pair for pair in self._index.links.pairs(kind) if within.issuperset(pair)}
            )
            for kind in INVERSE
        }
        return describe(ids, [pair for each in pairs.values() for pair in each], pairs["requires"])

    def compare(self, first: str, second: str) -> Comparison:
        one, other = self.entry(first), self.entry(second)
        theirs = {link.target for link in other.links if not link.external}
        shared = dict.fromkeys(link.target for link in one.links if link.target in theirs)
        between = [link for link in one.links if link.target == other.id]
        return Comparison(one, other, between, [self.term(each) for each in shared])

    # Checking and grading

    @property
    def left_out(self) -> list[Problem]:
        """Why each file that could not be read is not an entry."""
        return self._index.problems(left_out_only=True)

    def problems_in(self, path: str) -> list[Problem]:
        """Those that can be seen in the file alone."""
        return [problem for problem in self._index.problems() if problem.path == path]

    def check(self, suggest: bool = False) -> list[Problem]:
        from glossgraph.checks.run import check

        return check(self.root, self._index, self._network, self.nearest, self.syllabus, suggest)

    def mentions(self) -> list[Mention]:
        from glossgraph.checks.mentions import unlinked_mentions

        return unlinked_mentions(self.root, self._index)

    def grade(self, name: str, answer: str) -> "Grade":
        """Whether `answer`, as a student typed it, names this entry."""
        entry_id = self.term(name).id
        grade = self._grader.grade(entry_id, answer)
        other = self.get(grade.named or "")
        is_another_name = other and self.stands_for(other) == entry_id
        return grade._replace(correct=True, named=None) if is_another_name else grade

    def stands_for(self, term: Term) -> str:
        """An entry that only says “See” another is a name for that one."""
        if not re.fullmatch(r"See [^.,]+\.?", term.summary):
            return ""
        seen = [link.target for link in self.links(term.id) if link.kind == "mentions"]
        return seen[0] if len(seen) == 1 else ""

    def spoken_names(self) -> list[tuple[str, str]]:
        return self._index.spoken_names()

    @cached_property
    def _grader(self) -> "NameGrader":
        from glossgraph.quiz.grading import NameGrader

        return NameGrader(self._index.spoken_names(), self._index.has_word)

    # For an Edition

    def inventory(self) -> "Inventory":
        from glossgraph.index.inventory import Inventory

        return Inventory(self._store, self._index)

    # Code

    def code(self, name: str) -> "Code":
        from glossgraph.source.code import find_code

        entry = self.entry(name)
        if not entry.code:
            raise GlossgraphError(f"{entry.title} names no code; add a code key to {entry.path}.")
        return find_code(self.root, entry.code)

    def run(self, name: str, seconds: float = limits.RUN_SECONDS) -> "Run":
        """Run an entry's example in another process, whether or not the glossary is trusted."""
        return self.runner.run(self.entry(name), seconds)

    @property
    def trusted(self) -> bool:
        from glossgraph.runner.trust import is_trusted

        return is_trusted(self.root)

    def trust(self, trusted: bool = True) -> None:
        from glossgraph.runner.trust import set_trusted

        set_trusted(self.root, trusted)

    def figure(self, entry: Entry) -> list[Plot]:
        """The panels of an entry's figure; none unless the glossary is trusted."""
        return self.runner.figure(entry.figure) if entry.figure and self.trusted else []

    def exercise(self, entry: Entry, seed: int) -> Exercise | None:
        """A calculation with fresh numbers; None unless the glossary is trusted."""
        return (
            self.runner.exercise(entry.exercise, seed) if entry.exercise and self.trusted else None
        )

    @cached_property
    def runner(self) -> "Runner":
        from glossgraph.runner.jobs import Runner

        return Runner(self.root)

"""The one object that every front end holds."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from glossgraph import limits, locations
from glossgraph.errors import GlossgraphError, UnknownTerm
from glossgraph.graph.order import lesson_plan
from glossgraph.graph.paths import Step, neighbourhood, shortest_path
from glossgraph.index.queries import Queries
from glossgraph.index.search import Search
from glossgraph.index.store import OnProgress, Store
from glossgraph.markup.tree import printable
from glossgraph.model import Entry, Exercise, Link, Plot, Problem, Term, listed, required
from glossgraph.runner.trust import is_trusted, set_trusted
from glossgraph.source.names import fold
from glossgraph.source.settings import Settings, read_preamble, read_settings

if TYPE_CHECKING:
    from glossgraph.graph.network import Graph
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


def tagged(terms: Sequence[Term], tags: Sequence[str]) -> list[Term]:
    """The terms with any of these tags or topics, however they are spelled."""
    wanted = set(map(fold, tags))
    spellings = {tag for term in terms for tag in (*term.tags, term.topic)}
    matching = {tag for tag in spellings if fold(tag) in wanted}
    return [term for term in terms if term.topic in matching or matching.intersection(term.tags)]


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


class Glossary:
    """A folder of entries. Wherever a method takes a name, any id, title or alias will do."""

    def __init__(self, store: Store) -> None:
        self.root = store.root
        self._store = store
        self.index = Queries(store)
        self._search = Search(store, self.index)

    @classmethod
    def open(
        cls,
        path: str | os.PathLike[str] | None = None,
        *,
        on_progress: OnProgress | None = None,
        parallel: bool = False,
    ) -> Self:
        """Open `path`, else the nearest glossary.toml upward, else the bundled course."""
        if path is None:
            path = locations.nearest_glossary() or locations.shipped("content")
        root = Path(path).expanduser().resolve()
        if not root.is_dir():
            hint = " To bring in a single file, use glossgraph import." if root.exists() else ""
            raise GlossgraphError(f"{path} is not a folder.{hint}")
        return cls(Store(root, on_progress, parallel))

    def refresh(self) -> None:
        """Take in whatever has changed in the folder since it was opened."""
        self._store.refresh()
        self.index = Queries(self._store)
        self._search = Search(self._store, self.index)
        self._stop_runner()
        for remembered in ("settings", "macros", "graph", "_grader"):
            self.__dict__.pop(remembered, None)

    def close(self) -> None:
        self._stop_runner()
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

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

    @property
    def left_out(self) -> list[Problem]:
        """Why each file that could not be read is not an entry."""
        return self.index.problems(left_out_only=True)

    def terms(self, tags: Sequence[str] | str = ()) -> list[Term]:
        """Every entry in brief, from A to Z; or those with any of these tags or topics."""
        terms = list(self.index.terms().values())
        wanted = listed(tags)
        for tag in wanted:
            if not tagged(terms, [tag]):
                known = {each for term in terms for each in (*term.tags, term.topic) if each}
                offered = ", ".join(sorted(known)[:40]) or "none"
                raise GlossgraphError(f"No entry has the tag “{tag}”. Tags: {offered}.")
        return tagged(terms, wanted) if wanted else terms

    def term(self, name: str) -> Term:
        """An entry in brief. Raises UnknownTerm, with the nearest names."""
        if not name.isprintable():
            name = printable(name)
        typed = name[: limits.QUERY_CHARACTERS]
        term = self.index.term(name) or self.index.find(typed) or self.index.find_loosely(typed)
        if term is None:
            nearest = self.nearest(typed) + self.search(typed, 3)
            raise UnknownTerm(typed, list(dict.fromkeys(each.title for each in nearest))[:4])
        return term

    def entry(self, name: str) -> Entry:
        return self.index.entry(self.term(name))

    def links(self, name: str) -> list[Link]:
        return self.index.links(self.term(name).id)

    def search(self, query: str, limit: int = 20) -> list[Term]:
        return self.index.numbered(self._search.best(printable(query), limit))

    def nearest(self, name: str, limit: int = 3) -> list[Term]:
        return self.index.numbered(self._search.nearest(name, limit))

    def related(self, name: str, depth: int = 1, kinds: Sequence[str] = ()) -> list[Step]:
        return neighbourhood(self.term(name).id, self.index.links, depth, listed(kinds))

    def path(self, start: str, end: str) -> list[Step]:
        """A shortest chain of links, followed in either direction."""
        first, last = self.term(start), self.term(end)
        steps = shortest_path(first.id, last.id, self.index.links)
        if steps is None:
            raise GlossgraphError(f"No chain of links joins {first.title} and {last.title}.")
        return steps

    def requires(self, entry_id: str) -> list[str]:
        return required(self.index.links(entry_id))

    def prereqs(self, name: str) -> list[Term]:
        """All that an entry builds on, first things first."""
        return [self.term(each) for each in lesson_plan(self.term(name).id, self.requires)]

    def compare(self, first: str, second: str) -> Comparison:
        one, other = self.entry(first), self.entry(second)
        theirs = {link.target for link in other.links if not link.external}
        shared = dict.fromkeys(link.target for link in one.links if link.target in theirs)
        between = [link for link in one.links if link.target == other.id]
        return Comparison(one, other, between, [self.term(each) for each in shared])

    @cached_property
    def graph(self) -> "Graph":
        """A NetworkX MultiDiGraph of ids. Edges are keyed by kind, and point as written."""
        from glossgraph.graph.network import build

        return build(self.terms(), self.index.edges())

    def check(self, suggest: bool = False) -> list[Problem]:
        from glossgraph.checks.run import check

        return check(self.root, self.index, self.nearest, suggest)

    def grade(self, name: str, answer: str) -> "Grade":
        """Whether `answer`, as a student typed it, names this entry."""
        return self._grader.grade(self.term(name).id, answer)

    @cached_property
    def _grader(self) -> "NameGrader":
        from glossgraph.quiz.grading import NameGrader

        return NameGrader(self.index.spoken_names(), self.index.has_word)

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
        return is_trusted(self.root)

    def trust(self, trusted: bool = True) -> None:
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

    def _stop_runner(self) -> None:
        if runner := self.__dict__.pop("runner", None):
            runner.close()

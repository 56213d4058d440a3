"""One job's reading of an edition: what it looked at, and what it had to leave out.

A page is made only from what it reads here. So what it depends on is known without a list.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from glossgraph.errors import GlossgraphError
from glossgraph.export.edition import Edition
from glossgraph.export.used_code import Uses
from glossgraph.glossary import UNTRUSTED
from glossgraph.model import Entry, Exercise, Link, Place, Plot, Term
from glossgraph.source.code import Code, find_code
from glossgraph.source.embeds import WRITTEN_IN
from glossgraph.source.files import digest

if TYPE_CHECKING:
    from glossgraph.quiz.distractors import Pool
    from glossgraph.quiz.question import Question

# By what was asked, the things about which it was.
Reads = Mapping[str, Sequence[str]]

# Each read is stored as one text. For rivals, its first character says what they are offered for.
_FOR_A_FORMULA, _FOR_WORDS = "$", " "
_ANY_TOPIC = "\n"


class Facts:
    """All that can be read of an edition, each by one text. Files that `ignored` holds are ours."""

    def __init__(self, edition: Edition, ignored: Path | None = None) -> None:
        self.edition, self._ignored = edition, ignored
        self._fingerprints: dict[str, dict[str, str]] = defaultdict(dict)

    def ask(self, what: str, about: str) -> Any:
        return _FACTS[what](self, about)

    def key(self, reads: Reads) -> str:
        """Stays the same for as long as all of these reads would give the same."""
        parts: list[str] = []
        for what, subjects in reads.items():
            known = self._fingerprints[what]
            for about in subjects:
                if about not in known:
                    known[about] = digest(repr(self.ask(what, about)).encode())
            parts += map(known.__getitem__, subjects)
        return digest("".join(parts).encode())

    @cached_property
    def pool(self) -> "Pool":
        from glossgraph.quiz.distractors import Pool

        return Pool(self.edition)

    def other_files(self) -> Iterator[tuple[str, object]]:
        """Compiled code can open a file unseen, so code is taken to read its whole folder too."""
        for folder, folders, names in os.walk(self.edition.root):
            folders[:] = sorted(
                name
                for name in folders
                if name[0] != "."
                and name not in ("site-packages", "node_modules", "__pycache__")
                and Path(folder, name) != self._ignored
            )
            paths = (os.path.join(folder, name) for name in sorted(names) if name[-3:] != ".md")
            yield from ((path, _stamp(path)) for path in paths)


def _stamp(path: str) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _rivals(method: str) -> Callable[[Facts, str], Sequence[str]]:
    def ask(facts: Facts, about: str) -> Sequence[str]:
        by_formula = about.startswith(_FOR_A_FORMULA)
        subject = None if about[1:] == _ANY_TOPIC else about[1:]
        is_gone = method == "neighbours" and subject not in facts.edition.by_id
        return () if is_gone else getattr(facts.pool, method)(subject, by_formula)

    return ask


def _of_entry(method: str) -> Callable[[Facts, str], object]:
    """An entry that has gone gives None, so that whatever read it is made again."""
    return lambda facts, each: (
        getattr(facts.edition, method)(each) if each in facts.edition.by_id else None
    )


_FACTS: dict[str, Callable[[Facts, str], object]] = {
    **{name: _of_entry(name) for name in ("term", "links", "place", "depth", "digest")},
    **{name: _rivals(name) for name in ("neighbours", "with_stem", "in_topic")},
    "terms": lambda facts, _: facts.edition.terms(),
    "attachment": lambda facts, written: facts.edition.attachments.find("", written),
    "withheld code": lambda facts, _: facts.edition.withheld_pointers,
    "file": lambda _, path: _stamp(path),
    "folder": lambda facts, _: list(facts.other_files()),
}


class Reading:
    def __init__(self, facts: Facts) -> None:
        self._facts, self._edition = facts, facts.edition
        self.macros = facts.edition.macros
        self._reads: dict[str, set[str]] = defaultdict(set)
        self.notes: list[str] = []

    @property
    def reads(self) -> Reads:
        return {what: sorted(subjects) for what, subjects in sorted(self._reads.items())}

    def _read(self, what: str, about: str = "") -> Any:
        self._reads[what].add(about)
        return self._facts.ask(what, about)

    def term(self, name: str) -> Term:
        self._reads["term"].add(name)
        return self._edition.by_id[name]

    def terms(self) -> Sequence[Term]:
        return list(self._read("terms"))

    def links(self, name: str) -> Sequence[Link]:
        self._reads["links"].add(name)
        return self._edition.links(name)

    def place(self, entry_id: str) -> Place:
        return Place(*self._read("place", entry_id))

    def depth(self, entry_id: str) -> int:
        return int(self._read("depth", entry_id))

    def entry(self, entry_id: str) -> Entry:
        entry = self._edition.entry(entry_id)
        for each in (entry_id, *entry.embedded):
            for what in ("digest", "term", "links"):
                self._reads[what].add(each)
        return entry

    def neighbours(self, entry_id: str, by_formula: bool) -> Sequence[str]:
        return self._rivals("neighbours", entry_id, by_formula)

    def with_stem(self, stem: str, by_formula: bool) -> Sequence[str]:
        return self._rivals("with_stem", stem, by_formula)

    def in_topic(self, topic: str | None, by_formula: bool) -> Sequence[str]:
        return self._rivals("in_topic", _ANY_TOPIC if topic is None else topic, by_formula)

    def _rivals(self, what: str, subject: str, by_formula: bool) -> Sequence[str]:
        purpose = _FOR_A_FORMULA if by_formula else _FOR_WORDS
        ids: Sequence[str] = self._read(what, purpose + subject)
        return ids

    def attachment(self, entry: Entry, written: str) -> Path | None:
        scoped = written if WRITTEN_IN in written else f"{entry.path}{WRITTEN_IN}{written}"
        file: Path | None = self._read("attachment", scoped) if written else None
        if file:
            self._read("file", os.fspath(file))
        return file

    def code(self, entry: Entry) -> Code | None:
        if not entry.code:
            return None
        self._reads["folder"].add("")
        try:
            code = find_code(self._edition.root, entry.code)
        except GlossgraphError as error:
            self.notes.append(f"{entry.path}: the code was left out: {error}")
            return None
        if code.source.startswith(("class ", "@")) and self._read("withheld code"):
            used = self._edition.code_for(Uses([entry.code], [entry.example]))
            return code._replace(source=used.shown(code))
        return code

    def figure(self, entry: Entry) -> list[Plot]:
        if not entry.figure:
            return []
        return self._run(entry, "figure", lambda: self._edition.figure(entry)) or []

    def exercise(self, entry: Entry, seed: int) -> Exercise | None:
        exercise: Exercise | None = self._run(
            entry, "calculation", lambda: self._edition.exercise(entry, seed)
        )
        return exercise

    def packages_for(self, uses: Uses) -> set[str]:
        self._reads["folder"].add("")
        self._read("withheld code")
        return self._edition.code_for(uses).packages

    def figure_script(self, pointer: str) -> str:
        from glossgraph.source.editable import figure_script

        self._reads["folder"].add("")
        return figure_script(self._edition.root, pointer)

    def questions(self, entry: Entry, seed: int, kinds: Sequence[str] = ()) -> list["Question"]:
        from glossgraph.quiz.kinds import every_question
        from glossgraph.quiz.materials import Materials

        return every_question(Materials(self, rivals=self), entry, seed, kinds)

    def _run(self, entry: Entry, what: str, call: Callable[[], Any]) -> Any:
        if not self._edition.trusted:
            self.notes.append(UNTRUSTED)
            return None
        self._reads["folder"].add("")
        try:
            return call()
        except GlossgraphError as error:
            self.notes.append(f"{entry.path}: the {what} was left out: {error}")
            return None
        finally:
            self._reads["file"].update(self._edition.files_read_by_code())

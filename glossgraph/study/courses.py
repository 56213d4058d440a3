"""Whose history is it? A glossary's id decides; without one, the entries in common do."""

import contextlib
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from glossgraph import locations
from glossgraph.files import write_whole
from glossgraph.glossary import Glossary
from glossgraph.source.files import digest
from glossgraph.source.identity import Known
from glossgraph.study.database import HistoryFile

_SAMPLE_SIZE = 40
# In its own folder, a glossary may have been much edited and still be the same one.
_SAME_IN_OWN_FOLDER = 1 / 4
# With this share of its names in common, a glossary is the same one however it was reworded.
_NAMESAKES_NEEDED = 3 / 4


class Course(NamedTuple):
    """A glossary that has been studied. `sample` has some of its entries, as JSON."""

    number: int
    glossary_id: str | None
    folder: bytes
    sample: str

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(self.folder))

    @property
    def name(self) -> str:
        """What `history merge` takes for it."""
        return self.glossary_id or os.fspath(self.path)


def all_courses(file: HistoryFile) -> list[Course]:
    """The latest first."""
    query = f"SELECT {', '.join(Course._fields)} FROM course ORDER BY number DESC"
    return list(map(Course._make, file.rows(query)))


def as_course(glossary: Glossary, number: int) -> Course:
    ids = list(glossary.namings)
    stride = len(ids) // _SAMPLE_SIZE + 1
    sample = [glossary.identities.known_as(each) for each in ids[::stride]]
    folder = os.fsencode(glossary.root)
    return Course(number, glossary.settings.id or None, folder, json.dumps(sample))


def is_recognised(glossary: Glossary, entries: Sequence[Known]) -> bool:
    """Whether at least half of these very concepts are in a glossary."""
    recognised = sum(map(glossary.identities.recognises, entries))
    return bool(entries) and recognised >= len(entries) / 2


def has_namesakes(glossary: Glossary, entries: Sequence[Known]) -> bool:
    namesakes = sum(glossary.identities.owner(each) is not None for each in entries)
    return namesakes >= _NAMESAKES_NEEDED * len(entries)


class Kinship:
    """How one glossary is related to the courses in the history."""

    def __init__(self, glossary: Glossary, file: HistoryFile) -> None:
        self._glossary, self._file = glossary, file

    def own(self) -> Course | None:
        glossary_id = self._glossary.settings.id
        for course in all_courses(self._file):
            if course.glossary_id == glossary_id or (not glossary_id and self._was_here(course)):
                return course
        return None

    def forebears(self) -> list[Course]:
        """Those that it surely was, before it had an id or before it moved.

        Their answers are copied and never moved, as an unplugged disk may come back for them.
        """
        return [
            course
            for course in all_courses(self._file)
            if self._was_here(course) or self._has_moved_here(course)
        ]

    def shares_entries(self, course: Course) -> bool:
        """A “no” is remembered, as every start asks this of each of a student's other courses."""
        samples = self._practised(course), self._sampled(course)
        compared = digest(repr((self._glossary.revision, samples)).encode()).encode()
        last_unlike = locations.cache_file(self._glossary.root, f".unlike-{course.number}")
        with contextlib.suppress(OSError):
            if last_unlike.read_bytes() == compared:
                return False
        if any(is_recognised(self._glossary, sample) for sample in samples):
            return True
        with contextlib.suppress(OSError):
            write_whole(last_unlike, compared, durable=False)
        return False

    def _was_here(self, course: Course) -> bool:
        if course.glossary_id or course.path != self._glossary.root:
            return False
        entries = self._sampled(course)
        same = sum(map(self._glossary.identities.recognises, entries))
        return same >= _SAME_IN_OWN_FOLDER * len(entries) or has_namesakes(self._glossary, entries)

    def _has_moved_here(self, course: Course) -> bool:
        is_like = not course.glossary_id and course.path.name == self._glossary.root.name
        is_gone = is_like and not os.path.exists(course.path)
        return is_gone and is_recognised(self._glossary, self._sampled(course))

    def _sampled(self, course: Course) -> list[Known]:
        """Version 0.1.0 kept no sample, so what was practised stands in for it."""
        if course.sample:
            return [Known(*each) for each in json.loads(course.sample)]
        return self._practised(course)

    def _practised(self, course: Course) -> list[Known]:
        query = "SELECT DISTINCT entry_id, entry_title, trace FROM event WHERE course = ? LIMIT 200"
        return list(map(Known._make, self._file.rows(query, course.number)))

"""One glossary's log of answers and marks, committed one by one and never rewritten."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, Any

from glossgraph.glossary import Glossary
from glossgraph.source.identity import Known
from glossgraph.study.courses import Course, Kinship, as_course
from glossgraph.study.database import HistoryFile
from glossgraph.study.events import UNRATED, Event, Exam, Telling, study_day, timestamp

if TYPE_CHECKING:
    from sqlalchemy import Connection

# Gives the local time, with its zone.
Clock = Callable[[], datetime]

_EVENTS = f"SELECT {', '.join(Event._fields)} FROM event WHERE course = ?"
_NOT_OURS = "NOT EXISTS (SELECT 1 FROM event ours WHERE ours.course = ? AND ours.uuid = event.uuid)"
# Two laptops' clocks may differ by a time zone. Beyond that, one was wrong.
CLOCKS_DIFFER_BY = timedelta(hours=26)


class History:
    def __init__(self, glossary: Glossary, clock: Clock) -> None:
        self._glossary, self._clock = glossary, clock
        self.file = HistoryFile()
        self.kinship = Kinship(glossary, self.file)
        self._course: Course | None = None
        self._is_claimed = False
        for forebear in self.kinship.forebears():
            if forebear.number != self.number and self.answers_only_in(forebear):
                self.take_over(forebear)

    @property
    def today(self) -> date:
        return date.fromordinal(study_day(self._clock()))

    @property
    def number(self) -> int:
        """This glossary's among the courses; 0 until it has been studied."""
        self._course = self._course or self.kinship.own()
        return self._course.number if self._course else 0

    def recorded(self, course: Course | None = None) -> list[Event]:
        """Every event just as it was recorded: of this glossary, or of another course."""
        rows = self.file.rows(
            f"{_EVENTS} ORDER BY at, uuid", course.number if course else self.number
        )
        return list(map(Event._make, rows))

    def events(self) -> list[Event]:
        return self._in_time(self.recorded())

    def events_since(self, at: str) -> list[Event]:
        return self._in_time(list(map(Event._make, self._rows(f"{_EVENTS} AND at >= ?", at))))

    def telling_events(self, since: str) -> Telling:
        """A long log in brief. An old answer that confused nothing and stood is only counted."""
        is_telling = (
            "(at >= ?2 OR confused_with IS NOT NULL OR overrules IS NOT NULL OR uuid IN "
            "(SELECT overrules FROM event WHERE course = ?1 AND overrules IS NOT NULL))"
        )
        columns = ", ".join(Event._fields)
        rows = self._rows(f"SELECT {columns} FROM event WHERE course = ?1 AND {is_telling}", since)
        answers = "SELECT count(*) FROM event WHERE course = ?1 AND rating != ?3"
        counts = self._rows(f"{answers} AND NOT {is_telling}", since, UNRATED)
        return Telling(self._in_time(list(map(Event._make, rows))), counts[0][0] if counts else 0)

    def events_of(self, known: Known) -> list[Event]:
        query = f"{_EVENTS} AND entry_id = ? AND entry_title = ? AND trace = ?"
        return self._in_time(list(map(Event._make, self._rows(query, *known))))

    def entries_after(self, position: int) -> dict[Known, int]:
        """The entry of each event past a position in the log, and its last such position."""
        # The plus sign makes SQLite scan the few new rows rather than the course's whole index.
        rows = self._rows(
            "SELECT entry_id, entry_title, trace, max(position) FROM event "
            f"WHERE {'+' if position else ''}course = ? AND position > ? "
            "GROUP BY trace, entry_id, entry_title",
            position,
        )
        return {Known(entry_id, title, trace): last for entry_id, title, trace, last in rows}

    def state_at(self, position: int) -> list[object]:
        """Differs if the log up to a position is not as it was, or would be read otherwise."""
        rows = self._rows(
            "SELECT uuid, (SELECT count(*) FROM event WHERE course = ?1 AND trace = ''), "
            "(SELECT count(*) FROM event WHERE course = ?1 AND at > ?3) "
            "FROM event WHERE course = ?1 AND position = ?2",
            position,
            self._latest_possible(),
        )
        return [self.number, *(rows[0] if rows else ())]

    def answers_only_in(self, course: Course) -> int:
        return self._answers_lacked(course.number, self.number)

    def has_parted_from(self, course: Course) -> bool:
        """Whether this history has answers that the other lacks."""
        return self._answers_lacked(self.number, course.number) > 0

    def _answers_lacked(self, holder: int, lacker: int) -> int:
        query = f"SELECT count(*) FROM event WHERE course = ? AND overrules IS NULL AND {_NOT_OURS}"
        return sum(count for (count,) in self.file.rows(query, holder, lacker))

    def exam(self, course: Course | None = None) -> Exam | None:
        columns = "date, tags, terms, budget, selection, members, revision"
        query = f"SELECT {columns} FROM exam WHERE course = ?"
        for day, tags, terms, budget, where, members, revision in self.file.rows(
            query, course.number if course else self.number
        ):
            picked = {
                source: list(map(Known._make, entries))
                for source, entries in json.loads(members or "{}").items()
            }
            tags, terms = json.loads(tags), json.loads(terms)
            return Exam(date.fromisoformat(day), tags, terms, budget, where, picked, revision)
        return None

    def add(self, events: Sequence[Event]) -> int:
        """Commit events. Returns how many were not in the log already."""
        from glossgraph.study.writing import add_events

        if not events:
            return 0
        with self._writing() as (connection, course):
            return add_events(connection, course, events)

    def take_over(self, course: Course) -> int:
        """Copy another course's events here, and its exam if there is none."""
        added = self.add(self.recorded(course))
        if self.exam() is None and (exam := self.exam(course)):
            self.set_exam(exam)
        return added

    def set_exam(self, exam: Exam | None) -> None:
        from glossgraph.study.writing import set_exam

        with self._writing() as (connection, course):
            set_exam(connection, course, exam)

    def fill_in_traces(self, traces: Mapping[Known, str]) -> None:
        from glossgraph.study.writing import fill_in_traces

        with self._writing() as (connection, course):
            fill_in_traces(connection, course, traces)

    @contextmanager
    def _writing(self) -> Iterator[tuple["Connection", int]]:
        from glossgraph.study.writing import save_course

        with self.file.writing(self.today) as connection:
            # Within the lock, as another quiz may have begun this course meanwhile.
            number = self.number
            if not self._is_claimed:
                number = save_course(connection, as_course(self._glossary, number))
            yield connection, number
        if not self._is_claimed:
            self._course, self._is_claimed = as_course(self._glossary, number), True

    def _rows(self, query: str, *parameters: object) -> list[Any]:
        return self.file.rows(query, self.number, *parameters) if self.number else []

    def _latest_possible(self) -> str:
        return timestamp(self._clock() + CLOCKS_DIFFER_BY)

    def _in_time(self, events: list[Event]) -> list[Event]:
        """An event from a clock that was set ahead is taken to be of when the log says it was."""
        latest = self._latest_possible() if events else ""
        return [
            event._replace(at=self._time_in_log(event, latest)) if event.at > latest else event
            for event in events
        ]

    def _time_in_log(self, event: Event, latest: str) -> str:
        """Just before the next sound event in the log; else just after the one before; else now."""
        own = "(SELECT position FROM event WHERE course = ?1 AND uuid = ?2)"
        # The plus signs make SQLite walk outwards from that position, and use no other index.
        sound = "SELECT at FROM event WHERE +course = ?1 AND +at <= ?3"
        following = f"{sound} AND position > {own} ORDER BY position LIMIT 1"
        preceding = f"{sound} AND position < {own} ORDER BY position DESC LIMIT 1"
        instant = timedelta(microseconds=1)
        for query, nudge in ((following, -instant), (preceding, instant)):
            for (at,) in self._rows(query, event.uuid, latest):
                return timestamp(datetime.fromisoformat(at) + nudge)
        return timestamp(self._clock())

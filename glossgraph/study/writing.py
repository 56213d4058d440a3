"""Every write to the history. This is slow to load, so a quiz does so after its first prompt."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, NullPool, bindparam, create_engine, delete, update
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import DBAPIError
from sqlmodel import col

from glossgraph import locations
from glossgraph.source.identity import Known
from glossgraph.study import events, tables
from glossgraph.study.checksums import CHECKED, checksum
from glossgraph.study.courses import Course


class Writer:
    def __init__(self, connect: Callable[[], sqlite3.Connection]) -> None:
        self._engine = create_engine("sqlite://", creator=connect, poolclass=NullPool)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Holds the write lock throughout, and is on disk when it ends."""
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql("PRAGMA synchronous = EXTRA")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
        except DBAPIError as error:
            raise error.orig or error from None

    def migrate(self) -> None:
        from alembic import command
        from alembic.config import Config

        config = Config()
        config.set_main_option(
            "script_location", str(locations.shipped("migrations")).replace("%", "%%")
        )
        with self.transaction() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def save_course(connection: Connection, course: Course) -> int:
    """Record where a glossary is now and what it holds; as a new course, if its number is 0."""
    row = _checked("course", course._asdict()) | {"number": course.number or None}
    statement = insert(tables.Course).values(row).on_conflict_do_update(["number"], set_=row)
    inserted = connection.execute(statement).lastrowid
    return course.number or inserted


def add_events(connection: Connection, course: int, new: Sequence[events.Event]) -> int:
    """Returns how many of the events were not there already."""
    if not new:
        return 0
    rows = [_checked("event", event._asdict() | {"course": course}) for event in new]
    return connection.execute(insert(tables.Event).on_conflict_do_nothing(), rows).rowcount


def fill_in_traces(connection: Connection, course: int, traces: Mapping[Known, str]) -> None:
    event = tables.Event
    statement = (
        update(event)
        .values(trace=bindparam("new_trace"))
        .where(
            col(event.course) == course,
            col(event.trace) == "",
            col(event.entry_id) == bindparam("old_id"),
            col(event.entry_title) == bindparam("old_title"),
        )
    )
    rows = [
        {"old_id": known.id, "old_title": known.title, "new_trace": trace}
        for known, trace in traces.items()
    ]
    connection.execute(statement, rows)


def set_exam(connection: Connection, course: int, exam: events.Exam | None) -> None:
    connection.execute(delete(tables.Exam).where(col(tables.Exam.course) == course))
    if exam:
        row = {
            "course": course,
            "date": exam.date.isoformat(),
            "tags": json.dumps(exam.tags),
            "terms": json.dumps(exam.terms),
            "budget": exam.budget,
            "selection": exam.where,
            "members": json.dumps(exam.members),
            "revision": exam.revision,
        }
        add_exam_row(connection, row)


def add_exam_row(connection: Connection, row: Mapping[str, object]) -> None:
    """Unless its course has an exam. A row of the first schema lacks some columns."""
    whole = {column: row.get(column, "") for column in CHECKED["exam"]}
    connection.execute(insert(tables.Exam).values(_checked("exam", whole)).on_conflict_do_nothing())


def _checked(table: str, row: dict[str, Any]) -> dict[str, Any]:
    return row | {"checksum": checksum(row[column] for column in CHECKED[table])}

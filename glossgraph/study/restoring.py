"""Put back into the history whatever its backups, or a damaged file, have that it lacks."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from glossgraph.study import writing
from glossgraph.study.checksums import CHECKED, checksum
from glossgraph.study.courses import Course, all_courses
from glossgraph.study.database import DamagedHistory, HistoryFile, history_file
from glossgraph.study.events import Event
from glossgraph.study.exchange import is_valid

_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)
# After this many rows in a row that cannot be read, the rest of a table is given up.
_LONGEST_GAP = 5000


class Restored(NamedTuple):
    events: int
    # Where the damaged file has been put, if there was one.
    damaged: Path | None


def restore(today: date) -> Restored:
    damaged = None
    try:
        file = HistoryFile()
    except DamagedHistory:
        path = history_file()
        # Among the kept backups, so that this can be run again if it is cut short.
        damaged = path.with_name("backups") / f"kept-damaged-{time.time_ns()}.sqlite3"
        damaged.parent.mkdir(exist_ok=True)
        path.rename(damaged)
        file = HistoryFile()
    if not file.backups.every():
        return Restored(0, None)
    file.prepare(today)
    sources = _most_trusted_first(file.backups.every())
    known_courses: dict[int, dict[str, Any]] = {}
    total = sum(_take_in(file, source, known_courses, today) for source in sources)
    for source in file.backups.kept():
        file.backups.release(source)
    if damaged:  # It has just been released with the others.
        damaged = damaged.with_name(damaged.name.replace("kept-", "restored-"))
    return Restored(total, damaged)


def _most_trusted_first(copies: list[Path]) -> list[Path]:
    """A damaged file comes last, so that its rows never take the place of sound ones."""
    newest_first = sorted(copies, key=lambda copy: copy.stat().st_mtime, reverse=True)
    return sorted(newest_first, key=lambda copy: "damaged" in copy.name)


def _take_in(
    file: HistoryFile, source: Path, courses: dict[int, dict[str, Any]], today: date
) -> int:
    """`courses` has those of the copies read so far, for one whose own list cannot be read."""
    with closing(sqlite3.connect(f"{source.as_uri()}?mode=ro&immutable=1", uri=True)) as copy:
        copy.row_factory = sqlite3.Row
        courses |= {row["number"]: row for row in _sound_rows(copy, "course")}
        events, exams = list(_sound_rows(copy, "event")), list(_sound_rows(copy, "exam"))
    added = 0
    for number in {row["course"] for row in events + exams} & set(courses):
        row = courses[number]
        theirs = Course(0, row["glossary_id"], row["folder"], row.get("sample", ""))
        ours = next((each for each in all_courses(file) if _is_same(each, theirs)), None)
        own_events = [
            Event(**{key: each[key] for key in Event._fields if key in each})
            for each in events
            if each["course"] == number
        ]
        with file.writing(today) as connection:
            course = ours.number if ours else writing.save_course(connection, theirs)
            added += writing.add_events(connection, course, list(filter(is_valid, own_events)))
            for exam in (each for each in exams if each["course"] == number):
                writing.add_exam_row(connection, exam | {"course": course})
    return added


def _is_same(one: Course, other: Course) -> bool:
    if one.glossary_id or other.glossary_id:
        return one.glossary_id == other.glossary_id
    # Two that were in one folder in turn stay apart, and their own glossaries find them.
    return (one.folder, one.sample) == (other.folder, other.sample)


def _sound_rows(copy: sqlite3.Connection, table: str) -> Iterator[dict[str, Any]]:
    """Row by row, so that one bad page costs only its own rows."""
    number = gap = 0
    while gap < _LONGEST_GAP:
        number, gap = number + 1, gap + 1
        with suppress(*_UNREADABLE, KeyError):
            for found in copy.execute(f"SELECT * FROM {table} WHERE rowid = ?", (number,)):
                row = dict(found)
                if _is_intact(table, row):
                    gap = 0
                    yield row


def _is_intact(table: str, row: dict[str, Any]) -> bool:
    if "checksum" not in row:  # The first schema had none.
        return True
    return bool(row["checksum"] == checksum(row[key] for key in CHECKED[table]))

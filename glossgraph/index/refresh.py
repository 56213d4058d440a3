"""Bring the index up to date with the files that changed, in one transaction."""

import json
import os
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from glossgraph.index.queries import NAMES_UNDER_KEY
from glossgraph.index.rows import FileRows, Job, file_rows
from glossgraph.index.store import RACY_NANOSECONDS, OnProgress, digest
from glossgraph.markup.maths.tex import read_macros
from glossgraph.markup.tree import is_web_address
from glossgraph.source.files import Stamp
from glossgraph.source.names import Name, Naming, assign_ids, fold, names_of, resolve
from glossgraph.workers import spread

_BATCH = 500


class Refresh:
    def __init__(
        self,
        connection: sqlite3.Connection,
        root: Path,
        on_progress: OnProgress | None,
        parallel: bool,
    ) -> None:
        self._connection, self._execute = connection, connection.execute
        self._root, self._on_progress, self._parallel = root, on_progress, parallel
        self._new_links: list[tuple[Any, ...]] = []

    def run(
        self, version: int, preamble: str, stamps: Sequence[Stamp], packed: bytes, started: int
    ) -> None:
        is_new = self._execute("PRAGMA user_version").fetchall() != [(version,)]
        before = {} if is_new else self._namings()
        changes = self._changes(stamps, started, is_new)
        with spread(
            partial(file_rows, self._root, read_macros(preamble)), list(changes), self._parallel
        ) as results:
            later = self._create(version) if is_new else []
            self._store(changes, results, is_new)
        namings = self._namings()
        self._link(namings, namings != before)
        self._unite_topics()
        for statement in later:
            self._execute(statement)
        files = self._execute("SELECT path, digest FROM file ORDER BY number").fetchall()
        self._execute("DELETE FROM state")
        self._insert("state", [(packed, digest(repr((version, files)).encode()))])

    def _create(self, version: int) -> list[str]:
        """Make empty tables. Returns the statements for their indexes, quicker made last."""
        from sqlalchemy.dialects.sqlite import dialect
        from sqlalchemy.schema import CreateIndex, CreateTable

        from glossgraph.index.tables import WORDS, IndexTable

        self._execute("DROP TABLE IF EXISTS words")
        for (name,) in self._execute(
            "SELECT name FROM sqlite_schema WHERE type = 'table'"
        ).fetchall():
            self._execute(f'DROP TABLE "{name}"')
        tables = IndexTable.metadata.sorted_tables
        for table in tables:
            self._execute(str(CreateTable(table).compile(dialect=dialect())))
        self._execute(WORDS)
        self._execute(f"PRAGMA user_version = {version}")
        indexes = (index for table in tables for index in table.indexes)
        return [str(CreateIndex(index).compile(dialect=dialect())) for index in indexes]

    def _insert(self, table: str, rows: Sequence[tuple[Any, ...]]) -> None:
        if rows:
            columns = "(rowid, names, summary, body)" if table == "words" else ""
            marks = ", ".join("?" * len(rows[0]))
            self._connection.executemany(f"INSERT INTO {table} {columns} VALUES ({marks})", rows)

    def _forget(self, number: int) -> None:
        for table in ("entry", "document", "link", "problem", "image"):
            self._execute(f"DELETE FROM {table} WHERE number = ?", (number,))
        self._execute("DELETE FROM words WHERE rowid = ?", (number,))

    def _namings(self) -> dict[int, str]:
        return dict(self._execute("SELECT number, naming FROM entry"))

    def _changes(
        self, stamps: Sequence[Stamp], started: int, is_new: bool
    ) -> dict[Job, tuple[str, bool]]:
        """Forget the files that have gone. Returns those to read, with stamps and raciness."""
        rows = () if is_new else self._execute("SELECT path, number, stamp, digest, racy FROM file")
        known = {os.fsdecode(path): rest for path, *rest in rows}
        last_number = max((row[0] for row in known.values()), default=0)
        changes = {}
        for path, size, modified, touched in sorted(stamps):
            stamp = f"{size} {modified} {touched}"
            number, old_stamp, old_digest, racy = known.pop(path, (0, "", "", False))
            if racy or stamp != old_stamp:
                last_number += not number
                is_racy = max(modified, touched) >= started - RACY_NANOSECONDS
                changes[number or last_number, path, old_digest] = stamp, is_racy
        for number, *_ in known.values():
            self._forget(number)
            self._execute("DELETE FROM file WHERE number = ?", (number,))
        return changes

    def _store(
        self, changes: dict[Job, tuple[str, bool]], results: Iterator[FileRows], is_new: bool
    ) -> None:
        pending: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
        for done, (job, rows) in enumerate(zip(changes, results, strict=True), 1):
            (number, path, _), (stamp, racy) = job, changes[job]
            self._execute(
                "REPLACE INTO file VALUES (?, ?, ?, ?, ?)",
                (number, os.fsencode(path), stamp, rows.digest, racy and rows.digest != ""),
            )
            if rows.tables is not None:
                if not is_new:
                    self._forget(number)
                for table, table_rows in rows.tables.items():
                    pending[table] += table_rows
            if done % _BATCH == 0 or done == len(changes):
                self._new_links += pending.pop("link", [])
                while pending:
                    self._insert(*pending.popitem())
                if self._on_progress:
                    self._on_progress(done, len(changes))

    def _link(self, namings: dict[int, str], renamed: bool) -> None:
        """Give ids and resolve links. All of them can change, but only if some name has."""
        paths = dict(self._execute("SELECT number, path FROM entry"))
        lookup = self._rename_all(namings).__getitem__ if renamed else self._stored_names
        self._execute(
            "UPDATE entry SET id = name.text FROM name "
            "WHERE name.entry = entry.number AND name.rank = 0 AND entry.id != name.text"
        )

        @cache
        def target_from(written: str, folder: str) -> int | None:
            name = resolve(written, folder + "/", lookup)
            return name.entry if name else None

        def target(number: int, written: str, label: str) -> int | None:
            return (
                None
                if label and is_web_address(written)
                else target_from(written, paths[number].rpartition("/")[0])
            )

        if renamed:
            links = self._execute("SELECT position, number, written, label, target FROM link")
            moved = [
                (found, position)
                for position, number, written, label, old in links.fetchall()
                if (found := target(number, written, label)) != old
            ]
            self._connection.executemany("UPDATE link SET target = ? WHERE position = ?", moved)
        self._insert(
            "link", [(None, *row, target(row[0], row[2], row[3])) for row in self._new_links]
        )

    def _unite_topics(self) -> None:
        usual: dict[str, str] = {}
        query = "SELECT written_topic, topic FROM entry GROUP BY 1, 2 ORDER BY count(*) DESC, 1"
        for written, shown in self._execute(query).fetchall():
            if (topic := usual.setdefault(fold(written), written)) != shown:
                self._execute(
                    "UPDATE entry SET topic = ? WHERE written_topic = ?", (topic, written)
                )

    def _rename_all(self, stored: dict[int, str]) -> dict[str, list[Name]]:
        namings = [Naming(*json.loads(naming)) for naming in stored.values()]
        ids = assign_ids(namings)
        names: dict[str, list[Name]] = defaultdict(list)
        rows = []
        for number, entry_id, naming in zip(stored, ids, namings, strict=True):
            for key, rank, text in names_of(entry_id, naming):
                names[key].append(Name(rank, text, number, naming.path))
                rows.append((None, key, rank, text, number))
        self._execute("DELETE FROM name")
        self._insert("name", rows)
        return names

    def _stored_names(self, key: str) -> list[Name]:
        return [Name(*row) for row in self._execute(NAMES_UNDER_KEY, (key,))]

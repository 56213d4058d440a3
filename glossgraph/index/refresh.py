"""Take the files that have changed into a new version of the index."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from glossgraph.index import linking
from glossgraph.index.rows import FileRows, Job, Rows, file_rows
from glossgraph.index.writer import Writer
from glossgraph.markup.maths.tex import read_macros
from glossgraph.source.files import Look, digest
from glossgraph.workers import spread

_BATCH = 500
_OF_AN_ENTRY = ("entry", "document", "link", "problem", "image", "words")


class _Known(NamedTuple):
    number: int
    path: bytes
    stamp: str
    digest: str
    changed_at: int


class Refresh:
    """Files that changed at or after `racy_since` are read again, whatever their stamps say."""

    def __init__(self, writer: Writer, root: Path, look: Look, racy_since: int | None) -> None:
        self._writer, self._root, self._look = writer, root, look
        self._racy_since, self._is_new = racy_since or 0, racy_since is None
        self._files: dict[Job, dict[str, Any]] = {}

    def run(self, on_progress: Callable[[int, int], None] | None, parallel: bool) -> None:
        writer = self._writer
        namings_before = {} if self._is_new else linking.namings(writer)
        self._find_changes()
        read = partial(file_rows, self._root, read_macros(self._look.preamble))
        with spread(read, list(self._files), parallel) as results:
            if self._is_new:
                writer.create_tables()
            new_links = self._store(results, on_progress)
        linking.link(writer, new_links, namings_before)
        linking.unite_topics(writer)
        writer.create_indexes()
        requirements = linking.place(writer)
        files = writer.rows("SELECT path, digest FROM file ORDER BY number")
        revision = digest(repr((self._look.version, files)).encode())
        writer.rows("DELETE FROM state")
        state = {"revision": revision, "requirements": requirements, "stamps": self._look.packed}
        writer.insert("state", [state])
        writer.rows(f"PRAGMA user_version = {self._look.version}")

    def _find_changes(self) -> None:
        """Note the files to read, and forget those that have gone."""
        rows = [] if self._is_new else self._writer.named(_Known, "file")
        known = {os.fsdecode(row.path): row for row in rows}
        last_number = max((row.number for row in rows), default=0)
        for path, size, modified, touched in sorted(self._look.stamps):
            stamp = f"{size} {modified} {touched}"
            old = known.pop(path, None)
            if old and old.stamp == stamp and old.changed_at < self._racy_since:
                continue
            last_number += old is None
            job = Job(old.number, path, old.digest) if old else Job(last_number, path, "")
            self._files[job] = {"stamp": stamp, "changed_at": max(modified, touched)}
        for gone in known.values():
            self._forget(gone.number, ["file", *_OF_AN_ENTRY])

    def _store(
        self, results: Iterator[FileRows], on_progress: Callable[[int, int], None] | None
    ) -> list[dict[str, Any]]:
        """Returns the new links, which cannot be stored until every name is known."""
        pending: Rows = defaultdict(list)
        links: list[dict[str, Any]] = []
        for done, (job, read) in enumerate(zip(self._files, results, strict=True), 1):
            if not self._is_new:
                self._forget(job.number, ["file", *(() if read.tables is None else _OF_AN_ENTRY)])
            file = {"number": job.number, "path": os.fsencode(job.path), "digest": read.digest}
            pending["file"].append(file | self._files[job])
            for table, rows in (read.tables or {}).items():
                pending[table] += rows
            if done % _BATCH == 0 or done == len(self._files):
                links += pending.pop("link", [])
                while pending:
                    self._writer.insert(*pending.popitem())
                if on_progress:
                    on_progress(done, len(self._files))
        return links

    def _forget(self, number: int, tables: Sequence[str]) -> None:
        for table in tables:
            column = "rowid" if table == "words" else "number"
            self._writer.rows(f"DELETE FROM {table} WHERE {column} = ?", number)

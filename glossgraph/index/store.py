"""The index's database: opened up to date, and rebuilt if it turns out to be damaged."""

import marshal
import os
import sqlite3
import threading
import time
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from glossgraph import locations
from glossgraph.errors import BadInput, GlossgraphError
from glossgraph.source.files import read_bytes, scan
from glossgraph.source.settings import read_preamble

OnProgress = Callable[[int, int], None]

# FAT keeps times to two seconds, the coarsest of the file systems in use.
RACY_NANOSECONDS = 2_000_000_000
_WAIT_SECONDS = 120
_NOT_DAMAGE = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")


def digest(content: bytes) -> str:
    return f"{len(content)}-{zlib.crc32(content):x}-{zlib.adler32(content):x}"


class Store:
    """With `parallel`, a large first reading may use several processes."""

    def __init__(self, root: Path, on_progress: OnProgress | None, parallel: bool) -> None:
        self.root = root
        self._on_progress, self._parallel = on_progress, parallel
        self._file = locations.cache_file(root, ".index")
        self._code = locations.code_stamp("index", "source", "markup")
        self._lock = threading.RLock()
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._connection = self._connect()
        self.refresh()

    def refresh(self) -> None:
        self._mending(self._refresh)

    def rows(self, query: str, parameters: Sequence[object] = ()) -> list[Any]:
        return self._mending(lambda: self._connection.execute(query, parameters).fetchall())

    def rebuild(self) -> None:
        with self._lock:
            self._connection.close()
            self._file.unlink(missing_ok=True)
            self._connection = self._connect()
            self._refresh()

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _connect(self) -> sqlite3.Connection:
        self._process = os.getpid()
        try:
            return sqlite3.connect(
                self._file, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
        except sqlite3.Error as error:
            raise self._unusable(error) from None

    def _mending(self, work: Callable[[], Any]) -> list[Any]:
        with self._lock:
            if self._process != os.getpid():
                # SQLite forbids using a connection across a fork, even to close it.
                self._inherited, self._connection = self._connection, self._connect()
            try:
                try:
                    return list(work() or ())
                except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                    if getattr(error, "sqlite_errorname", "").startswith(_NOT_DAMAGE):
                        raise
                    self.rebuild()
                    return list(work() or ())
            except sqlite3.Error as error:
                raise self._unusable(error) from None

    def _unusable(self, error: sqlite3.Error) -> GlossgraphError:
        return GlossgraphError(
            f"The index {self._file} cannot be used: {error}. Make room or allow writing there, "
            "or set GLOSSGRAPH_HOME to another folder."
        )

    def _refresh(self) -> None:
        started = time.time_ns()
        stamps = scan(self.root)
        preamble = read_preamble(self.root)
        # Any formula may use a macro, so a change to those is as a change to our own code.
        self._version = zlib.crc32(preamble.encode(), self._code) >> 1
        # Version 2 writes equal values as equal bytes; later ones depend on object identity.
        packed = marshal.dumps(stamps, 2)
        if self._is_fresh(packed, started):
            return
        from glossgraph.index.refresh import Refresh

        with self._connection as connection:
            connection.execute("PRAGMA cache_size = -32000")
            connection.execute("BEGIN IMMEDIATE")
            # Another process may have done the work while this one waited for the lock.
            if not self._is_fresh(packed, started):
                refresh = Refresh(connection, self.root, self._on_progress, self._parallel)
                refresh.run(self._version, preamble, stamps, packed, started)

    def _is_fresh(self, packed: bytes, started: int) -> bool:
        execute = self._connection.execute
        if execute("PRAGMA user_version").fetchall() != [(self._version,)]:
            return False
        if execute("SELECT stamps FROM state").fetchall() != [(packed,)]:
            return False
        settled = []
        racy = execute("SELECT number, path, stamp, digest FROM file WHERE racy = 1").fetchall()
        for number, path, stamp, known in racy:
            try:
                content = read_bytes(self.root, os.fsdecode(path))
            except BadInput:
                return False
            if digest(content) != known:
                return False
            if max(map(int, stamp.split()[1:])) < started - RACY_NANOSECONDS:
                settled.append(str(number))
        if settled:
            execute(f"UPDATE file SET racy = 0 WHERE number IN ({','.join(settled)})")
        return True

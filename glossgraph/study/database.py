"""The history's file, which holds every glossary's answers. Reading it creates nothing."""

import contextlib
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from glossgraph import locations
from glossgraph.errors import GlossgraphError
from glossgraph.files import write_whole
from glossgraph.study.backups import Backups
from glossgraph.study.checksums import CHECKED, checksum

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from glossgraph.study.writing import Writer

_WAIT_SECONDS = 60
_NOT_DAMAGE = ("BUSY", "LOCKED", "FULL", "IOERR", "CANTOPEN", "READONLY", "PERM")


def history_file() -> Path:
    return locations.data_folder() / "history.sqlite3"


class DamagedHistory(GlossgraphError):
    pass


class HistoryFile:
    def __init__(self) -> None:
        self.path = history_file()
        self.backups = Backups(self.path.with_name("backups"))
        self._verified = locations.cache_file(self.path, ".verified")
        self._exists = False
        self._open()

    def rows(self, query: str, *parameters: object) -> list[Any]:
        if not self._exists:
            self._open()  # Another quiz may have begun it meanwhile.
        if not self._exists:
            return []
        with self._explained(), closing(self._connect()) as connection:
            return connection.execute(query, parameters).fetchall()

    def prepare(self, today: date) -> None:
        """Do the slow parts of a first write: loading, creating and backing up."""
        with self._explained():
            writer = self._writer
            if not self._exists or not self.path.exists():
                self._exists = False
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._open()
            if not self._exists:
                self.backups.keep_all()  # The history that they are copies of has gone.
                writer.migrate()
                self._exists = True
            if self.backups.is_due(today):
                with closing(self._connect()) as connection:
                    if connection.execute("SELECT 1 FROM event LIMIT 1").fetchall():
                        self._verify(connection)
                        self.backups.daily(connection, today)

    @contextmanager
    def writing(self, today: date) -> Iterator["Connection"]:
        self.prepare(today)
        with self._explained(), self._writer.transaction() as connection:
            yield connection

    def verify(self) -> None:
        """Look for damage now, which spares the next start from doing so."""
        if self._exists:
            with self._explained(), closing(self._connect()) as connection:
                self._verify(connection)

    @cached_property
    def _writer(self) -> "Writer":
        from glossgraph.study.writing import Writer

        return Writer(self._connect)

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=_WAIT_SECONDS, isolation_level=None)

    def _open(self) -> None:
        if not self.path.exists():
            return
        versions = locations.shipped("migrations") / "versions"
        known = sorted(script.name.partition("_")[0] for script in versions.glob("*.py"))
        with self._explained(), closing(self._connect()) as connection:
            if not connection.execute("SELECT 1 FROM sqlite_master").fetchall():
                # A first run that was cut short leaves an empty file, but no daily backup.
                if self.backups.dailies():
                    raise sqlite3.DatabaseError("the file is empty")
                return
            [(revision,)] = connection.execute("SELECT max(version_num) FROM alembic_version")
            if revision != known[-1]:
                _check_structure(connection)
                if revision not in known:
                    raise GlossgraphError(
                        f"The study history {self.path} was written by a newer glossgraph, and "
                        "has been left as it is. Upgrade glossgraph to go on using it."
                    )
                self.backups.before_migration(connection, revision)
                self._writer.migrate()
            self._verify(connection)
            self._exists = True

    def _verify(self, connection: sqlite3.Connection) -> None:
        """Check every row, unless the file is bit for bit as it was when last checked."""
        connection.execute("BEGIN")
        try:
            connection.execute("SELECT 1 FROM sqlite_master").fetchall()
            content = connection.serialize()
            fingerprint = f"{len(content)} {zlib.crc32(content)}".encode()
            with contextlib.suppress(OSError):
                if self._verified.read_bytes() == fingerprint:
                    return
            _check_structure(connection)
            for table, columns in CHECKED.items():
                rows = connection.execute(f"SELECT checksum, {', '.join(columns)} FROM {table}")
                if any(row[0] != checksum(row[1:]) for row in rows):
                    raise sqlite3.DatabaseError("a row is not as it was written")
        finally:
            connection.rollback()
        with contextlib.suppress(OSError):  # It is only a cache.
            write_whole(self._verified, fingerprint, durable=False)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeDecodeError, MemoryError) as error:
            name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
            if isinstance(error, OSError) or name.startswith(_NOT_DAMAGE):
                raise GlossgraphError(
                    f"The study history {self.path} cannot be used: {error}. Nothing new was "
                    "saved, and earlier answers are safe. Make room on the disk, or allow "
                    "writing there, and try again."
                ) from None
            raise DamagedHistory(
                f"The study history {self.path} is damaged ({str(error)[:100]}), and has been "
                "left as it is. To rebuild it from its backups and all of it that can still be "
                "read, run: glossgraph history restore"
            ) from None


def _check_structure(connection: sqlite3.Connection) -> None:
    """Unlike quick_check, this compares the rows with their indexes, and so finds lost rows."""
    [(verdict,)] = connection.execute("PRAGMA integrity_check(1)").fetchall()
    if verdict != "ok":
        raise sqlite3.DatabaseError(" ".join(verdict.split()))

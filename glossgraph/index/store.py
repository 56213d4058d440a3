"""The index's file. It is never changed, only replaced, so whoever has it open has a snapshot."""

import os
import sqlite3
import threading
import zlib
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from glossgraph import locations
from glossgraph.errors import BadInput, GlossgraphError
from glossgraph.files import flush_to_disk, locked, partial_for
from glossgraph.index.database import Database, Rebuilt
from glossgraph.source.files import Look, digest, look_at, read_bytes
from glossgraph.source.settings import read_preamble

OnProgress = Callable[[int, int], None]

# FAT keeps times to two seconds, the coarsest of the file systems in use. A file that changed so
# shortly before it was read may have changed again and kept its stamp.
RACY_NANOSECONDS = 2_000_000_000
_WAIT_SECONDS = 300
_OLDEST_SQLITE = (3, 33)
_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_PERM")


class Store(Database):
    """One version of the index: the folder as it was when this was opened.

    With `parallel`, a large first reading may use several processes.
    """

    def __init__(self, root: Path, on_progress: OnProgress | None, parallel: bool) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise GlossgraphError(
                f"glossgraph needs SQLite 3.33 or later, and this Python has "
                f"{sqlite3.sqlite_version}. Use a newer Python, such as one from uv or conda."
            )
        self.root = root
        self._on_progress, self._parallel = on_progress, parallel
        self._file = locations.cache_file(root, ".index")
        self._lock = threading.RLock()
        self._open(rebuild=False)

    def rows(self, query: str, *parameters: object) -> list[Any]:
        with self._lock:
            try:
                return super().rows(query, *parameters)
            except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                if isinstance(error, sqlite3.ProgrammingError):
                    raise
                self._mend(error)
            try:
                return super().rows(query, *parameters)
            except sqlite3.Error as error:
                raise self._explained(error) from None

    def decoded(self, texts: Sequence[str]) -> list[Any]:
        try:
            return super().decoded(texts)
        except (ValueError, TypeError):  # SQLite does not notice damage inside a value.
            self._open(rebuild=True)
            raise Rebuilt from None

    def close(self) -> None:
        with self._lock:
            self.connection.close()

    def _mend(self, error: Exception) -> None:
        """Rebuild a damaged index. If it is sound, the fault is in the query."""
        is_query = getattr(error, "sqlite_errorname", "") == "SQLITE_ERROR"
        with suppress(sqlite3.DatabaseError, UnicodeDecodeError):
            current = Database(self.connection)
            if is_query and current.column("PRAGMA application_id") == [_schema_digest(current)]:
                raise self._explained(error)
        self._open(rebuild=True)

    def _open(self, rebuild: bool) -> None:
        look = look_at(self.root, read_preamble(self.root))
        self.stamps = look.stamps
        if not rebuild and self._connect_if_fresh(look):
            return
        try:
            with locked(self._file.with_suffix(".lock"), _WAIT_SECONDS):
                # Another process may have done the work while this one waited.
                if rebuild or not self._connect_if_fresh(look):
                    self._replace(look, rebuild)
        except (sqlite3.Error, OSError) as error:
            raise self._explained(error) from None

    def _connect(self, file: Path) -> None:
        # As it never changes it needs no locks, and so a forked worker may go on reading it.
        address = f"{file.as_uri()}?mode=ro&immutable=1"
        self.connection = sqlite3.connect(address, uri=True, check_same_thread=False)

    def _connect_if_fresh(self, look: Look) -> bool:
        with suppress(sqlite3.Error, OSError, UnicodeDecodeError, BadInput):
            racy_since = self._racy_since()
            self._connect(self._file)
            with ExitStack() as unless_fresh:
                unless_fresh.callback(self.connection.close)
                if self._is_fresh(Database(self.connection), look, racy_since):
                    unless_fresh.pop_all()
                    return True
        return False

    def _is_fresh(self, index: Database, look: Look, racy_since: int) -> bool:
        if index.column("PRAGMA user_version") != [look.version]:
            return False
        if index.column("SELECT stamps FROM state") != [look.packed]:
            return False
        racy = index.rows("SELECT path, digest FROM file WHERE changed_at >= ?", racy_since)
        for path, known in racy:
            if known and digest(read_bytes(self.root, os.fsdecode(path))) != known:
                return False
        if racy:
            with suppress(OSError):
                os.utime(self._file, ns=(look.at, look.at))
        return True

    def _racy_since(self) -> int:
        """The file's own time is that at which the folder was last seen to match it."""
        return self._file.stat().st_mtime_ns - RACY_NANOSECONDS

    def _replace(self, look: Look, rebuild: bool) -> None:
        partial = partial_for(self._file)
        try:
            if rebuild or not self._update(partial, look):
                partial.unlink(missing_ok=True)
                self._write(partial, look, None)
            flush_to_disk(partial)
            os.utime(partial, ns=(look.at, look.at))
            try:
                os.replace(partial, self._file)
            except PermissionError:  # Windows will not replace a file that a reader has open.
                self._connect(partial.replace(partial.with_name(f".{look.at}{partial.name}")))
            else:
                self._connect(self._file)
        finally:
            partial.unlink(missing_ok=True)

    def _update(self, partial: Path, look: Look) -> bool:
        """From a copy of the last version. False if there is none that can be used."""
        import shutil

        try:
            racy_since = self._racy_since()
            shutil.copyfile(self._file, partial)
            with closing(sqlite3.connect(partial)) as copy:
                if Database(copy).column("PRAGMA user_version") != [look.version]:
                    return False
            self._write(partial, look, racy_since)
        except (FileNotFoundError, sqlite3.DatabaseError, ValueError, TypeError, LookupError):
            return False
        return True

    def _write(self, partial: Path, look: Look, racy_since: int | None) -> None:
        from glossgraph.index.writer import Writer, load_schema
        from glossgraph.workers import alongside

        is_new = racy_since is None
        with (
            alongside(load_schema, self._parallel and is_new) as schema,
            closing(sqlite3.connect(partial)) as connection,
        ):
            from glossgraph.index.refresh import Refresh  # This loads the parsers meanwhile.

            # No one reads this file until it is whole.
            for setting in ("journal_mode = OFF", "synchronous = OFF", "cache_size = -32000"):
                connection.execute(f"PRAGMA {setting}")
            connection.execute("BEGIN")
            writer = Writer(connection, schema)
            Refresh(writer, self.root, look, racy_since).run(self._on_progress, self._parallel)
            connection.execute(f"PRAGMA application_id = {_schema_digest(writer)}")
            connection.commit()

    def _explained(self, error: Exception) -> GlossgraphError:
        if isinstance(error, OSError) or getattr(error, "sqlite_errorname", "").startswith(
            _NO_ROOM
        ):
            return GlossgraphError(
                f"The index {self._file} cannot be used: {error}. Make room or allow writing "
                "there, or set GLOSSGRAPH_HOME to another folder."
            )
        return GlossgraphError(
            f"SQLite {sqlite3.sqlite_version} refused a query of the index: {error}. This is a "
            "fault in glossgraph or in this SQLite, and not in your entries."
        )


def _schema_digest(index: Database) -> int:
    return zlib.crc32(repr(index.rows("SELECT sql FROM sqlite_master")).encode()) >> 1

"""Copies of the history: one a day, and one before each migration."""

import sqlite3
from contextlib import closing, suppress
from datetime import date
from itertools import count
from pathlib import Path

from glossgraph.files import replacing

_DAILY_COPIES = 14
# In front of the name of a copy that holds answers which the history lacks.
_KEPT = "kept-"


class Backups:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def every(self) -> list[Path]:
        return sorted(self.folder.glob("*.sqlite3"))

    def dailies(self) -> list[Path]:
        return sorted(self.folder.glob("daily-*.sqlite3"))

    def kept(self) -> list[Path]:
        return sorted(self.folder.glob(f"{_KEPT}*.sqlite3"))

    def is_due(self, day: date) -> bool:
        return not self._daily(day).exists()

    def daily(self, connection: sqlite3.Connection, day: date) -> None:
        earlier = self.dailies()
        self._copy(connection, self._daily(day))
        # The newest is looked at too, so that an older history put in its place is soon noticed.
        surplus = earlier[: max(len(earlier) + 1 - _DAILY_COPIES, 0)]
        for file in dict.fromkeys(surplus + earlier[-1:]):
            if _holds_more(file, connection):
                self._keep(file)
            elif file in surplus:
                file.unlink(missing_ok=True)

    def before_migration(self, connection: sqlite3.Connection, revision: str) -> None:
        file = self.folder / f"schema-{revision}.sqlite3"
        if file.exists() and _holds_more(file, connection):
            self._keep(file)
        self._copy(connection, file)

    def keep_all(self) -> None:
        for file in set(self.every()) - set(self.kept()):
            self._keep(file)

    def release(self, file: Path) -> None:
        """For a kept copy whose answers are all in the history again."""
        self._rename(file, file.name.replace(_KEPT, "restored-", 1))

    def _daily(self, day: date) -> Path:
        return self.folder / f"daily-{day}.sqlite3"

    def _keep(self, file: Path) -> None:
        self._rename(file, _KEPT + file.name)

    def _rename(self, file: Path, name: str) -> None:
        names = (name if n == 1 else name.replace(".", f"-{n}.") for n in count(1))
        with suppress(FileNotFoundError):  # Another quiz has seen to it.
            file.rename(next(new for new in map(file.with_name, names) if not new.exists()))

    def _copy(self, connection: sqlite3.Connection, file: Path) -> None:
        with replacing(file) as partial, closing(sqlite3.connect(partial)) as copy:
            connection.backup(copy)


def _holds_more(file: Path, history: sqlite3.Connection) -> bool:
    """Whether a copy has an event that the history does not. An unreadable one has none."""
    address = f"{file.as_uri()}?mode=ro&immutable=1"
    try:
        with closing(sqlite3.connect(address, uri=True)) as copy:
            theirs = set(copy.execute("SELECT uuid FROM event"))
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return False
    return bool(theirs.difference(history.execute("SELECT uuid FROM event")))

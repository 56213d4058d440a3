"""Write a file so that a crash leaves the old one or the new one, never part of either."""

import os
import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from glossgraph.errors import GlossgraphError

PARTIAL = re.compile(r"\..*\.(\d{1,9})\.partial(?:-journal)?", re.S)
_STALE_SECONDS = 3600


def refuse_to_replace(file: Path, is_ours: Callable[[Path], bool], kind: str) -> None:
    """A slip in a name must not destroy someone's work, so only an earlier export is replaced."""
    if file.is_file() and file.stat().st_size and not is_ours(file):
        raise GlossgraphError(
            f"{file} is not an earlier export of {kind}, so it stays. Name another file."
        )


def partial_for(file: Path) -> Path:
    """Where to write what will take the place of `file`."""
    file.parent.mkdir(parents=True, exist_ok=True)
    _sweep(file.parent, int(time.monotonic()))
    return file.with_name(f".{file.name[:60]}.{os.getpid()}.partial")


@contextmanager
def replacing(file: Path, durable: bool = True) -> Iterator[Path]:
    """Yields a path to write, which takes the place of `file` if the block succeeds."""
    if file.exists() and not file.is_file():
        yield file  # A device or a pipe cannot be replaced, and a folder will refuse.
        return
    file = file.resolve()
    partial = partial_for(file)
    try:
        yield partial
        if durable:
            flush_to_disk(partial)
        with suppress(FileNotFoundError):
            partial.chmod(file.stat().st_mode & 0o7777)
        os.replace(partial, file)
    finally:
        partial.unlink(missing_ok=True)


def write_whole(file: Path, content: bytes | str, durable: bool = True) -> None:
    with replacing(file, durable) as partial:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)


def flush_to_disk(file: Path) -> None:
    with open(file, "rb+") as written:
        os.fsync(written.fileno())


@contextmanager
def locked(file: Path, wait_seconds: float) -> Iterator[None]:
    """Hold a lock that ends with its process. SQLite's is the same on every system.

    Raises TimeoutError if another process keeps it.
    """
    file.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(file, timeout=wait_seconds, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname == "SQLITE_BUSY":
                raise TimeoutError(f"another process is holding {file}") from None
            file.unlink(missing_ok=True)  # It holds nothing, so it is damaged; go on without it.
        yield


@lru_cache(maxsize=64)
def _sweep(folder: Path, _second: int) -> None:
    """Remove what killed processes left. Once a second is enough, however much is written."""
    with suppress(OSError):
        for name in os.listdir(folder):
            partial = PARTIAL.fullmatch(name)
            if partial and _is_abandoned(folder / name, int(partial[1])):
                (folder / name).unlink()


def _is_abandoned(file: Path, process: int) -> bool:
    if os.name != "posix":  # There, asking after a process in this way would end it.
        return time.time() - file.stat().st_mtime > _STALE_SECONDS
    try:
        os.kill(process, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False

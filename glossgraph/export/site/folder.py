"""The output folder. Files are staged, then moved in; only those it lists are ever removed."""

import contextlib
import json
import os
import re
import shutil
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from glossgraph import locations
from glossgraph.errors import GlossgraphError
from glossgraph.export.reading import Reads
from glossgraph.files import locked, write_whole

MANIFEST = ".glossgraph-site.json"
_STAGING = ".glossgraph-staging-"
_OF_THE_HOST = (".git", ".gitignore", ".nojekyll", "CNAME", ".DS_Store", "Thumbs.db")
_OUR_PATH = re.compile(r"(?:[\w-]+/)?[\w-][\w.-]*", re.ASCII)


class Part(NamedTuple):
    """Files that were made together. While `key` stays the same, they need not be made again."""

    key: str
    sizes: dict[str, int]
    # What they were made from, and what they had to leave out.
    reads: Reads | None = None
    notes: Sequence[str] = ()
    checksums: Mapping[str, int] = {}


class Staging(NamedTuple):
    folder: str

    def write(self, files: Mapping[str, str | bytes]) -> Part:
        sizes, checksums = {}, {}
        for path, given in files.items():
            content = given.encode() if isinstance(given, str) else given
            with open(os.path.join(self.folder, path), "wb") as stream:
                sizes[path], checksums[path] = stream.write(content), zlib.crc32(content)
        return Part("", sizes, checksums=checksums)


class SiteFolder:
    SUBFOLDERS = ("assets", "data", "entries", "files", "python", "search", "topics")

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.earlier: dict[str, Part] = {}
        # The manifest is published, so the paths and notes of this machine are kept apart from it.
        self._private = locations.cache_file(folder.resolve(), ".site")
        self.staging = Staging(os.fspath(folder.absolute() / f"{_STAGING}files"))
        self._undo = contextlib.ExitStack()

    def __enter__(self) -> "SiteFolder":
        self._read_manifest()  # Refuses someone else's folder before anything is put in it.
        lock = self._folder / f"{_STAGING}lock"
        with contextlib.ExitStack() as undo:
            try:
                undo.enter_context(locked(lock, wait_seconds=0))
            except TimeoutError:
                raise GlossgraphError(
                    f"Another export is writing to {self._folder}. Try again when it has finished."
                ) from None
            undo.callback(_remove, lock)
            undo.callback(_remove, Path(self.staging.folder))
            self.earlier = self._with_private(self._read_manifest())
            for abandoned in set(self._folder.glob(f"{_STAGING}*")) - {lock}:
                _remove(abandoned)
            for name in self.SUBFOLDERS:
                Path(self.staging.folder, name).mkdir(parents=True)
            self._undo = undo.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._undo.close()

    def is_intact(self, part: Part) -> bool:
        try:
            return all(
                os.stat(f"{self._folder}/{path}").st_size == size
                for path, size in part.sizes.items()
            )
        except OSError:
            return False

    def unchanged(self, name: str, key: str) -> Part | None:
        part = self.earlier.get(name)
        return part if part and part.key == key and self.is_intact(part) else None

    def publish(self, parts: dict[str, Part]) -> None:
        owned = {path for part in self.earlier.values() for path in part.sizes}
        wanted = {path for part in parts.values() for path in part.sizes}
        present = set(os.listdir(self._folder))
        for name in self.SUBFOLDERS:
            if (self._folder / name).is_symlink() or (self._folder / name).is_file():
                raise GlossgraphError(f"{self._folder / name} is in the way of the site; move it.")
        for path in wanted - owned:
            if path.partition("/")[0] in present and os.path.lexists(self._folder / path):
                raise GlossgraphError(
                    f"{self._folder / path} is not ours to replace; move it away."
                )
        # If this is cut short, the next export knows every file for its own and trusts none.
        self._write_manifest({"": Part("", dict.fromkeys(owned | wanted, -1))})
        staging = Path(self.staging.folder)
        for name in sorted(os.listdir(staging), key=_publishing_order):
            is_merged = name in self.SUBFOLDERS and name in present
            paths = (
                [f"{name}/{each}" for each in os.listdir(staging / name)] if is_merged else [name]
            )
            for path in paths:
                os.replace(f"{staging}/{path}", f"{self._folder}/{path}")
        for path in owned - wanted:
            (self._folder / path).unlink(missing_ok=True)
        for name in self.SUBFOLDERS:
            with contextlib.suppress(OSError):
                (self._folder / name).rmdir()  # Only if it is empty.
        self._write_manifest(parts)
        with contextlib.suppress(OSError):
            private = {name: part._replace(sizes={}) for name, part in parts.items()}
            write_whole(self._private, json.dumps(private, separators=(",", ":")))

    def _write_manifest(self, parts: dict[str, Part]) -> None:
        public = {name: (part.key, part.sizes) for name, part in parts.items()}
        write_whole(self._folder / MANIFEST, json.dumps(public, separators=(",", ":")))

    def _with_private(self, parts: dict[str, Part]) -> dict[str, Part]:
        """A part of which the cache knows nothing loses its key, and so is made again."""
        known = {}
        with contextlib.suppress(OSError, ValueError, TypeError, AttributeError):
            stored = json.loads(self._private.read_bytes())
            known = {name: Part(*part) for name, part in stored.items()}
        return {
            name: known[name]._replace(sizes=part.sizes)
            if name in known and known[name].key == part.key
            else Part("", part.sizes)
            for name, part in parts.items()
        }

    def _read_manifest(self) -> dict[str, Part]:
        names = os.listdir(self._folder) if self._folder.exists() else []
        if all(
            name in _OF_THE_HOST or name.startswith((_STAGING, f".{MANIFEST}.")) for name in names
        ):
            return {}
        with contextlib.suppress(OSError, ValueError, TypeError, LookupError, AttributeError):
            stored = json.loads((self._folder / MANIFEST).read_bytes())
            parts = {name: Part(key, sizes) for name, (key, sizes, *_) in stored.items()}
            if all(self._is_ours(path) for part in parts.values() for path in part.sizes):
                return parts
        raise GlossgraphError(
            f"{self._folder} is not empty, and is not a site that glossgraph made. "
            "Name a new or empty folder."
        )

    def _is_ours(self, path: str) -> bool:
        return bool(_OUR_PATH.fullmatch(path)) and path.rpartition("/")[0] in ("", *self.SUBFOLDERS)


def _publishing_order(name: str) -> tuple[bool, bool]:
    """What names the new export, and the pages that lead into it, arrive after the rest."""
    is_top_page = name not in SiteFolder.SUBFOLDERS
    return is_top_page, name == "assets"


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with contextlib.suppress(OSError):
        path.unlink()

"""The files of a glossary. No path here leads outside its folder."""

import contextlib
import json
import marshal
import os
import re
import time
import zlib
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from glossgraph import limits, locations
from glossgraph.errors import BadInput, GlossgraphError
from glossgraph.source.embeds import WRITTEN_IN
from glossgraph.source.names import composed

# Path from the root, size, and the times of modification and of change in nanoseconds.
Stamp = tuple[str, int, int, int]

PRIVATE_FOLDERS = ("private", "drafts", "draft")

_SUFFIXES = (".md", ".markdown", ".qmd")
_NOT_ENTRIES = {"readme" + suffix for suffix in _SUFFIXES}


class Look(NamedTuple):
    """A glossary's folder, as it was seen at one moment."""

    at: int
    stamps: list[Stamp]
    packed: bytes
    preamble: str
    # Changes with all that bears on how any file is read: our own code, and the course's macros.
    version: int


def look_at(root: Path, preamble: str) -> Look:
    at = time.time_ns()
    stamps = scan(root)
    code = locations.code_stamp("index", "source", "markup", "graph")
    # Version 2 of marshal writes equal values as equal bytes; later ones depend on their identity.
    packed = marshal.dumps(stamps, 2)
    return Look(at, stamps, packed, preamble, zlib.crc32(preamble.encode(), code) >> 1)


def digest(content: bytes) -> str:
    return f"{len(content)}-{zlib.crc32(content):x}-{zlib.adler32(content):x}"


def scan(root: Path) -> list[Stamp]:
    """Stamp every entry, and whatever may hide one: reading that reports why it is left out."""
    stamps: list[Stamp] = []
    pending = [""]
    templates = _template_folders(root)
    while pending:
        folder = pending.pop()
        if folder in templates:
            continue
        try:
            with _opened(os.path.join(root, folder)) as opened:
                pending += _stamp_folder(root, folder, os.scandir(opened), stamps)
        except OSError:
            if not folder:
                raise
            stamps.append((folder[:-1], 0, 0, 0))
    return stamps


def _template_folders(root: Path) -> set[str]:
    """Where Obsidian and its Templater plugin have been told that the templates are."""
    folders = set()
    for file, key in (
        ("templates.json", "folder"),
        ("plugins/templater-obsidian/data.json", "templates_folder"),
    ):
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            folders.add(json.loads((root / ".obsidian" / file).read_bytes())[key].strip("/") + "/")
    return folders


@contextlib.contextmanager
def _opened(folder: str) -> Iterator[int | str]:
    """With a descriptor, the system need not walk the whole path again for each file."""
    if os.scandir not in os.supports_fd:
        yield folder
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _stamp_folder(
    root: Path, folder: str, items: Iterable[os.DirEntry[str]], stamps: list[Stamp]
) -> list[str]:
    """Returns the folders within. Every command starts here, so the loop does the least it can."""
    folders = []
    for item in items:
        name = item.name
        if name[0] in "._":
            continue
        if item.is_dir():
            if not item.is_symlink():
                folders.append(f"{folder}{name}/")
            elif not (root / folder / name).resolve().is_relative_to(root):
                stamps.append((folder + name, 0, 0, 0))
        elif (lower := name.lower()).endswith(_SUFFIXES) and lower not in _NOT_ENTRIES:
            if lower.endswith(".excalidraw.md"):
                continue
            try:
                status = item.stat()
                stamps.append(
                    (folder + name, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
                )
            except OSError:
                stamps.append((folder + name, 0, 0, 0))
    return folders


def read_bytes(root: Path, path: str) -> bytes:
    """The content of a file that `scan` found."""
    file = os.path.join(root, path)
    if os.path.islink(file) and not Path(os.path.realpath(file)).is_relative_to(root):
        raise BadInput(1, "this link leads outside the glossary's folder; copy its target in")
    if not os.path.isfile(file):
        raise BadInput(1, "this cannot be read as a file; check its permissions, or remove it")
    try:
        with open(file, "rb") as stream:
            content = stream.read(min(os.fstat(stream.fileno()).st_size, limits.ENTRY_BYTES) + 1)
    except OSError as error:
        raise BadInput(
            1, f"this cannot be read ({error.strerror}); check its permissions"
        ) from None
    if len(content) > limits.ENTRY_BYTES:
        raise BadInput(1, f"an entry may be {limits.ENTRY_BYTES // 1024} KB at most; split it")
    return content


def decode(content: bytes, encoding: str = "utf-8-sig", fix: str = "save it as UTF-8") -> str:
    try:
        text = content.decode(encoding)
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise BadInput(line, f"this is not {encoding.removesuffix('-sig')} text; {fix}") from None
    if "\0" in text:
        raise BadInput(1, f"this holds NUL bytes, as UTF-16 and binary files do; {fix}")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def inside(root: Path, path: str) -> Path:
    """The file that an entry names, refused if it is outside the glossary or missing."""
    try:
        file = (root / path.replace("\\", "/")).resolve()
        if not file.is_relative_to(root):
            raise GlossgraphError(f"{path} is outside the glossary's folder; copy it in")
        if file.is_file():
            return file
    except (OSError, RuntimeError, ValueError):
        pass
    raise GlossgraphError(f"there is no file {path} in the glossary's folder")


class Attachments:
    """Finds the images and other files that entries point to."""

    def __init__(self, root: Path, is_for_students: bool = False) -> None:
        self._root, self._is_for_students = root, is_for_students
        # The files that were asked for, and that students are not to have.
        self.kept_back: set[str] = set()

    def find(self, entry_path: str, written: str, even_if_private: bool = False) -> Path | None:
        file = self._anywhere(entry_path, written)
        if file and self._is_for_students and not even_if_private:
            path = file.relative_to(self._root)
            # An entry that is published from such a folder takes its own files along.
            if is_in_private_folder(path) and not is_in_private_folder(
                Path(entry_path or written.partition(WRITTEN_IN)[0])
            ):
                self.kept_back.add(path.as_posix())
                return None
        return file

    def _anywhere(self, entry_path: str, written: str) -> Path | None:
        """Look beside the entry, from the root, then (as Obsidian does) wherever a path ends so."""
        if WRITTEN_IN in written:
            entry_path, _, written = written.partition(WRITTEN_IN)
        for name in dict.fromkeys([written, re.split("[#?]", written)[0]]):
            for path in self._places(entry_path, name.replace("\\", "/")):
                with contextlib.suppress(GlossgraphError):
                    file = inside(self._root, path)
                    if may_be_published(file.relative_to(self._root)):
                        return file
        return None

    def _places(self, entry_path: str, name: str) -> Iterator[str]:
        yield f"{entry_path.rpartition('/')[0]}/{name}".lstrip("/")
        yield name.lstrip("/")
        ending = "/" + name.lstrip("./").casefold()
        namesakes = self._by_name.get(ending.rpartition("/")[2], ())
        yield from (path for path in namesakes if composed(path).casefold().endswith(ending))

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for folder, folders, names in os.walk(self._root):
            folders[:] = sorted(name for name in folders if name[0] != ".")
            for name in names:
                path = Path(folder, name).as_posix()
                paths.setdefault(composed(name).casefold(), []).append(path)
        return paths


def may_be_published(path: Path) -> bool:
    """An attachment is published whole, which notes and dotfiles must not be."""
    is_hidden = any(part[0] == "." for part in path.parts)
    return not is_hidden and path.suffix.lower() not in (*_SUFFIXES, ".canvas", ".rmd", ".mdx")


def is_in_private_folder(path: Path) -> bool:
    return any(part.lstrip("_").lower() in PRIVATE_FOLDERS for part in path.parent.parts)

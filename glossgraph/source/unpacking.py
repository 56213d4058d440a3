"""Open a students' edition: a zip that `export course` wrote, or that claims to be one."""

import errno
import hashlib
import re
import shutil
import tomllib
import zipfile
import zlib
from pathlib import Path

from glossgraph import limits, locations
from glossgraph.errors import GlossgraphError
from glossgraph.files import locked
from glossgraph.source.names import RESERVED_ON_WINDOWS

_STAMP = ".edition"
_UNSAFE_PART = re.compile(r"\.\.?|.*[\\:\0].*|", re.S)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)
_OF_A_BAD_ZIP = (errno.EINVAL, errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG)


def unpacked(file: Path) -> Path:
    """A newer edition of a course takes the folder of the last, and so finds its history.

    Its files are all new, so that trust in the last one does not pass to it.
    """
    if file.stat().st_size > limits.EDITION_BYTES:
        raise _too_large(file)
    with file.open("rb") as stream:
        stamp = hashlib.file_digest(stream, "sha256").hexdigest()
    try:
        with zipfile.ZipFile(file) as archive:
            members = _members(file, archive)
            folder = locations.editions_folder() / _course_name(archive, members)
            with locked(folder.with_suffix(".lock"), wait_seconds=60):
                if not (folder / _STAMP).is_file() or (folder / _STAMP).read_text() != stamp:
                    _replace(folder, archive, members, stamp)
    except (*_DAMAGE, OSError) as error:
        if isinstance(error, OSError) and error.errno not in _OF_A_BAD_ZIP:
            raise
        raise GlossgraphError(f"{file} is damaged, or is no zip. Download it again.") from None
    return folder.resolve()


def _members(file: Path, archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """By the path that each is to have. `zipfile` reads no more than a member says it holds."""
    files = [member for member in archive.infolist() if not member.filename.endswith("/")]
    if len(files) > limits.EDITION_FILES or sum(f.file_size for f in files) > limits.EDITION_BYTES:
        raise _too_large(file)
    for member in files:
        parts = member.filename.split("/")
        if any(
            _UNSAFE_PART.fullmatch(each) or RESERVED_ON_WINDOWS.fullmatch(each) for each in parts
        ):
            raise GlossgraphError(f"{file} is refused: “{member.filename}” is no path within it.")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise GlossgraphError(f"{file} is compressed in a way that no edition is.")
    # Safari unpacks a download, and a student who zips it again adds a folder around it.
    settings = [f.filename for f in files if f.filename.split("/")[-1] == locations.SETTINGS_FILE]
    if not settings:
        raise GlossgraphError(f"{file} is not a course; make one with: glossgraph export course")
    top = min(settings, key=len).removesuffix(locations.SETTINGS_FILE)
    paths = {f.filename.removeprefix(top): f for f in files if f.filename.startswith(top)}
    return {path: member for path, member in paths.items() if "/." not in f"/{path}"}


def _course_name(archive: zipfile.ZipFile, members: dict[str, zipfile.ZipInfo]) -> str:
    with archive.open(members[locations.SETTINGS_FILE]) as stream:
        settings = tomllib.loads(stream.read(limits.ENTRY_BYTES).decode("utf-8-sig"))
    name = str(settings.get("id") or settings.get("title"))
    readable = re.sub(r"[^a-z0-9]+", "-", name.lower())[:40]
    return f"{readable}-{hashlib.sha256(name.encode()).hexdigest()[:12]}"


def _replace(
    folder: Path, archive: zipfile.ZipFile, members: dict[str, zipfile.ZipInfo], stamp: str
) -> None:
    partial = folder.with_suffix(".partial")
    shutil.rmtree(partial, ignore_errors=True)
    try:
        for path, member in members.items():
            (partial / path).parent.mkdir(parents=True, exist_ok=True)
            with archive.open(member) as packed, open(partial / path, "wb") as written:
                shutil.copyfileobj(packed, written)
        (partial / _STAMP).write_text(stamp)
        (folder / _STAMP).unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _too_large(file: Path) -> GlossgraphError:
    most = f"{limits.EDITION_BYTES >> 20} MB and {limits.EDITION_FILES:,} files"
    return GlossgraphError(f"{file} is too large: an edition may unpack to {most} at most.")

"""Where things are kept: the bundled course, the cache and the student's data."""

import os
import zlib
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
SETTINGS_FILE = "glossary.toml"


def shipped(name: str) -> Path:
    """A folder that is inside the package in a wheel, and beside it in a checkout."""
    inside = PACKAGE / name
    return inside if inside.is_dir() else PACKAGE.parent / name


def nearest_glossary() -> Path | None:
    here = Path.cwd()
    return next((each for each in (here, *here.parents) if (each / SETTINGS_FILE).is_file()), None)


def cache_file(folder: Path, suffix: str) -> Path:
    """A disposable file that belongs to one glossary's folder."""
    path = os.fsencode(folder)
    return _home("cache") / f"{zlib.crc32(path):08x}{zlib.adler32(path):08x}{suffix}"


def editions_folder() -> Path:
    """Where students' editions are unpacked."""
    return _home("cache") / "editions"


def templates_folder() -> Path:
    return _home("cache") / "templates"


def runtime_folder() -> Path:
    """Where the site's Python is kept once it has been fetched."""
    return _home("cache") / "python"


def data_folder() -> Path:
    """What cannot be rebuilt: the study history, its backups and the trusted folders."""
    return _home("data")


def code_stamp(*packages: str) -> int:
    """Changes whenever the code in these packages does, so that no cache outlives its maker."""
    stamps = []
    for package in packages:
        for folder, folders, names in os.walk(PACKAGE / package):
            folders[:] = [name for name in folders if name != "__pycache__"]
            for name in names:
                status = os.stat(os.path.join(folder, name))
                stamps.append((name, status.st_size, status.st_mtime_ns))
    return zlib.crc32(repr(sorted(stamps)).encode()) >> 1


def _home(kind: str) -> Path:
    if home := os.environ.get("GLOSSGRAPH_HOME"):
        return Path(home).expanduser().absolute() / kind
    import platformdirs

    find = platformdirs.user_cache_path if kind == "cache" else platformdirs.user_data_path
    return find("glossgraph", appauthor=False)

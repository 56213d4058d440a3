"""`glossary.toml`, which a glossary may do without."""

import contextlib
import os
from pathlib import Path
from typing import NamedTuple

from glossgraph.errors import BadInput, GlossgraphError
from glossgraph.locations import SETTINGS_FILE
from glossgraph.markup.tree import printable
from glossgraph.source.files import decode, inside, read_bytes


class Settings(NamedTuple):
    title: str
    id: str = ""
    logo: str = ""
    css: str = ""
    language: str = "en"
    macros: str = ""
    # "all" or "marked"; by default, "marked" if any note is.
    publish: str = ""


def read_settings(root: Path) -> Settings:
    file = root / SETTINGS_FILE
    given = {}
    if file.is_file():
        import tomllib

        try:
            given = tomllib.loads(decode(file.read_bytes()))
        except BadInput as error:
            raise GlossgraphError(f"{file}:{error.line}: {error}.") from None
        except tomllib.TOMLDecodeError as error:
            raise GlossgraphError(f'{file}: {error}. Write lines like title = "Name".') from None
    values = {"title": root.name} | {key: given[key] for key in Settings._fields if key in given}
    for key, value in values.items():
        if not isinstance(value, str):
            raise GlossgraphError(f'{file}: {key} must be text in quotes: {key} = "{value}".')
    if values.get("publish", "all") not in ("all", "marked"):
        raise GlossgraphError(f'{file}: publish must be "all" or "marked".')
    return Settings(**{key: printable(value) for key, value in values.items()})


def read_preamble(root: Path) -> str:
    """The TeX that defines the course's macros. `check` reports a file that cannot be read."""
    with contextlib.suppress(OSError, GlossgraphError):
        # Every command comes here, and most glossaries can be spared the TOML parser.
        if b"macros" in (root / SETTINGS_FILE).read_bytes():
            return printable(read_named_text(root, read_settings(root).macros))
    return ""


def read_named_text(root: Path, path: str) -> str:
    """A small text file that the settings name."""
    try:
        return decode(read_bytes(root, os.fspath(inside(root, path))))
    except BadInput as error:
        raise GlossgraphError(f"{path}:{error.line}: {error}") from None

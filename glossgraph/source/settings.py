"""`glossary.toml`, which a glossary may do without."""

import contextlib
import os
import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from glossgraph.errors import BadInput, GlossgraphError
from glossgraph.locations import SETTINGS_FILE
from glossgraph.markup.tree import printable
from glossgraph.selection import nearest_of
from glossgraph.source.files import decode, inside, read_bytes


class Unit(NamedTuple):
    title: str
    # A selection, or some names.
    entries: str | Sequence[str]
    opens: date | None
    line: int


class Settings(NamedTuple):
    title: str
    id: str = ""
    logo: str = ""
    css: str = ""
    language: str = "en"
    macros: str = ""
    intro: str = ""
    # "all" or "marked"; by default, "marked" if any note is.
    publish: str = ""
    units: Sequence[Unit] = ()
    # Each key that means nothing, with advice.
    unknown: Sequence[tuple[str, str]] = ()


TEXT_KEYS = Settings._fields[:-2]
_UNIT_KEYS = ("title", "entries", "opens")
_HOLDS_BACK = re.compile("open|date|start|from|release|avail|draft|hid|priv|publi|lock|clos", re.I)


def read_settings(root: Path) -> Settings:
    file = root / SETTINGS_FILE
    if not file.is_file():
        return Settings(printable(root.name))
    import tomllib

    try:
        source = decode(read_bytes(root, SETTINGS_FILE))
        return _settings(root, tomllib.loads(source), source)
    except BadInput as error:
        raise GlossgraphError(f"{file}:{error.line}: {error}.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise GlossgraphError(f'{file}: {error}. Write lines like title = "Name".') from None


def _settings(root: Path, given: dict[str, Any], source: str) -> Settings:
    values = {"title": root.name} | {key: given[key] for key in TEXT_KEYS if key in given}
    for key, value in values.items():
        if not isinstance(value, str):
            raise BadInput(_line(source, key), f'{key} must be text in quotes: {key} = "{value}"')
    if values.get("publish", "all") not in ("all", "marked"):
        raise BadInput(_line(source, "publish"), 'publish must be "all" or "marked"')
    tables = given.get("unit", [])
    if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
        raise BadInput(_line(source, "unit"), "start each unit with a line [[unit]]")
    lines = _lines(source, "unit")
    units = [
        _unit(table, number, lines[min(number, len(lines)) - 1])
        for number, table in enumerate(tables, 1)
    ]
    unknown = _unknown(given, (*TEXT_KEYS, "unit"), source)
    unknown += [pair for table in tables for pair in _unknown(table, _UNIT_KEYS, source)]
    texts: dict[str, Any] = {key: printable(value) for key, value in values.items()}
    return Settings(**texts, units=units, unknown=unknown)


def _unit(table: dict[str, Any], number: int, line: int) -> Unit:
    title, entries = table.get("title", f"Unit {number}"), table.get("entries")
    if not isinstance(title, str):
        raise BadInput(line, f'a unit\'s title must be text in quotes: title = "{title}"')
    is_list_of_names = isinstance(entries, list) and all(isinstance(e, str) for e in entries)
    if entries is None or not (isinstance(entries, str) or is_list_of_names):
        raise BadInput(line, f'{title} needs entries = "tag:NAME", or entries = ["a", "b"]')
    try:
        opens = _day(table["opens"]) if "opens" in table else None
    except ValueError:
        raise BadInput(line, f"{title}: write a day alone, as in opens = 2030-01-31") from None
    return Unit(printable(title), entries, opens, line)


def _day(written: object) -> date:
    return date.fromisoformat(str(written).removesuffix(" 00:00:00"))


def _unknown(table: dict[str, Any], known: Sequence[str], source: str) -> list[tuple[str, str]]:
    found = []
    for key in table.keys() - set(known):
        advice = nearest_of(key, known)
        if key in TEXT_KEYS:
            advice = "Move it above the first [[unit]]."
        # To pass over what was meant to hold a unit back would publish it before its time.
        is_dated = re.search(r"^\d{4}-\d\d-\d\d|'opens'", str(table[key]))
        holds_back = _HOLDS_BACK.match(key) or is_dated
        if holds_back and (known == _UNIT_KEYS or "opens" in f"{key}{table[key]}"):
            raise BadInput(_line(source, key), f"“{key}” is not a setting. {advice[:-1]}")
        found.append((printable(key), advice))
    return sorted(found)


def _lines(source: str, key: str) -> list[int]:
    starts = re.compile(rf"""[\s\["']*{re.escape(key)}["']?\s*[=\].]""")
    return [n for n, line in enumerate(source.split("\n"), 1) if starts.match(line)] or [1]


def _line(source: str, key: str) -> int:
    return _lines(source, key)[0]


def line_of(root: Path, key: str) -> int:
    return _line(decode(read_bytes(root, SETTINGS_FILE)), key)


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

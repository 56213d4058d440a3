"""Take entries out, and mend the links to them. Every file is first copied aside as it was."""

import contextlib
import re
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from glossgraph.authoring.header_edit import divided, values_of
from glossgraph.authoring.unlinking import body_without, header_without
from glossgraph.errors import BadInput, GlossgraphError
from glossgraph.files import write_whole
from glossgraph.glossary import Glossary
from glossgraph.locations import SETTINGS_FILE
from glossgraph.model import Term, WrittenLink
from glossgraph.source.header_text import LINK_KEYS, QUOTED
from glossgraph.source.reader import read_entry

KEPT_IN = ".removed"
_UNIT_LIST = re.compile(rf"^\s*entries\s*=\s*\[(?:{QUOTED}|#.*|[^\]\"'#])*\]", re.M)


class Removed(NamedTuple):
    entries: int
    links: int
    files: int
    copies: Path


def remove(glossary: Glossary, terms: Sequence[Term]) -> Removed:
    glossary.require_editable()
    root, gone = glossary.root, {term.id: term.path for term in terms}
    if not gone:
        raise GlossgraphError("That picks no entries, so nothing was removed.")
    links = glossary.written_links() + _links_outside_the_graph(glossary)
    # An entry that only redirects to one of these goes with it.
    redirects = (link for link in links if link.target in gone and link.kind == "mentions")
    gone |= {link.source: link.path for link in redirects if _is_in_header(root, link)}
    incoming: dict[str, list[WrittenLink]] = defaultdict(list)
    for link in links:
        if link.target in gone and link.source not in gone:
            incoming[link.path].append(link)
    mended = {path: _mended(root / path, its_links) for path, its_links in incoming.items()}
    if glossary.settings.units:
        mended[SETTINGS_FILE] = _units_without(glossary, gone)

    copies = _new_folder(root / KEPT_IN)
    for path in [*mended, *gone.values()]:
        write_whole(copies / path, (root / path).read_bytes())
    # The links go first, so that none is broken if this is cut short.
    for path, content in mended.items():
        write_whole(root / path, content)
    for path in gone.values():
        (root / path).unlink()
    glossary.refresh()
    return Removed(len(gone), sum(map(len, incoming.values())), len(incoming), copies)


def _links_outside_the_graph(glossary: Glossary) -> list[WrittenLink]:
    """Those in exam questions and in the introduction."""
    with_exams = (term for term in glossary.terms() if "exam questions" in term.parts)
    links = [link for term in with_exams for link in glossary.entry(term.id).exam_links]
    if (path := glossary.settings.intro) and (glossary.root / path).is_file():
        with contextlib.suppress(BadInput):
            intro = read_entry(path, (glossary.root / path).read_bytes())
            for each in intro.links if intro else ():
                term = glossary.find(each.written, path)
                links.append(
                    WrittenLink("", path, each.line, each.kind, each.written, term and term.id, "")
                )
    return links


def _is_in_header(root: Path, link: WrittenLink) -> bool:
    return link.line <= len(divided((root / link.path).read_bytes()).header)


def _new_folder(parent: Path) -> Path:
    now = f"{datetime.now():%Y-%m-%d-%H%M%S}"
    names = (parent / (f"{now}-{number}" if number > 1 else now) for number in count(1))
    return next(name for name in names if not name.exists())


def _mended(file: Path, links: list[WrittenLink]) -> bytes:
    before = file.read_bytes()
    parts = divided(before)
    in_header = [link for link in links if link.line <= len(parts.header)]
    body = list(parts.body)
    for link in links:
        if link.kind != "mentions" and link not in in_header:  # As in `requires:: [[mean]]`.
            number = link.line - 1 - len(parts.header)
            body[number] = "".join(header_without([body[number]], [link._replace(line=1)]))
    text = body_without("".join(body), {link.written for link in links})
    after = parts._replace(header=header_without(parts.header, in_header), body=[text]).joined()
    try:
        is_sound = _reading(file, after, ()) == _reading(file, before, {e.written for e in links})
    except BadInput:
        is_sound = False
    if not is_sound:
        raise GlossgraphError(
            f"{file}:{links[0].line}: the link to “{links[0].written}” cannot be taken out safely; "
            "take it out by hand. Nothing was removed."
        )
    return after


def _reading(file: Path, content: bytes, ignored: Container[str]) -> object:
    """All that must be the same once some links have gone."""
    entry = read_entry(file.name, content)
    assert entry
    others = [pair for pair in values_of(content) if pair[0] not in LINK_KEYS]
    links = Counter((e.kind, e.written, e.reason) for e in entry.links if e.written not in ignored)
    return others, links, entry.publication, entry.document["example"]


def _units_without(glossary: Glossary, gone: Container[str]) -> bytes:
    """The settings, without these entries in any unit's list of names."""
    listed = (each.entries for each in glossary.settings.units if not isinstance(each.entries, str))
    found = ((name, glossary.find(name)) for names in listed for name in names)
    doomed = {name for name, term in found if term and term.id in gone}

    def shortened(names: re.Match[str]) -> str:
        items = re.compile(rf"({QUOTED})\s*?,?[ \t]*")
        return items.sub(lambda item: "" if item[1][1:-1] in doomed else item[0], names[0])

    source = (glossary.root / SETTINGS_FILE).read_bytes().decode()
    return _UNIT_LIST.sub(shortened, source).encode()

"""The students' edition: a glossary in a zip, written anew from only what is published."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from glossgraph.export.edition import Edition, Written
from glossgraph.export.used_code import Uses
from glossgraph.export.zips import zipped
from glossgraph.files import write_whole
from glossgraph.locations import SETTINGS_FILE
from glossgraph.markup.maths.tex import Macro
from glossgraph.markup.tree import is_web_address
from glossgraph.model import Entry, WrittenLink

KIND = "course"
_MACROS_FILE = "macros.tex"
_as_json = json.JSONEncoder(ensure_ascii=False).encode


class Course(NamedTuple):
    content: bytes
    notes: list[str]


def write_course(edition: Edition, file: Path) -> Written:
    course = course_zip(edition, list(edition.entries()))
    write_whole(file, course.content)
    return Written(len(edition.by_id), course.notes)


def course_zip(edition: Edition, entries: Sequence[Entry]) -> Course:
    links: dict[str, list[WrittenLink]] = defaultdict(list)
    for link in edition.written_links():
        links[link.source].append(link)
    files: dict[str, str | bytes] = {
        entry.path: _entry_text(edition, entry, links[entry.id]) for entry in entries
    }
    pointers = [each for e in entries for each in (e.code, e.figure, e.exercise) if each]
    code = edition.code_for(Uses(pointers, [e.example for e in entries if e.example]))
    files |= code.files()
    for attachment in _attachments(edition, (each for some in links.values() for each in some)):
        files[attachment.relative_to(edition.root).as_posix()] = attachment.read_bytes()
    files[SETTINGS_FILE] = _settings_text(edition)
    if edition.macros:
        files[_MACROS_FILE] = "".join(_definitions(edition.macros))
    return Course(zipped(files, KIND), code.report())


def _entry_text(edition: Edition, entry: Entry, links: Sequence[WrittenLink]) -> str:
    header: dict[str, object] = {
        "id": entry.id,
        "title": entry.title,
        "aliases": entry.aliases,
        "tags": entry.tags,
        "former_ids": entry.former_ids,
        "redirect_from": edition.addresses(entry.id),
        "code": entry.code,
        "figure": entry.figure,
        "exercise": entry.exercise,
        "skip_questions": edition.term(entry.id).skip_questions,
        "references": [{"title": title, "url": url} for title, url in entry.references],
    }
    own = {(link.kind, link.target or link.written) for link in links if link.kind != "mentions"}
    typed: dict[str, list[object]] = defaultdict(list)
    for link in entry.links:
        if (link.kind, link.target) in own or link.external:
            target = f"[{link.title}]({link.target})" if link.external else link.target
            typed[link.kind].append({target: link.reason} if link.reason else target)
    typed.pop("mentions", None)
    # JSON is YAML, and is sure to be read back as it was meant.
    lines = [f"{key}: {_as_json(value)}\n" for key, value in (header | typed).items() if value]
    return f"---\n{''.join(lines)}---\n{_body(edition, entry, links) or entry.summary}\n"


def _body(edition: Edition, entry: Entry, links: Sequence[WrittenLink]) -> str:
    """Without links to what is withheld, or footnotes that no page shows."""
    withheld = {link.written for link in links if link.target and link.target not in edition.by_id}
    files = (link.written for link in links if link.target is None)
    withheld |= {each for each in files if not edition.attachments.find(entry.path, each)}
    if not withheld and "]:" not in entry.body:
        return entry.body
    from glossgraph.authoring.unlinking import body_without
    from glossgraph.markup.prose import substitute
    from glossgraph.source.exam_section import DEFINITION, is_used

    body = body_without(entry.body, withheld)

    def if_used(definition: re.Match[str]) -> str:
        return definition[0] if is_used(definition["label"], body) else ""

    return substitute(DEFINITION, if_used, body)


def _attachments(edition: Edition, links: Iterable[WrittenLink]) -> set[Path]:
    written = [(link.path, link.written) for link in links if link.target is None]
    written += [(spot.path, spot.what) for spot in edition.images()]
    found = (edition.attachments.find(path, to) for path, to in written if not is_web_address(to))
    return {file for file in found if file}


def _settings_text(edition: Edition) -> str:
    settings = edition.settings
    values = {"id": settings.id, "title": settings.title, "language": settings.language}
    values |= {"macros": _MACROS_FILE if edition.macros else "", "publish": "all"}
    text = "".join(f"{key} = {_as_json(value)}\n" for key, value in values.items() if value)
    members = defaultdict(list)
    for entry_id in edition.by_id:
        members[edition.unit_of(entry_id)].append(entry_id)
    # A closed unit keeps its place, so that “unit:..6” means the same all term.
    for number in range(1, len(settings.units) + 1):
        title = edition.units[number].title if number in edition.units else f"Unit {number}"
        text += f"\n[[unit]]\ntitle = {_as_json(title)}\nentries = {_as_json(members[number])}\n"
    return text


def _definitions(macros: Mapping[str, Macro]) -> Iterator[str]:
    for name, macro in macros.items():
        count = f"[{macro.arguments}]" if macro.arguments else ""
        default = "" if macro.default is None else f"[{macro.default}]"
        yield f"\\newcommand{{{name}}}{count}{default}{{{macro.body}}}\n"

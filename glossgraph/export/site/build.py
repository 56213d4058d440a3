"""Put the site together, making again only what has changed since the last export."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

from markupsafe import Markup

from glossgraph.export.course import course_zip
from glossgraph.export.edition import Edition, Written
from glossgraph.export.reading import Facts
from glossgraph.export.site import assets, data
from glossgraph.export.site.addresses import slug
from glossgraph.export.site.entry_page import make_pages
from glossgraph.export.site.folder import Part, SiteFolder
from glossgraph.export.site.installing import app_files, build_files
from glossgraph.export.site.overviews import home, overviews
from glossgraph.export.site.python import sending
from glossgraph.export.site.theme import Theme, code_version, script, standalone_page
from glossgraph.export.used_code import Uses
from glossgraph.export.zips import zipped
from glossgraph.files import write_whole
from glossgraph.glossary import UNTRUSTED
from glossgraph.markup.html import phrase_html, unlinked_html
from glossgraph.source.files import digest
from glossgraph.workers import WORTH_FORKING, alongside, spread_batches

_CODE_README = """The code that the glossary's entries use.

Unpack this folder, and start Python in it. Then type any entry's example, without its >>> marks.
If Python says that a module is missing, such as numpy, install it:

    python -m pip install numpy
"""


def write_site(
    edition: Edition,
    folder: Path,
    parallel: bool = False,
    runtime: Mapping[str, bytes] | None = None,
) -> Written:
    """With the files of a Python `runtime`, examples run in the page."""
    facts = Facts(edition, ignored=folder.resolve())
    with SiteFolder(folder) as site:
        is_large = parallel and len(edition.by_id) >= WORTH_FORKING
        with alongside(partial(_text_parts, facts, site, bool(runtime)), is_large) as text_parts:
            theme = Theme(edition, has_python=bool(runtime))
            pages = _Pages(facts, theme, site)
            with spread_batches(pages.maker, pages.stale, parallel) as made:
                parts = _themed_parts(edition, theme, site)
                if runtime:
                    parts["python"] = _runtime(site, runtime)
                entry_parts = pages.with_made(made)
            parts |= text_parts()
        index = home(edition, theme, list(parts["downloads"].sizes))
        parts |= {"home": site.staging.write({"index.html": index}), **entry_parts}
        site.publish(parts | {"build": site.staging.write(build_files(parts.values()))})
    return Written(len(entry_parts), [note for part in parts.values() for note in part.notes])


class _Pages:
    """The entries' pages: those of the last export that still stand, and the `stale` rest."""

    def __init__(self, facts: Facts, theme: Theme, site: SiteFolder) -> None:
        self._facts, self._theme, self._site = facts, theme, site
        self._shared = _shared_key(facts.edition, theme)
        self.maker = partial(make_pages, facts, theme, site.staging)
        self._parts = {each: self._standing(each) for each in facts.edition.by_id}
        self.stale = [entry_id for entry_id, part in self._parts.items() if part is None]

    def with_made(self, made: Iterable[Part]) -> dict[str, Part]:
        for entry_id, part in zip(self.stale, made, strict=True):
            self._parts[entry_id] = part._replace(key=self._key(entry_id, part))
        return {f"entry {entry_id}": part for entry_id, part in self._parts.items() if part}

    def _standing(self, entry_id: str) -> Part | None:
        part = self._site.earlier.get(f"entry {entry_id}")
        # What failed for a passing reason, such as a missing package, is tried again.
        if part is None or set(part.notes) - {UNTRUSTED}:
            return None
        is_current = part.key == self._key(entry_id, part) and self._site.is_intact(part)
        return part if is_current else None

    def _key(self, entry_id: str, part: Part) -> str:
        topic = self._theme.topic_of[entry_id]
        place = topic.slug, topic.title, topic.colour, self._facts.edition.unit_of(entry_id)
        return _key(self._shared, place, self._facts.key(part.reads or {}))


def _text_parts(facts: Facts, site: SiteFolder, has_python: bool) -> dict[str, Part]:
    """These go through the text of every entry, but need no theme."""
    return {
        "search": site.staging.write(data.search_files(facts.edition)),
        "downloads": _downloads(facts, site, has_python),
    }


def _themed_parts(edition: Edition, theme: Theme, site: SiteFolder) -> dict[str, Part]:
    return {
        "graph": _graph(edition, theme, site),
        "assets": _assets(theme, site, _shared_key(edition, theme)),
        "overviews": site.staging.write(
            {path: make() for path, make in overviews(edition, theme).items()}
        ),
    }


def is_single_file_export(file: Path) -> bool:
    with file.open("rb") as stream:
        return bool(re.match(rb"<!doctype html>\n<html [^<>]* data-alone>", stream.read(1000)))


def write_single_file(edition: Edition, file: Path) -> Written:
    theme = Theme(edition)
    loaded = {
        "assets/terms": data.catalogue(edition, theme),
        "assets/places": data.placed_graph(*data.graph_structure(edition, theme)),
    }
    for term in edition.terms():
        loaded[f"data/{slug(term.id)}"] = {
            "title": phrase_html(term.title),
            "definition": unlinked_html(term.definition),
            "links": data.reasons(edition.links(term.id)),
        }
    # Within a script element, only an escaped < is sure to stay text.
    values = "".join(script(name, value) for name, value in loaded.items()).replace("<", "\\u003c")
    code = "\n".join([assets.bundle("site"), values, assets.bundle("graph")])
    write_whole(file, standalone_page("single", theme.settings, theme.style(), code=Markup(code)))
    return Written(len(edition.by_id))


def _key(*inputs: object) -> str:
    return digest(repr(inputs).encode())


def _shared_key(edition: Edition, theme: Theme) -> str:
    return _key(theme.version, theme.has_python, theme.settings, edition.macros, edition.trusted)


def _assets(theme: Theme, site: SiteFolder, shared: str) -> Part:
    key = _key(shared, digest(theme.branding("logo")))
    if earlier := site.unchanged("assets", key):
        return earlier
    files = theme.shared_files() | app_files(theme.settings.title)
    return site.staging.write(files)._replace(key=key)


def _graph(edition: Edition, theme: Theme, site: SiteFolder) -> Part:
    structure = data.graph_structure(edition, theme)
    key = _key(code_version(), structure)
    if earlier := site.unchanged("graph", key):
        return earlier
    placed = script("assets/places", data.placed_graph(*structure))
    return site.staging.write({"assets/places.js": placed})._replace(key=key)


def _downloads(facts: Facts, site: SiteFolder, has_python: bool) -> Part:
    """The students' edition, and the code that the pages show or use."""
    edition = facts.edition
    entries = [(each, edition.digest(each), edition.unit_of(each)) for each in edition.by_id]
    shared = code_version(), has_python, edition.settings, edition.macros, edition.trusted
    key = _key(shared, entries, edition.withheld_pointers, facts.ask("folder", ""))
    if earlier := site.unchanged("downloads", key):
        return earlier
    whole = list(edition.entries())
    course = course_zip(edition, whole)
    files: dict[str, str | bytes] = {"course.zip": course.content}
    uses = Uses([e.code for e in whole if e.code], [e.example for e in whole if e.example])
    if code := edition.code_for(uses).files():
        files["reference-code.zip"] = zipped({"README.txt": _CODE_README, **code}, "code")
    if has_python:
        files |= sending.code_script(edition, whole)
    return site.staging.write(files)._replace(key=key, notes=course.notes)


def _runtime(site: SiteFolder, files: Mapping[str, bytes]) -> Part:
    if earlier := site.unchanged("python", sending.VERSION):
        return earlier
    return site.staging.write(sending.runtime_scripts(files))._replace(key=sending.VERSION)

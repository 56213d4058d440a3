"""Put the site together, making again only what has changed since the last export."""

import base64
import re
from functools import partial
from itertools import groupby
from pathlib import Path

from markupsafe import Markup

from glossgraph.export.edition import Edition, Written
from glossgraph.export.reading import Facts
from glossgraph.export.site import assets, data
from glossgraph.export.site.addresses import slug
from glossgraph.export.site.download import archive
from glossgraph.export.site.entry_page import make_page
from glossgraph.export.site.folder import Part, SiteFolder
from glossgraph.export.site.installing import app_files, build_files
from glossgraph.export.site.theme import Theme, script
from glossgraph.files import write_whole
from glossgraph.glossary import UNTRUSTED
from glossgraph.markup.html import mathml, phrase_html, unlinked_html
from glossgraph.markup.maths.layout import two_dimensional
from glossgraph.model import Term
from glossgraph.source.files import digest
from glossgraph.source.names import fold
from glossgraph.workers import spread

# About how many symbols fit across a column of the printed revision sheet.
_COLUMN = 64


def write_site(edition: Edition, folder: Path, parallel: bool = False) -> Written:
    theme, facts = Theme(edition), Facts(edition, ignored=folder.resolve())
    shared = _key(theme.version, theme.settings, edition.macros, edition.trusted)

    def key(entry_id: str, part: Part) -> str:
        topic = theme.topic_of[entry_id]
        return f"{shared} {topic.slug} {topic.title} {topic.colour} {facts.key(part.reads or {})}"

    with SiteFolder(folder) as site:
        pages = {}
        for entry_id in edition.by_id:
            part = site.earlier.get(f"entry {entry_id}")
            # What failed for a passing reason, such as a missing package, is tried again.
            may_stand = part and not set(part.notes) - {UNTRUSTED}
            if part and may_stand and part.key == key(entry_id, part) and site.is_intact(part):
                pages[entry_id] = part
        stale = [entry_id for entry_id in edition.by_id if entry_id not in pages]
        with spread(partial(make_page, facts, theme, site.staging), stale, parallel) as made:
            parts = {
                "graph": _graph(edition, theme, site),
                "assets": site.staging.write(
                    theme.shared_files() | app_files(theme.settings.title)
                ),
                "search": site.staging.write(data.search_files(edition)),
                "overviews": site.staging.write(_overviews(edition, theme)),
            }
            for entry_id, part in zip(stale, made, strict=True):
                pages[entry_id] = part._replace(key=key(entry_id, part))
        code = {path for part in pages.values() for path in part.code}
        parts["home"] = site.staging.write(_home(edition, theme, code))
        parts |= {f"entry {entry_id}": pages[entry_id] for entry_id in edition.by_id}
        site.publish(parts | {"build": site.staging.write(build_files(parts.values()))})
    return Written(len(pages), [note for part in parts.values() for note in part.notes])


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
    embedded = base64.b64encode(assets.font()).decode() if "\\u003cmath" in values else ""
    style = (
        theme.style().replace("maths.ttf", f"data:font/ttf;base64,{embedded}").replace("</", "<\\/")
    )
    code = "\n".join([assets.bundle("site"), values, assets.bundle("graph")])
    write_whole(file, theme.page("single", style=Markup(style), code=Markup(code)))
    return Written(len(edition.by_id))


def _key(*inputs: object) -> str:
    return digest(repr(inputs).encode())


def _graph(edition: Edition, theme: Theme, site: SiteFolder) -> Part:
    structure = data.graph_structure(edition, theme)
    key = _key(theme.code_version, structure)
    earlier = site.earlier.get("graph")
    if earlier and earlier.key == key and site.is_intact(earlier):
        return earlier
    placed = script("assets/places", data.placed_graph(*structure))
    return site.staging.write({"assets/places.js": placed})._replace(key=key)


def _home(edition: Edition, theme: Theme, code: set[str]) -> dict[str, str | bytes]:
    def hubs(members: list[Term]) -> list[Term]:
        return sorted(members, key=lambda term: -len(edition.links(term.id)))[:5]

    count = len(edition.terms())
    page = theme.page(
        "home", topics=theme.topics_in_order, hubs=hubs, count=count, has_code=bool(code)
    )
    download = {"reference-code.zip": archive(edition.root, code)} if code else {}
    return {"index.html": page, **download}


def _overviews(edition: Edition, theme: Theme) -> dict[str, str | bytes]:
    topics = theme.topics_in_order
    terms = edition.terms()

    def initial(term: Term) -> str:
        first = fold(term.title)[:1].upper()
        return first if first.isalpha() else "#"

    def own_formula(term: Term) -> str:
        """An author who asks no question on a formula is saying that it is not the concept's."""
        return "" if "formula" in term.skip_questions else term.formula

    def formula(term: Term) -> Markup:
        return Markup(mathml(tex, True) if (tex := own_formula(term)) else "")

    def is_long(term: Term) -> bool:
        tex = own_formula(term)
        return len(tex) > _COLUMN and max(map(len, two_dimensional(tex, 999) or [""])) > _COLUMN

    letters = [
        (letter, list(group)) for letter, group in groupby(sorted(terms, key=initial), initial)
    ]
    pages: dict[str, str | bytes] = {
        "assets/terms.js": script("assets/terms", data.catalogue(edition, theme)),
        "assets/study.js": script("assets/study", data.for_studying(edition)),
        "assets/names.js": script("assets/names", data.for_grading(edition)),
        "a-z.html": theme.page("a-z", letters=letters),
        "revision.html": theme.page("revision", topics=topics, formula=formula, is_long=is_long),
        "graph.html": theme.page("graph", scripts=["graph"]),
        "quiz.html": theme.page("quiz", scripts=["quiz"]),
    }
    pages |= {
        f"topics/{topic.slug}.html": theme.page("topic", "../", topic=topic) for topic in topics
    }
    for former, entry_id in edition.former_ids.items():
        pages[f"entries/{slug(former)}.html"] = theme.page("redirect", term=edition.term(entry_id))
    return pages

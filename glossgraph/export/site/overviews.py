"""The pages that are about many entries, and the data that every page shares."""

import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from markupsafe import Markup

from glossgraph.errors import BadInput, GlossgraphError
from glossgraph.export.assessment.bank import inlined
from glossgraph.export.edition import Edition
from glossgraph.export.site import data
from glossgraph.export.site.addresses import slug
from glossgraph.export.site.theme import Theme, Topic, script
from glossgraph.markup.html import Html, mathml
from glossgraph.markup.maths.layout import two_dimensional
from glossgraph.markup.terminal import spoken
from glossgraph.model import Term
from glossgraph.source.names import fold
from glossgraph.source.settings import read_named_text

# Each file is made only when it is called for, so that a preview makes only what is looked at.
Makers = dict[str, Callable[[], str | bytes]]

# About how many symbols fit across a column of the printed revision sheet.
_COLUMN = 64
_NAMED_ON_A_CARD = 5


def overviews(edition: Edition, theme: Theme) -> Makers:
    makers: Makers = {
        "assets/terms.js": lambda: script("assets/terms", data.catalogue(edition, theme)),
        "assets/study.js": lambda: script("assets/study", data.for_studying(edition)),
        "assets/names.js": lambda: script("assets/names", data.for_grading(edition)),
        "a-z.html": partial(_a_to_z, edition, theme),
        "revision.html": partial(_revision_sheet, theme),
        "graph.html": partial(theme.page, "graph", scripts=["graph"]),
        "quiz.html": partial(theme.page, "quiz", scripts=["quiz"]),
        "objects.inv": partial(_sphinx_inventory, edition),
    }
    for topic in [*theme.units, *theme.topics.values()]:
        makers[f"topics/{topic.slug}.html"] = partial(_topic_page, theme, topic)
    for former, entry_id in edition.former_ids.items():
        makers[f"entries/{slug(former)}.html"] = partial(
            theme.page, "redirect", term=edition.term(entry_id)
        )
    return makers


def home(edition: Edition, theme: Theme, downloads: list[str]) -> str:
    def hubs(members: list[Term]) -> list[Term]:
        return sorted(members, key=lambda term: -len(edition.links(term.id)))[:_NAMED_ON_A_CARD]

    return theme.page(
        "home",
        intro=Markup(_introduction(edition)),
        units=theme.units,
        topics=theme.topics_in_order,
        hubs=hubs,
        count=len(edition.by_id),
        downloads=downloads,
    )


def _introduction(edition: Edition) -> str:
    if not (path := edition.settings.intro):
        return ""
    from glossgraph.source.reader import read_entry

    try:
        read = read_entry(path, read_named_text(edition.root, path).encode(), edition.macros)
    except BadInput as error:
        raise GlossgraphError(f"{path}:{error.line}: {error}.") from None
    if read is None or read.publication.withheld:
        why = read.publication.withheld if read else "it is a drawing"
        raise GlossgraphError(f"{path} cannot be the introduction: {why.partition(' (')[0]}.")

    def link(written: str) -> str | None:
        term = edition.find(written, path)
        return term and f"entries/{slug(term.id)}.html"

    def image(written: str) -> str | None:
        file = edition.attachments.find(path, written)
        return inlined(file) if file else None

    return Html(link, image, whole_page=True).render(read.document["blocks"])


def _topic_page(theme: Theme, topic: Topic) -> str:
    return theme.page("topic", "../", topic=theme.in_order(topic))


def _a_to_z(edition: Edition, theme: Theme) -> str:
    def initial(term: Term) -> str:
        first = fold(term.title)[:1].upper()
        return first if first.isalpha() else "#"

    groups = groupby(sorted(edition.terms(), key=initial), initial)
    return theme.page("a-z", letters=[(letter, list(terms)) for letter, terms in groups])


def _revision_sheet(theme: Theme) -> str:
    def formula(term: Term) -> Markup:
        return Markup(mathml(term.own_formula, True) if term.own_formula else "")

    def is_long(term: Term) -> bool:
        tex = term.own_formula
        return len(tex) > _COLUMN and max(map(len, two_dimensional(tex, 999) or [""])) > _COLUMN

    return theme.page("revision", topics=theme.sections, formula=formula, is_long=is_long)


def _sphinx_inventory(edition: Edition) -> bytes:
    """By this, intersphinx links a `term` role to an entry, under any of its names."""

    def names() -> Iterator[tuple[str, str]]:
        yield from ((term.title, term.id) for term in edition.terms())
        yield from (
            (name, term.id) for term in edition.terms() for name in [*term.aliases, term.id]
        )
        yield from edition.former_ids.items()

    # Sphinx ignores case, and warns of two names that differ in nothing else.
    lines: dict[str, str] = {}
    for name, entry_id in names():
        said = " ".join(spoken(name).split())
        lines.setdefault(said.lower(), f"{said} std:term -1 entries/{slug(entry_id)}.html -\n")
    header = (
        f"# Sphinx inventory version 2\n# Project: {' '.join(edition.settings.title.split())}\n"
        "# Version: \n# The remainder of this file is compressed using zlib.\n"
    )
    return header.encode() + zlib.compress("".join(lines.values()).encode())

"""What the site's scripts look things up in: the terms, the placed graph and the search index."""

from collections import defaultdict
from collections.abc import Sequence

from glossgraph.export.edition import Edition
from glossgraph.export.site.addresses import slug
from glossgraph.export.site.rules import for_javascript
from glossgraph.export.site.theme import Theme, script
from glossgraph.markup.html import phrase_html
from glossgraph.markup.terminal import spoken
from glossgraph.model import INVERSE, LINK_LABELS, Link
from glossgraph.quiz.kinds import KINDS, askable
from glossgraph.source.names import STOP_WORDS, parts_of

_KINDS = list(INVERSE)
_SEARCH_FILES = 32


def catalogue(edition: Edition, theme: Theme) -> dict[str, object]:
    topics = {name: number for number, name in enumerate(theme.topics)}
    words = edition.word_index()
    terms = []
    for term in edition.terms():
        page = slug(term.id)
        terms.append(
            [
                *(term.id, page if page != term.id else ""),
                *(spoken(term.title), term.names, parts_of(term.title)),
                *(topics[theme.topic_of[term.id].name], edition.unit_of(term.id)),
                *(edition.depth(term.id), edition.earlier_ids(term.id)),
                *words.sizes[term.id],
            ]
        )
    positions = {entry_id: position for position, entry_id in enumerate(edition.by_id)}
    return {
        "id": theme.settings.id,
        "title": theme.settings.title,
        "topics": [[topic.name, topic.title, topic.colour] for topic in theme.topics.values()],
        "units": [[number, unit.title] for number, unit in edition.units.items()],
        "hasPython": theme.has_python,
        "terms": terms,
        "former": [[slug(old), positions[new]] for old, new in edition.former_ids.items()],
        "search": {
            "stop": sorted(STOP_WORDS),
            **words.rules,
            "ending": for_javascript(str(words.rules["ending"])),
            "files": _SEARCH_FILES,
        },
    }


def for_studying(edition: Edition) -> dict[str, object]:
    """A row for each term of the catalogue. Most have the same kinds, so those are numbered."""
    positions = {entry_id: position for position, entry_id in enumerate(edition.by_id)}
    kind_sets: dict[tuple[str, ...], int] = {}
    cards: dict[str, str] = {}
    rows = []
    for term in edition.terms():
        pairs = [
            (kind, card)
            for kind, card in askable(term)
            if edition.trusted or not KINDS[kind].runs_code
        ]
        cards |= {kind: card for kind, card in pairs if card not in term.written}
        kinds = kind_sets.setdefault(tuple(dict(pairs)), len(kind_sets))
        place = edition.place(term.id)
        requires = [positions[each] for each in place.requires]
        trace = edition.trace(term.id)
        rows.append([term.topic, trace, place.dependants, requires, kinds, term.written])
    return {"terms": rows, "kinds": list(kind_sets), "cards": cards}


def for_grading(edition: Edition) -> dict[str, object]:
    pointers = ((term.id, edition.stands_for(term)) for term in edition.terms())
    return {"names": edition.spoken_names(), "standsFor": [pair for pair in pointers if pair[1]]}


def reasons(links: Sequence[Link]) -> list[dict[str, str]]:
    """An entry's links to others, each with its reason if it has one."""
    return [
        {"kind": link.kind, "target": link.target}
        | ({"reason": phrase_html(link.reason)} if link.reason else {})
        for link in links
        if not link.external
    ]


def graph_structure(edition: Edition, theme: Theme) -> tuple[list[int], list[tuple[int, int, int]]]:
    """Each term's topic, and each link as two positions among the terms and a kind."""
    topics = {name: number for number, name in enumerate(theme.topics)}
    positions = {entry_id: position for position, entry_id in enumerate(edition.by_id)}
    kinds = {kind: number for number, kind in enumerate(_KINDS)}
    edges = [
        (position, positions[link.target], kinds[link.kind])
        for entry_id, position in positions.items()
        for link in edition.links(entry_id)
        if link.kind in kinds
        and not link.external
        and (INVERSE[link.kind] != link.kind or entry_id < link.target)
    ]
    return [topics[theme.topic_of[term.id].name] for term in edition.terms()], edges


def placed_graph(topics: list[int], edges: list[tuple[int, int, int]]) -> dict[str, object]:
    from glossgraph.graph.layout import place

    mentions = _KINDS.index("mentions")
    typed = [(source, target) for source, target, kind in edges if kind != mentions]
    # Mentions are many and loose, so they are shown at first only where little else is.
    needs_mentions = len(typed) < len(topics)
    placed_by = [(source, target) for source, target, _ in edges] if needs_mentions else typed
    return {
        "places": place(topics, placed_by),
        "edges": [number for edge in edges for number in edge],
        "kinds": [
            [kind, back, LINK_LABELS[kind], LINK_LABELS[back]] for kind, back in INVERSE.items()
        ],
        "hidden": [] if needs_mentions else ["mentions"],
    }


def search_files(edition: Edition) -> dict[str, str | bytes]:
    """The words of the text, filed by first letter so that a search loads little."""
    files: dict[int, dict[str, str]] = defaultdict(dict)
    for word, places in edition.word_index().places():
        files[ord(word[0]) % _SEARCH_FILES][word] = places
    return {
        f"search/{number}.js": script(f"search/{number}", files[number])
        for number in range(_SEARCH_FILES)
    }

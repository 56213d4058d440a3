"""What the site's scripts look things up in: the terms, the placed graph and the search index."""

from collections import defaultdict

from glossgraph.export.edition import Edition
from glossgraph.export.site.addresses import slug
from glossgraph.export.site.theme import Theme, script
from glossgraph.markup.terminal import spoken
from glossgraph.model import INVERSE, LINK_LABELS
from glossgraph.quiz.kinds import askable
from glossgraph.source.names import STOP_WORDS, acronym, parts_of

_KINDS = list(INVERSE)
_SEARCH_FILES = 32


def catalogue(edition: Edition, theme: Theme) -> dict[str, object]:
    topics = {name: number for number, name in enumerate(theme.topics)}
    words = edition.word_index()
    terms = []
    for term in edition.terms():
        names = [*term.names, *parts_of(term.title)]
        initials = " ".join(filter(None, map(acronym, names)))
        page = slug(term.id)
        address = [term.id, page if page != term.id else ""]
        terms.append(
            [
                *address,
                spoken(term.title),
                names,
                initials,
                topics[theme.topic_of[term.id].name],
                int(any(askable(term))),
                *words.sizes[term.id],
            ]
        )
    return {
        "id": theme.settings.id,
        "title": theme.settings.title,
        "topics": [[topic.name, topic.title, topic.colour] for topic in theme.topics.values()],
        "terms": terms,
        "former": edition.former_ids,
        "search": {
            "stop": sorted(STOP_WORDS),
            **words.rules,
            "files": _SEARCH_FILES,
        },
    }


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
    typed = [edge for edge in edges if edge[2] != mentions]
    # Mentions are many and loose, so they are shown at first only where little else is.
    needs_mentions = len(typed) < len(topics)
    return {
        "places": place(topics, [edge[:2] for edge in (edges if needs_mentions else typed)]),
        "edges": [number for edge in edges for number in edge],
        "kinds": [[kind, LINK_LABELS[kind], LINK_LABELS[INVERSE[kind]]] for kind in _KINDS],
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

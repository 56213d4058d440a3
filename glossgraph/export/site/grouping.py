"""The site's topics: the glossary's own or, if it has none, the clusters of its links."""

import contextlib
import json
from collections import defaultdict

from glossgraph import locations
from glossgraph.export.edition import Edition
from glossgraph.files import write_whole
from glossgraph.markup.terminal import spoken
from glossgraph.model import Term
from glossgraph.source.files import digest

_SMALLEST_CLUSTER = 3


def grouped(edition: Edition, most_topics: int) -> dict[str, list[Term]]:
    """A cluster is named after its best linked entry."""
    terms = edition.terms()
    topic = {term.id: term.topic for term in terms}
    if not any(topic.values()) and len(terms) >= 2 * _SMALLEST_CLUSTER:
        for cluster in _clusters(edition)[: most_topics - 1]:
            members = [each for each in cluster if each in topic]
            if len(members) >= _SMALLEST_CLUSTER:
                topic |= dict.fromkeys(members, f"Around {spoken(edition.term(members[0]).title)}")
    groups: dict[str, list[Term]] = defaultdict(list)
    for term in terms:
        groups[topic[term.id]].append(term)
    return groups


def _clusters(edition: Edition) -> list[list[str]]:
    """Those of the last export, if the links are the same. For a preview, those are near enough."""
    file = locations.cache_file(edition.root, ".clusters")
    earlier_key, clusters = "", list[list[str]]()
    with contextlib.suppress(OSError, ValueError, TypeError):
        earlier_key, clusters = json.loads(file.read_bytes())
    if earlier_key and edition.audience == "author":
        return clusters
    links = [(edge.source, edge.target) for edge in edition.edges()]
    key = digest(json.dumps([locations.code_stamp("graph"), list(edition.by_id), links]).encode())
    if key != earlier_key:
        from glossgraph.graph import shape

        clusters = shape.clusters(shape.joined(edition.by_id, links))
        with contextlib.suppress(OSError):
            write_whole(file, json.dumps([key, clusters]), durable=False)
    return clusters

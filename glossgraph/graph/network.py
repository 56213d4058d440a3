"""The glossary as NetworkX graphs, each loaded only when a question needs it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TypeAlias

import networkx as nx

from glossgraph.graph.prerequisites import Prerequisites
from glossgraph.model import INVERSE, Edge, Link, Step, Term

Graph: TypeAlias = "nx.MultiDiGraph[str]"


def build(terms: Iterable[Term], edges: Iterable[Edge]) -> Graph:
    """A node for each entry, and an edge, keyed by its kind, for each link as it was written."""
    graph: Graph = nx.MultiDiGraph()
    for term in terms:
        graph.add_node(term.id, title=term.title, summary=term.summary, topic=term.topic)
    for source, target, kind, reason in edges:
        graph.add_edge(source, target, kind, kind=kind, reason=reason)
    return graph


class Network:
    """`pairs` gives the two ends of each link of a kind, and `links` those of one entry."""

    def __init__(
        self,
        pairs: Callable[[str], Sequence[tuple[str, str]]],
        links: Callable[[str], Sequence[Link]],
    ) -> None:
        self._pairs, self._links = pairs, links

    @cached_property
    def prerequisites(self) -> Prerequisites:
        return Prerequisites(self._pairs("requires"))

    @cached_property
    def neighbours(self) -> "nx.Graph[str]":
        """Every link, in both directions. The most telling kinds come first, and so win ties."""
        graph: nx.Graph[str] = nx.Graph()
        for kind in ("requires", "contrast_with", "used_in", "also_see", "mentions"):
            graph.add_edges_from(self._pairs(kind))
        return graph

    def shortest_path(self, start: str, end: str) -> list[Step] | None:
        try:
            chain = [start] if start == end else nx.shortest_path(self.neighbours, start, end)
        except (nx.NetworkXNoPath, nx.NodeNotFound):
            return None
        return [
            Step(source, next(link for link in self._links(source) if link.target == target), depth)
            for depth, (source, target) in enumerate(pairwise(chain), 1)
        ]

    def beyond_neighbours(self, start: str, depth: int, kinds: Sequence[str]) -> list[Step]:
        """Each entry two or more links away, by the first link that reaches it."""
        graph = self._following(kinds) if kinds else self.neighbours
        if start not in graph:
            return []
        distances = nx.single_source_shortest_path_length(graph, start, cutoff=depth)
        steps: dict[str, Step] = {}
        for source, distance in distances.items():
            for link in self._links(source) if 0 < distance < depth else ():
                is_further = link.external or distances.get(link.target) == distance + 1
                if is_further and (not kinds or link.kind in kinds):
                    steps.setdefault(link.target, Step(source, link, distance + 1))
        own = {link.target for link in self._links(start) if link.external}
        return [step for target, step in steps.items() if target not in own]

    def _following(self, kinds: Sequence[str]) -> "nx.DiGraph[str]":
        graph: nx.DiGraph[str] = nx.DiGraph()
        for written, inverse in INVERSE.items():
            if written in kinds:
                graph.add_edges_from(self._pairs(written))
            if inverse in kinds:
                graph.add_edges_from((target, source) for source, target in self._pairs(written))
        return graph

"""The shape of a whole glossary: what it rests on, what joins its fields, and what is cut off."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import networkx as nx

from glossgraph.graph.prerequisites import Prerequisites

_MOST_NOTABLE = 10
# Louvain's method takes seconds on more links than this, so a larger graph is first cut into cells.
_MOST_LINKS, _CELLS = 5000, 80


class Foundation(NamedTuple):
    id: str
    dependants: int


class Shape(NamedTuple):
    """Each list has the most notable first."""

    entries: int
    links: int
    foundations: list[Foundation]
    bridges: list[str]
    clusters: list[list[str]]
    islands: list[list[str]]
    longest_chain: list[str]

    def as_json(self) -> dict[str, object]:
        return self._asdict() | {"foundations": [each._asdict() for each in self.foundations]}


def describe(
    ids: Sequence[str], links: Sequence[tuple[str, str]], requirements: Iterable[tuple[str, str]]
) -> Shape:
    graph, prerequisites = joined(ids, links), Prerequisites(requirements)
    resting = Counter({each: place.dependants for each, place in prerequisites.places().items()})
    foundations = sorted(+resting, key=lambda each: (-resting[each], each))[:_MOST_NOTABLE]
    groups = clusters(graph)
    return Shape(
        entries=len(ids),
        links=len(links),
        foundations=[Foundation(each, resting[each]) for each in foundations],
        bridges=_bridges(graph, groups),
        clusters=groups,
        islands=_ordered(graph, nx.connected_components(graph))[1:],
        longest_chain=prerequisites.longest_chain(),
    )


def joined(ids: Iterable[str], links: Iterable[tuple[str, str]]) -> "nx.Graph[str]":
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(ids)
    graph.add_edges_from(links)
    return graph


def clusters(graph: "nx.Graph[str]") -> list[list[str]]:
    """Groups that link among themselves more than to others. An entry with no link is in none."""
    links = sum(degree for _, degree in graph.degree) // 2
    cell = _cells(graph) if links > _MOST_LINKS else {each: each for each in graph}
    between = Counter((cell[one], cell[other]) for one, other in graph.edges)
    # Numbers rather than names, whose order within a set differs from run to run.
    number = {centre: index for index, centre in enumerate(dict.fromkeys(cell.values()))}
    coarse: nx.MultiGraph[int] = nx.MultiGraph()
    coarse.add_weighted_edges_from((number[a], number[b], n) for (a, b), n in between.items())
    communities = nx.community.louvain_communities(coarse, seed=0) if between else []
    group = {each: index for index, community in enumerate(communities) for each in community}
    members: list[set[str]] = [set() for _ in communities]
    for entry_id, centre in cell.items():
        if number[centre] in group:
            members[group[number[centre]]].add(entry_id)
    return _ordered(graph, members)


def _cells(graph: "nx.Graph[str]") -> dict[str, str]:
    """For each entry, the centre of its cell: the nearest of the best linked."""
    degree = dict(graph.degree)
    hubs = sorted(graph, key=lambda each: -degree[each])[:_CELLS]
    cell = {hub: hub for hub in hubs}
    for layer in nx.bfs_layers(graph, hubs):
        cell |= {each: _commonest(graph, cell, each) for each in layer if each not in cell}
    # A link to a far field may have been the nearest, so let the neighbours outvote it.
    for _ in range(2):
        for each in graph:
            if each in cell and cell[each] != each:
                cell[each] = _commonest(graph, cell, each)
    for island in nx.connected_components(graph.subgraph(set(graph) - set(cell))):
        cell |= dict.fromkeys(island, min(island))
    return {each: cell[each] for each in graph}


def _commonest(graph: "nx.Graph[str]", cell: dict[str, str], entry_id: str) -> str:
    around = [cell[other] for other in graph.neighbors(entry_id) if other in cell]
    return max(dict.fromkeys(around), key=around.count)


def _bridges(graph: "nx.Graph[str]", groups: Sequence[Sequence[str]]) -> list[str]:
    """The entries with the most links that are spread the most evenly over the clusters."""
    group = {entry_id: index for index, members in enumerate(groups) for entry_id in members}
    spread = {}
    for entry_id, others in graph.adjacency():
        counts = Counter(map(group.__getitem__, others)).values()
        if len(counts) > 1:
            spread[entry_id] = len(others) - sum(count * count for count in counts) / len(others)
    return sorted(spread, key=lambda each: (-spread[each], each))[:_MOST_NOTABLE]


def _ordered(graph: "nx.Graph[str]", groups: Iterable[set[str]]) -> list[list[str]]:
    """The largest first, and within each the best linked first."""
    degree = dict(graph.degree)
    lists = [sorted(group, key=lambda each: (-degree[each], each)) for group in groups]
    return sorted(lists, key=lambda members: (-len(members), members[0]))

"""What builds on what. An edge runs from an entry to one that it requires."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice

import networkx as nx

from glossgraph.model import Place

# How many prerequisites an entry's page suggests, unless it has more direct ones.
_NEAREST = 6


class Prerequisites:
    """Entries that require one another, which `check` reports, are treated as one step."""

    def __init__(self, requirements: Iterable[tuple[str, str]]) -> None:
        self.graph: nx.DiGraph[str] = nx.DiGraph()
        self.graph.add_edges_from(requirements)

    def before(self, entry_id: str) -> set[str]:
        return nx.descendants(self.graph, entry_id) if entry_id in self.graph else set()

    def after(self, entry_id: str) -> set[str]:
        return nx.ancestors(self.graph, entry_id) if entry_id in self.graph else set()

    def lesson_plan(self, goal: str, order: Callable[[str], tuple[int, str]]) -> list[str]:
        """What to learn before `goal`. One line of thought is finished before the next begins."""
        if goal not in self.graph:
            return []
        walk = nx.dfs_postorder_nodes(
            self.graph, goal, sort_neighbors=lambda needed: iter(sorted(needed, key=order))
        )
        return list(walk)[:-1]

    def places(self) -> dict[str, Place]:
        steps, members = self._steps, self._members
        foundations_first = list(nx.topological_sort(steps))[::-1]
        depth: dict[int, int] = {}
        for step in foundations_first:
            depth[step] = 1 + max((depth[needed] for needed in steps[step]), default=-1)
        # A bit for each entry, since a set for each would take gigabytes on a long chain.
        bit = {entry_id: 1 << number for number, entry_id in enumerate(self.graph)}
        resting_on: dict[int, int] = {}
        for step in reversed(foundations_first):
            resting_on[step] = sum(bit[each] for each in members[step])
            for dependant in steps.predecessors(step):
                resting_on[step] |= resting_on[dependant]
        return {
            entry_id: Place(
                depth=depth[step],
                dependants=resting_on[step].bit_count() - 1,
                requires=list(self.graph[entry_id]),
                nearest=self._nearest(entry_id),
            )
            for step in foundations_first
            for entry_id in members[step]
        }

    def longest_chain(self) -> list[str]:
        """First things first."""
        steps = nx.dag_longest_path(self._steps)
        if any(len(self._members[step]) > 1 for step in steps):
            # With the links that close a cycle left out, each entry still requires the last.
            order = {each: place for place, each in enumerate(nx.dfs_postorder_nodes(self.graph))}
            downward = [(a, b) for a, b in self.graph.edges if order[a] > order[b]]
            return list(nx.dag_longest_path(nx.DiGraph(downward)))[::-1]
        return [self._members[step][0] for step in reversed(steps)]

    def cycles(self) -> Iterator[list[str]]:
        """One cycle from each knot; listing them all could take for ever."""
        for knot in self._members.values():
            if len(knot) > 1:
                step = next(each for each in self.graph[knot[0]] if each in knot)
                yield [knot[0], *nx.shortest_path(self.graph, step, knot[0])]

    @cached_property
    def _steps(self) -> "nx.DiGraph[int]":
        return nx.condensation(self.graph)

    @cached_property
    def _members(self) -> dict[int, list[str]]:
        return {step: sorted(self._steps.nodes[step]["members"]) for step in self._steps}

    def _nearest(self, entry_id: str) -> list[str]:
        outward = (needed for _, needed in nx.bfs_edges(self.graph, entry_id))
        return list(islice(outward, max(_NEAREST, len(self.graph[entry_id]))))

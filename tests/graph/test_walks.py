from itertools import combinations
from random import Random

import networkx as nx
import pytest

from glossgraph import GlossgraphError
from glossgraph.graph.layout import place
from glossgraph.graph.prerequisites import Prerequisites
from tests.glossaries import entry


def test_links_show_at_both_ends(small):
    assert ("needed_for", "variance", "It is measured from there.") in [
        (each.kind, each.target, each.reason) for each in small.links("mean")
    ]
    assert small.graph["variance"]["mean"]["requires"]["reason"] == "It is measured from there."
    assert [
        (step.link.target, step.depth) for step in small.related("kriging", 2, ["requires"])
    ] == [("variogram", 1), ("variance", 2)]


def test_paths_are_as_short_as_networkx_finds(course):
    rng, undirected = Random(0), course.graph.to_undirected()
    for start, end in (rng.sample(sorted(undirected), 2) for _ in range(100)):
        steps = course.path(start, end)
        assert len(steps) == nx.shortest_path_length(undirected, start, end)
        assert [step.source for step in steps] + [end] == [start] + [
            step.link.target for step in steps
        ]


def test_no_path_is_a_clear_error(make):
    with pytest.raises(GlossgraphError, match="No chain of links joins a and b"):
        make({"a.md": "One.", "b.md": "Two."}).path("a", "b")


def test_prerequisites_are_all_there_and_in_order(course):
    requires = nx.DiGraph(
        (a, b) for a, b, kind in course.graph.edges(keys=True) if kind == "requires"
    )
    for goal in requires:
        order = [term.id for term in course.prereqs(goal)]
        assert set(order) == nx.descendants(requires, goal)
        assert not any(requires.has_edge(early, late) for early, late in combinations(order, 2))


def test_a_cycle_or_a_long_chain_of_prerequisites_ends(make):
    cyclic = make({"a.md": entry("A", "x", "requires: b"), "b.md": entry("B", "x", "requires: a")})
    assert [term.id for term in cyclic.prereqs("a")] == ["b"]
    names = [f"n{number}" for number in range(5001)]
    chain = Prerequisites(zip(names[1:], names, strict=False))
    assert chain.lesson_plan(names[-1], lambda each: (0, each)) == names[:-1]
    assert (chain.places()["n0"].dependants, chain.longest_chain()) == (5000, names)


def test_layout_repeats_keeps_topics_together_and_nodes_apart():
    topics = [node // 30 for node in range(90)]
    edges = [(node, node // 30 * 30 + node * 7 % 30) for node in range(90)] + [(0, 30), (30, 60)]
    points = [complex(*point) for point in place(topics, edges)]
    assert place(topics, edges) == place(topics, edges)
    assert min(abs(a - b) for a, b in combinations(points, 2)) > 0.8
    centres = [sum(points[start : start + 30]) / 30 for start in (0, 30, 60)]
    nearest = [min(range(3), key=lambda topic: abs(point - centres[topic])) for point in points]
    assert nearest == topics

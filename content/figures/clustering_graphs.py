"""Figures for graphs and their matrices."""

import numpy as np

from figures.clustering import blobs, scatter
from figures.plots import (
    Plot,
    arrows,
    boxes,
    diagram,
    heatmap,
    lines,
    plot,
    points,
)
from reference.clustering.connectivity import core_samples
from reference.clustering.graphs import affinity_matrix, graph, graph_laplacian
from reference.features.distances import pairwise_distances


def density_reachability_figure() -> Plot:
    values, radius = np.array([1, 2, 3, 4, 7]), 1
    core = core_samples(values, radius, min_samples=3)
    near = pairwise_distances(values, values) <= radius
    # Two rows leave room for the arrows.
    places = [(0, 0), (1, 1), (3, 1), (4, 0), (5.5, 0)]
    nodes = [(x, y, f"x = {value}") for (x, y), value in zip(places, values, strict=True)]
    steps = []
    for i in core:
        for j in np.flatnonzero(near[i] & (values != values[i])):
            # Two core samples reach each other: each arrow takes half of the line between them.
            x, y = np.mean([places[i], places[j]], axis=0) if j in core else places[i]
            steps.append(((x, y), places[j]))
    return diagram(
        "With ε = 1 and m = 3, steps start only at core samples",
        boxes(*(node for i, node in enumerate(nodes) if i not in core), label="not core"),
        boxes(*(nodes[i] for i in core), label="core"),
        arrows(steps, "reaches directly"),
    )


def graph_figure() -> Plot:
    wells = np.random.default_rng(3).uniform(0, 10, size=(18, 2))
    network = graph(wells, 2.5)
    segments = wells[np.array(network.edges)]
    return plot(
        f"Joining wells within 2.5 km leaves {len(set(network.components()))} components",
        "east (km)",
        "north (km)",
        lines(segments[..., 0], segments[..., 1], "edges"),
        scatter(wells, "nodes"),
        equal_axes=True,
    )


def affinity_matrix_figure() -> list[Plot]:
    X, order = blobs(7), np.arange(21)
    titles = {1.5: "At σ = 1.5, three groups show as blocks", 30: "At σ = 30, all pairs look alike"}
    return [
        plot(
            title, "sample j", "sample i", heatmap(order, order, affinity_matrix(X, s), "affinity")
        )
        for s, title in titles.items()
    ]


def graph_laplacian_figure() -> Plot:
    eigenvalues = np.linalg.eigvalsh(graph_laplacian(affinity_matrix(blobs(4), 1.5)))
    return plot(
        "Three weakly connected groups give three eigenvalues near zero",
        "rank",
        "eigenvalue",
        points(range(1, 13), eigenvalues),
    )

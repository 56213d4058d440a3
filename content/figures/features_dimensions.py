"""Figures for the space of features, and for making it smaller."""

import numpy as np

from figures.plots import Plot, line, plot, points
from reference.features.distances import pairwise_distances
from reference.features.latent import latent_feature, latent_space
from reference.features.projection import (
    multidimensional_scaling,
    principal_component_analysis,
    random_projection,
)
from reference.features.space import curse_of_dimensionality


def feature_space_figure() -> Plot:
    rng = np.random.default_rng(0)
    depth = rng.uniform(1, 3, 80)
    return plot(
        "Within the range of each feature, yet far from every sample",
        "depth (km)",
        "porosity (%)",
        points(depth, 30 - 6 * depth + rng.normal(0, 1, len(depth)), "training samples"),
        points([2.8], [23], "new sample"),
    )


def curse_of_dimensionality_figure() -> Plot:
    rng = np.random.default_rng(0)
    dimensions = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500]
    return plot(
        "With many features, the nearest point is almost as far as any",
        "dimensions",
        "nearest ÷ farthest",
        line(dimensions, [curse_of_dimensionality(50, p, rng=rng) for p in dimensions]),
        x_scale="log",
    )


def latent_feature_figure() -> list[Plot]:
    rng = np.random.default_rng(0)
    hidden = rng.normal(size=120)
    logs = hidden[:, None] + rng.normal(size=(120, 8))
    return [
        plot(title, "hidden factor", name, points(hidden, values))
        for title, name, values in [
            ("One noisy log follows the hidden factor loosely", "log reading", logs[:, 0]),
            ("A feature learned from eight follows it closely", "score", latent_feature(logs)),
        ]
    ]


def latent_space_figure() -> Plot:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 3)) @ rng.normal(size=(3, 10)) + rng.normal(0, 0.3, (200, 10))
    dimensions = range(1, 11)
    return plot(
        "Ten features made from three factors: the error bends at three",
        "latent dimensions",
        "reconstruction error",
        line(dimensions, [latent_space(X, k).error for k in dimensions]),
    )


def principal_component_analysis_figure() -> Plot:
    X = np.random.default_rng(0).normal(size=(100, 2)) @ [[2, 1], [0, 0.7]]
    found = principal_component_analysis(X, 2)
    axes = []
    for k, name in enumerate(["first component", "second component"]):
        reach = 2.5 * np.sqrt(found.variances[k]) * found.directions[k]
        x, y = np.transpose([found.mean - reach, found.mean + reach])
        axes.append(line(x, y, name))
    return plot(
        "The first component runs along the greatest spread",
        "feature 1",
        "feature 2",
        points(X[:, 0], X[:, 1], "samples"),
        *axes,
        equal_axes=True,
    )


def multidimensional_scaling_figure() -> list[Plot]:
    wells = np.array([[0, 0], [2, 1], [4, 2], [6, 3], [7, 1], [5, 0]])
    recovered = multidimensional_scaling(pairwise_distances(wells, wells), 2)
    return [
        plot(title, x_label, y_label, line(x, y, "road"), points(x, y, "wells"), equal_axes=True)
        for title, x_label, y_label, (x, y) in [
            ("Six wells along a road", "east (km)", "north (km)", wells.T),
            ("From distances alone: the same shape, rotated", "axis 1", "axis 2", recovered.T),
        ]
    ]


def random_projection_figure() -> list[Plot]:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(20, 1000)) * np.geomspace(0.02, 0.3, 20)[:, None]
    pairs = np.triu_indices(len(X), 1)
    before = pairwise_distances(X, X)[pairs]
    panels = []
    for k, verdict in [(5, "roughly"), (200, "closely")]:
        Z = random_projection(X, k, rng=rng)
        panels.append(
            plot(
                f"From 1000 dimensions to {k}: distances are kept {verdict}",
                "distance before",
                "distance after",
                points(before, pairwise_distances(Z, Z)[pairs], "pairs"),
                line([0, before.max()], [0, before.max()], "unchanged"),
            )
        )
    return panels

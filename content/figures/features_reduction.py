"""Figures for the two ways to reduce the number of features, and for t-SNE."""

import numpy as np

from figures.plots import Plot, Series, arrows, boxes, diagram, plot, points
from reference.features.embedding import t_sne


def _original_features() -> Series:
    return boxes(*((j, 1, f"$x_{j}$") for j in range(1, 5)), label="original")


def feature_selection_figure() -> Plot:
    kept = (1, 3)
    return diagram(
        "Two features are kept unchanged, and two are dropped",
        _original_features(),
        boxes(*((j, 0, f"$x_{j}$") for j in kept), label="kept"),
        arrows([((j, 1), (j, 0)) for j in kept]),
    )


def feature_projection_figure() -> Plot:
    positions = (1.7, 3.3)
    return diagram(
        "Each new feature is computed from all the original ones",
        _original_features(),
        boxes(*((x, 0, f"$z_{k}$") for k, x in enumerate(positions, start=1)), label="new"),
        arrows([((j, 1), (x, 0)) for j in range(1, 5) for x in positions]),
    )


def t_sne_figure() -> list[Plot]:
    rng = np.random.default_rng(0)
    groups = {"A": ([0, 0], 0.3), "B": ([6, 4], 0.3), "C": ([30, 0], 3)}
    X = np.vstack([rng.normal(centre, spread, (25, 2)) for centre, spread in groups.values()])
    panels = []
    for title, axis, coordinates in [
        ("The data: group C is ten times as wide, and far away", "feature", X),
        ("The t-SNE map keeps the groups, but not their sizes", "axis", t_sne(X, perplexity=15)),
    ]:
        parts = zip(groups, np.split(coordinates, len(groups)), strict=True)
        series = [points(part[:, 0], part[:, 1], name) for name, part in parts]
        panels.append(plot(title, f"{axis} 1", f"{axis} 2", *series, equal_axes=True))
    return panels

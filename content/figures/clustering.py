"""Figures for the entries on clustering."""

import numpy as np

from figures.plots import (
    Plot,
    Series,
    bars,
    line,
    lines,
    plot,
    points,
)
from reference.arrays import Array, Integers
from reference.clustering.connectivity import NOISE, dbscan, spectral_clustering
from reference.clustering.hierarchy import hierarchical_clustering
from reference.clustering.k_means import best_k_means, inertia, k_means_clustering, prototype
from reference.clustering.mixtures import gaussian_mixture_model
from reference.clustering.partitions import cluster_analysis
from reference.features.distances import pairwise_distances

AXES = ("feature 1", "feature 2")


def blobs(size: int) -> Array:
    centres = np.repeat([[0, 0], [6, 1], [2.5, 5]], size, axis=0)
    return np.asarray(np.random.default_rng(0).normal(centres, 0.8))


def _rings() -> Array:
    angles = np.concatenate([np.linspace(0, 2 * np.pi, n, endpoint=False) for n in (30, 70)])
    radii = np.repeat([1, 3], [30, 70]) + np.random.default_rng(0).normal(0, 0.08, size=100)
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def scatter(X: Array, label: str) -> Series:
    return points(X[:, 0], X[:, 1], label)


def _groups(X: Array, labels: Integers) -> list[Series]:
    return [
        scatter(X[labels == label], "noise" if label == NOISE else f"cluster {label + 1}")
        for label in np.unique(labels)
    ]


def cluster_analysis_figure() -> Plot:
    scores = cluster_analysis(blobs(20), range(2, 7), rng=np.random.default_rng(0))
    title = "For data in three groups, the silhouette peaks at three"
    return plot(title, "clusters k", "mean silhouette", bars(list(scores), list(scores.values())))


def k_means_clustering_figure() -> list[Plot]:
    # A wide, low layout fills a terminal panel when the axes are equal.
    angles = np.linspace(0, 2 * np.pi, 10, endpoint=False)
    group = np.column_stack([2 * np.cos(angles), 1.5 * np.sin(angles)])
    X = np.vstack([group + centre for centre in ([2, 2], [8, 6], [14, 2])])
    X += np.random.default_rng(0).normal(0, 0.25, X.shape)
    start = np.array([[1.0, 5], [6, 2], [12, 6]])
    stages = {
        "Start: each sample joins its nearest centre": (
            start,
            pairwise_distances(X, start).argmin(axis=1),
        ),
        "End: each centre is the mean of its cluster": k_means_clustering(X, start),
    }
    return [
        plot(title, *AXES, *_groups(X, labels), scatter(centres, "centres"), equal_axes=True)
        for title, (centres, labels) in stages.items()
    ]


def gaussian_mixture_model_figure() -> list[Plot]:
    rng = np.random.default_rng(0)
    porosity = np.concatenate([rng.normal(10, 2, 120), rng.normal(20, 4, 280)])
    mixture = gaussian_mixture_model(porosity, start=[8, 24])
    grid = np.linspace(6, 32, 131)
    density, responsibilities = mixture.density(grid), mixture.responsibilities(grid)
    names = ["component 1", "component 2"]
    return [
        plot(
            "The density is the sum of two weighted Gaussian components",
            "porosity (%)",
            "density",
            line(grid, density, "sum"),
            *(line(grid, density * responsibilities[:, j], name) for j, name in enumerate(names)),
        ),
        plot(
            "Where the components overlap, a sample may belong to either",
            "porosity (%)",
            "responsibility",
            *(line(grid, responsibilities[:, j], name) for j, name in enumerate(names)),
        ),
    ]


def inertia_figure() -> Plot:
    X, rng, counts = blobs(20), np.random.default_rng(0), range(1, 8)
    within = np.array([inertia(X, best_k_means(X, k, 5, rng=rng).labels) for k in counts])
    return plot(
        "Inertia keeps falling, but slowly after the elbow at three",
        "clusters k",
        "sum of squares",
        line(counts, within, "within (inertia)"),
        line(counts, within[0] - within, "between"),
    )


def prototype_figure() -> Plot:
    X = np.vstack([np.random.default_rng(1).normal(0, 0.5, size=(9, 2)), [[14, 4], [15, 3]]])
    return plot(
        "Two outliers move the centroid, but not the medoid, out of the group",
        *AXES,
        scatter(X, "members"),
        *(scatter(prototype(X, kind)[None], kind) for kind in ("centroid", "medoid")),
    )


def hierarchical_clustering_figure() -> Plot:
    values = [1, 2, 4, 9, 10.5, 13, 19]
    # On a line, clusters are runs of neighbours, so leaves can stand at their own values.
    tops: dict[tuple[int, ...], tuple[float, float]] = {(i,): (v, 0) for i, v in enumerate(values)}
    x, y = [], []
    for left, right, height in hierarchical_clustering(values, "average").merges:
        (x_left, y_left), (x_right, y_right) = tops[left], tops[right]
        x.append([x_left, x_left, x_right, x_right])
        y.append([y_left, height, height, y_right])
        tops[left + right] = ((x_left + x_right) / 2, height)
    return plot(
        "Cutting the dendrogram at height 5 leaves three clusters",
        "sample value",
        "average-linkage distance",
        lines(x, y, "merges"),
        line([0, 20], [5, 5], "cut"),
    )


def spectral_clustering_figure() -> list[Plot]:
    X, rng = _rings(), np.random.default_rng(0)
    results = {
        "k-means cuts straight across the rings": best_k_means(X, 2, 5, rng=rng).labels,
        "Spectral clustering finds the two rings": spectral_clustering(X, 2, 0.4, rng=rng),
    }
    return [
        plot(title, *AXES, *_groups(X, labels), equal_axes=True)
        for title, labels in results.items()
    ]


def dbscan_figure() -> Plot:
    X = np.append(_rings(), [[-4, 3], [4.2, 2.4], [3.6, -3], [-4.5, -1], [1.4, 1.4]], axis=0)
    title = "Dense regions become clusters, and isolated samples are noise"
    return plot(title, *AXES, *_groups(X, dbscan(X, 0.7, 4)), equal_axes=True)

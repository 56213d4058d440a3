"""Clusters of any shape, found by following chains of near neighbours."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from reference.arrays import Array, Integers, matrix, require
from reference.clustering.graphs import affinity_matrix, degree_matrix, graph, graph_laplacian
from reference.clustering.k_means import best_k_means
from reference.features.distances import pairwise_distances

NOISE = -1


def spectral_embedding(affinity: ArrayLike, k: int) -> Array:
    """The k solutions of L v = λ D v with the smallest λ, as columns."""
    degrees = degree_matrix(affinity).diagonal()
    require(1 <= k < len(degrees), "k must be at least one and less than the number of samples")
    require((degrees > 0).all(), "a sample has no neighbours: widen the scale")
    # Substituting v = u / √D leaves an ordinary symmetric eigenproblem in u.
    root = np.sqrt(degrees)[:, None]
    eigenvalues, u = np.linalg.eigh(graph_laplacian(affinity) / root / root.T)
    require(eigenvalues[k] > 1e-12, "the graph has more than k pieces: widen the scale")
    return np.asarray(u[:, :k] / root)


def spectral_clustering(
    X: ArrayLike, k: int, scale: float, *, rng: np.random.Generator
) -> Integers:
    """Run k-means on the smoothest eigenvectors of the samples' similarity graph."""
    embedded = spectral_embedding(affinity_matrix(X, scale), k)
    return best_k_means(embedded, k, restarts=10, rng=rng).labels


def core_samples(X: ArrayLike, radius: float, min_samples: int) -> Integers:
    """The indices of the samples with at least `min_samples` in the radius, counting themselves."""
    require(radius > 0 and min_samples >= 1, "radius and min_samples must be positive")
    near = pairwise_distances(X, X) <= radius
    return np.flatnonzero(near.sum(axis=1) >= min_samples)


def density_reachability(X: ArrayLike, radius: float, min_samples: int) -> NDArray[np.bool_]:
    """Entry (i, j) says whether a chain of core samples leads from sample i to sample j."""
    core = core_samples(X, radius, min_samples)
    near = pairwise_distances(X, X) <= radius
    reaches = np.zeros_like(near)
    reaches[core] = near[core]
    for middle in core:
        # Every sample that reaches this one also reaches all that it reaches.
        reaches[reaches[:, middle]] |= reaches[middle]
    return reaches


def dbscan(X: ArrayLike, radius: float, min_samples: int) -> Integers:
    """Clusters numbered from 0, and −1 for noise. A sample counts as its own neighbour."""
    rows = matrix(X)
    core = core_samples(rows, radius, min_samples)
    near = pairwise_distances(rows, rows) <= radius
    labels = np.full(len(rows), NOISE)
    if len(core) == 0:
        return labels
    pieces = graph(rows[core], radius).components()
    for cluster, piece in enumerate(np.unique(pieces)):
        reached = near[core[pieces == piece]].any(axis=0)
        labels[reached & (labels == NOISE)] = cluster
    return labels

"""Weights that undo uneven sampling. Each method's weights sum to the number of data."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, matrix, paired, require
from reference.features.distances import pairwise_distances
from reference.geostatistics.continuity import Variogram
from reference.geostatistics.kriging import kriging


class Declustered(NamedTuple):
    mean: float
    variance: float


def declustering(values: ArrayLike, weights: ArrayLike) -> Declustered:
    """The mean and variance when each datum counts in proportion to the area that it represents."""
    z, w = paired(values, weights)
    require((w >= 0).all() and w.sum() > 0, "weights must not be negative, nor all zero")
    mean = w @ z / w.sum()
    return Declustered(float(mean), float(w @ (z - mean) ** 2 / w.sum()))


def cell_declustering(locations: ArrayLike, cell_size: float, origins: int = 1) -> Array:
    """Every occupied cell gets the same weight, which its data share.

    The first mesh has a corner at zero; further `origins` slide it along a cell's diagonal.
    """
    u = matrix(locations, "locations")
    require(cell_size > 0, "the cell size must be positive")
    require(origins >= 1, "at least one origin is needed")
    weights = []
    for shift in np.arange(origins) / origins:
        cells = np.floor(u / cell_size - shift)
        _, cell, counts = np.unique(cells, axis=0, return_inverse=True, return_counts=True)
        weights.append(len(u) / (len(counts) * counts[cell.ravel()]))
    return np.asarray(np.mean(weights, axis=0))


def polygonal_declustering(locations: ArrayLike, nodes: ArrayLike) -> Array:
    """Areas of influence, measured by giving each node of a fine grid to its nearest datum."""
    distances = pairwise_distances(nodes, locations)
    nearest = np.isclose(distances, distances.min(axis=1, keepdims=True), rtol=1e-9, atol=0)
    shares = nearest / nearest.sum(axis=1, keepdims=True)  # a tied node is split evenly
    return np.asarray(distances.shape[1] * shares.mean(axis=0))


def kriging_based_declustering(locations: ArrayLike, nodes: ArrayLike, model: Variogram) -> Array:
    """Each datum's ordinary kriging weight, averaged over the `nodes` that cover the area."""
    u = matrix(locations, "locations")
    # A node stands for a whole cell. Stepping just off it stops a datum that happens to lie
    # exactly there from taking all of that cell's weight, whatever the nugget.
    targets = matrix(nodes, "nodes") + 1e-7 * model.range
    weights = kriging(u, np.zeros(len(u)), targets, model).weights
    return np.asarray(len(u) * weights.mean(axis=0))

"""Validation that withholds whole areas, so that a test sample has few close training samples."""

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Learner, labelled, matrix, require
from reference.features.distances import pairwise_distances
from reference.training.losses import mean_squared_error
from reference.training.validation import Split


def block_splits(locations: ArrayLike, block_size: float, buffer: float = 0) -> list[Split]:
    """Training and test rows for each block that holds data. The blocks start at the origin.

    A row that is closer than `buffer` to any test row is left out of that round.
    """
    u = matrix(locations, "locations")
    require(block_size > 0, "the block size must be positive")
    require(buffer >= 0, "the buffer must not be negative")
    block_of_row = np.floor(u / block_size)
    splits = []
    for block in np.unique(block_of_row, axis=0):
        inside = np.equal(block_of_row, block).all(axis=1)
        distance_to_test = pairwise_distances(u, u[inside]).min(axis=1)
        usable = ~inside & (distance_to_test >= buffer)
        require(usable.any(), "no training data are left: use smaller blocks or a smaller buffer")
        splits.append((np.flatnonzero(usable), np.flatnonzero(inside)))
    return splits


def spatial_cross_validation(
    learner: Learner,
    X: ArrayLike,
    y: ArrayLike,
    locations: ArrayLike,
    block_size: float,
    buffer: float = 0,
) -> float:
    """The mean squared error over all rows, each predicted by a model fitted without its block."""
    X, y = labelled(X, y)
    u, _ = labelled(locations, y)
    predicted = np.empty_like(y)
    for train, test in block_splits(u, block_size, buffer):
        predicted[test] = learner(X[train], y[train]).predict(X[test])
    return mean_squared_error(y, predicted)

"""Ways to make a network train faster, overfit less or need fewer data."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, finite, matrix, require
from reference.networks.layers import Network, train

EPSILON = 1e-5  # added to a variance, so that a constant unit is not divided by zero


class Statistics(NamedTuple):
    """A value for each unit."""

    mean: Array
    variance: Array


class Normalized(NamedTuple):
    output: Array
    statistics: Statistics


def dropout(
    outputs: ArrayLike, rate: float, training: bool = True, *, rng: np.random.Generator
) -> Array:
    """In training, set each output to zero with probability `rate`, and scale up the rest."""
    h = finite(outputs, "outputs")
    require(0 <= rate < 1, "the rate must be at least 0 and below 1")
    if not training:
        return h
    kept = rng.random(h.shape) >= rate
    return np.asarray(h * kept / (1 - rate))


def batch_normalization(
    batch: ArrayLike, scale: ArrayLike = 1, shift: ArrayLike = 0, stored: Statistics | None = None
) -> Normalized:
    """Standardize each unit (a column), then scale and shift it.

    Training uses the batch's own statistics. To predict, pass those `stored` from training.
    """
    z = matrix(batch, "batch")
    if stored is None:
        require(len(z) >= 2, "a training batch needs two or more samples")
        stored = Statistics(z.mean(axis=0), z.var(axis=0))
    require(len(stored.mean) == z.shape[1], "there must be statistics for each unit")
    standardized = (z - stored.mean) / np.sqrt(stored.variance + EPSILON)
    return Normalized(finite(scale, "scale") * standardized + finite(shift, "shift"), stored)


def transfer_learning(
    pretrained: Network, X: ArrayLike, y: ArrayLike, frozen: int, learning_rate: float, steps: int
) -> Network:
    """Keep the first `frozen` layers as they are, and train the others on the new data."""
    require(0 <= frozen < len(pretrained.layers), "freeze from none to all but one of the layers")
    body, head = pretrained.layers[:frozen], pretrained.layers[frozen:]
    features = Network(body).predict(X) if body else X
    return Network(body + train(Network(head), features, y, learning_rate, steps).layers)

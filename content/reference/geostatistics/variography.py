"""Spatial continuity as measured from data."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, labelled, paired, require, vector
from reference.features.encoding import indicator_transform
from reference.geostatistics.continuity import Variogram, along_and_across, separations
from reference.linear_models.least_squares import linear_regression


def experimental_variogram(
    locations: ArrayLike,
    values: ArrayLike,
    lags: ArrayLike,
    tolerance: float = 0.5,
    azimuth: float | None = None,
) -> Array:
    """Half the mean squared difference of the pairs that lie each lag ± `tolerance` apart.

    With an `azimuth`, only pairs within 22.5° of that direction count.
    """
    u, z = labelled(locations, values)
    h = separations(u, u)
    distances = np.linalg.norm(h, axis=-1)
    squared_differences = np.subtract.outer(z, z) ** 2
    usable = ~np.eye(len(z), dtype=bool)
    if azimuth is not None:
        along, _ = along_and_across(h, azimuth)
        usable &= np.abs(along) >= distances * np.cos(np.radians(22.5))

    gamma = []
    for lag in vector(lags, "lags"):
        pairs = usable & (lag - tolerance <= distances) & (distances < lag + tolerance)
        require(pairs.any(), f"no pair of data lies {lag:g} apart: widen the tolerance")
        gamma.append(squared_differences[pairs].mean() / 2)
    return np.array(gamma)


def nugget_effect(
    locations: ArrayLike, values: ArrayLike, lags: ArrayLike, tolerance: float = 0.5
) -> float:
    """Where a straight line through the variogram at a few short `lags` meets zero distance."""
    gamma = experimental_variogram(locations, values, lags, tolerance)
    require(len(gamma) >= 2, "a line needs at least two lags")
    # A very smooth property curves upward, so its line passes below the origin.
    return max(float(linear_regression(lags, gamma).intercept), 0.0)


def sill(locations: ArrayLike, values: ArrayLike, lags: ArrayLike, tolerance: float = 0.5) -> float:
    """The mean height of the experimental variogram at `lags` that lie beyond the range."""
    return float(experimental_variogram(locations, values, lags, tolerance).mean())


def variogram_range(
    lags: ArrayLike,
    gamma: ArrayLike,
    shape: Callable[[Array], Array],
    sill: float = 1.0,
    nugget: float = 0.0,
) -> float:
    """The range at which a model of this `shape` fits the experimental `gamma` by least squares."""
    h, observed = paired(lags, gamma)

    def squared_error(candidate: float) -> float:
        return float(np.sum((Variogram(shape, candidate, sill, nugget)(h) - observed) ** 2))

    candidates = np.linspace(h.min(), h.max(), 1000)
    best = float(min(candidates, key=squared_error))
    require(h.min() < best < h.max(), "the range must lie between the shortest and longest lags")
    return best


def indicator_variogram(
    locations: ArrayLike,
    values: ArrayLike,
    threshold: float,
    lags: ArrayLike,
    tolerance: float = 0.5,
) -> Array:
    """Half the share of pairs at each lag that fall on opposite sides of `threshold`."""
    indicators = indicator_transform(values, threshold)
    return experimental_variogram(locations, indicators, lags, tolerance)

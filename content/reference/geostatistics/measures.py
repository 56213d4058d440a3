"""Summarizing and judging a spatial model: place by place, or as a whole."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, finite, paired, require
from reference.geostatistics.variography import experimental_variogram
from reference.training.losses import mean_absolute_error, mean_squared_error

Statistic = Callable[[Array], Any]


class Mismatch(NamedTuple):
    """Mean absolute differences from the truth. Zero is a perfect match."""

    histogram: float
    variogram: float


def realization_rows(realizations: ArrayLike) -> Array:
    """A set of maps as a matrix, one map to a row."""
    maps = finite(realizations, "realizations")
    require(maps.ndim == 2, "there must be a row for each realization, a column for each location")
    return maps


def local_measure(realizations: ArrayLike, statistic: Statistic) -> Array:
    """A value for each location, from what the realizations (rows) put there."""
    return np.array(
        [statistic(place) for place in realization_rows(realizations).T], dtype=np.float64
    )


def global_measure(realizations: ArrayLike, statistic: Statistic) -> Array:
    """A value for each realization (row), from all of its locations together."""
    return np.array(
        [statistic(whole) for whole in realization_rows(realizations)], dtype=np.float64
    )


def local_accuracy(truth: ArrayLike, mapped: ArrayLike) -> float:
    """The root mean squared error, comparing each location with itself. Lower is better."""
    return float(np.sqrt(mean_squared_error(truth, mapped)))


def global_accuracy(
    locations: ArrayLike,
    truth: ArrayLike,
    mapped: ArrayLike,
    lags: ArrayLike,
    tolerance: float = 0.5,
) -> Mismatch:
    """How far a map's quantiles and variogram are from the truth's, wherever its highs fall."""
    actual, modelled = paired(truth, mapped)
    return Mismatch(
        histogram=mean_absolute_error(np.sort(actual), np.sort(modelled)),
        variogram=mean_absolute_error(
            experimental_variogram(locations, actual, lags, tolerance),
            experimental_variogram(locations, modelled, lags, tolerance),
        ),
    )

"""The roles that data play in a model: hard or soft, and primary or secondary."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, labelled, paired, require, vector
from reference.geostatistics.grids import Grid
from reference.linear_models.least_squares import linear_regression
from reference.training.losses import sum_of_squared_errors


class Calibrated(NamedTuple):
    """What soft readings say about the property: a centre for each, and the scatter about it."""

    means: Array
    standard_deviation: float


class Updated(NamedTuple):
    estimate: float
    variance: float


def hard_data_coverage(core_diameter: float, spacing: float, cored_fraction: float = 1.0) -> float:
    """The share of the rock that vertical holes on a square pattern bring up as core."""
    require(0 < core_diameter <= spacing, "the diameter must be positive and within the spacing")
    require(0 <= cored_fraction <= 1, "the cored fraction must lie between 0 and 1")
    return cored_fraction * np.pi * (core_diameter / 2) ** 2 / spacing**2


def soft_data_calibration(soft: ArrayLike, hard: ArrayLike, readings: ArrayLike) -> Calibrated:
    """Learn from places that have both kinds of data what soft `readings` elsewhere imply."""
    y, z = paired(soft, hard)
    require(len(z) > 2, "a line and its scatter need at least three pairs")
    line = linear_regression(y, z)
    scatter = np.sqrt(sum_of_squared_errors(z, line.predict(y)) / (len(z) - 2))
    return Calibrated(line.predict(vector(readings, "readings")), float(scatter))


def primary_data_on_grid(locations: ArrayLike, values: ArrayLike, grid: Grid) -> Array:
    """The mean of the samples in each cell. A cell that is left to be estimated holds NaN."""
    u, z = labelled(locations, values)
    cells = grid.indices(u)
    means = np.full(np.prod(grid.shape), np.nan)
    for cell in np.unique(cells):
        means[cell] = z[cells == cell].mean()
    return means


def update_with_secondary(
    estimate: float, variance: float, secondary: float, correlation: float
) -> Updated:
    """Improve a simple kriging estimate with the `secondary` value at the same location.

    Both variables are standardized. This is collocated cokriging, written as a Bayesian update.
    """
    require(0 <= variance <= 1, "a standardized kriging variance lies between 0 and 1")
    require(abs(correlation) < 1, "the correlation must lie strictly between -1 and 1")
    surprise = secondary - correlation * estimate
    variance_of_surprise = correlation**2 * variance + 1 - correlation**2
    weight = correlation * variance / variance_of_surprise
    return Updated(estimate + weight * surprise, variance * (1 - weight * correlation))


def location_map(locations: ArrayLike, values: ArrayLike, grid: Grid, thresholds: ArrayLike) -> str:
    """A text map, north at the top. A digit counts the `thresholds` that a cell's mean exceeds."""
    require(len(grid.shape) == 2, "a map needs two coordinates, east and north")
    cuts = vector(thresholds, "thresholds")
    require(len(cuts) <= 9, "one digit can count at most nine thresholds")
    means = primary_data_on_grid(locations, values, grid)
    symbols = ["." if np.isnan(mean) else str(np.sum(mean > cuts)) for mean in means]
    south_to_north = np.reshape(symbols, grid.shape[::-1])
    return "\n".join(" ".join(row) for row in south_to_north[::-1])

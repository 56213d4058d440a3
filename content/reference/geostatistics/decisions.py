"""From uncertain maps to a decision, and a check that the uncertainty is of the right size."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, finite, require, vector
from reference.geostatistics.continuity import Variogram
from reference.geostatistics.fields import random_function, realization
from reference.geostatistics.measures import realization_rows
from reference.probability.checks import distribution, open_unit_interval


class Combined(NamedTuple):
    """The overall mean of a result, and the two parts that add up to its variance."""

    mean: float
    within_scenarios: float
    between_scenarios: float


class Criteria(NamedTuple):
    """Three ways to score each option."""

    expected_profit: Array
    worst_case: Array
    chance_of_loss: Array


def uncertainty_model(
    locations: ArrayLike,
    model: Variogram,
    mean: float,
    error_of_mean: float,
    count: int,
    *,
    rng: np.random.Generator,
) -> Array:
    """`count` Gaussian maps, one to a row. Each draws its own mean, then varies about it."""
    require(error_of_mean >= 0, "a standard error must not be negative")
    require(count >= 1, "at least one realization is needed")
    about_zero = random_function(locations, model)
    means = rng.normal(finite(mean, "the mean"), error_of_mean, count)
    return np.array([drawn + realization(about_zero, rng=rng) for drawn in means])


def combine_scenarios(results: Sequence[ArrayLike], probabilities: ArrayLike) -> Combined:
    """`results` holds a list for each scenario, with a number from each of its realizations."""
    p = distribution(vector(probabilities, "probabilities"))
    require(len(results) == len(p), "there must be one probability for each scenario")
    groups = [vector(group, "results") for group in results]
    means = np.array([group.mean() for group in groups])
    variances = np.array([group.var() for group in groups])
    mean = p @ means
    return Combined(float(mean), float(p @ variances), float(p @ (means - mean) ** 2))


def oil_in_place(
    porosity_maps: ArrayLike, cell_volume: float, oil_saturation: float, cutoff: float = 0.0
) -> Array:
    """A transfer function: for each map (row), the oil in cells of porosity at least `cutoff`."""
    maps = realization_rows(porosity_maps)
    require(((maps >= 0) & (maps <= 1)).all(), "porosity must be a fraction, not a percentage")
    require(cell_volume > 0, "the cell volume must be positive")
    require(0 <= oil_saturation <= 1, "the saturation must lie between 0 and 1")
    pore_volume = cell_volume * np.sum(maps, axis=1, where=maps >= cutoff)
    return np.asarray(oil_saturation * pore_volume)


def decision_criteria(profits: ArrayLike, probabilities: ArrayLike) -> Criteria:
    """`profits` has a row for each option, and a column for each possible subsurface."""
    table = np.atleast_2d(finite(profits, "profits"))
    p = distribution(vector(probabilities, "probabilities"))
    require(table.shape[1:] == p.shape, "there must be one probability for each column")
    return Criteria(table @ p, table[:, p > 0].min(axis=1), (table < 0) @ p)


def interval_coverage(truth: ArrayLike, realizations: ArrayLike, levels: ArrayLike) -> Array:
    """For each level p, the share of true values inside the middle p of their simulated values."""
    z, maps = vector(truth, "the truth"), realization_rows(realizations)
    require(maps.shape[1] == len(z), "there must be one true value for each location")
    p = open_unit_interval(vector(levels, "levels"), "levels")
    lower, upper = np.quantile(maps, [(1 - p) / 2, (1 + p) / 2], axis=0)
    return np.asarray(((lower <= z) & (z <= upper)).mean(axis=1))

"""Experiments in which an association misleads."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, matrix, require
from reference.linear_models.least_squares import linear_regression
from reference.statistics.correlation import correlation_matrix


def best_chance_correlation(n: int, candidates: int, *, rng: np.random.Generator) -> float:
    """The largest |r| between one series of n random values and many unrelated ones."""
    require(candidates > 0, "at least one candidate is needed")
    series = rng.standard_normal((n, 1 + candidates))
    with_the_first = correlation_matrix(series)[0, 1:]
    return float(np.abs(with_the_first).max())


class Trial(NamedTuple):
    x: Array
    y: Array
    slope: float


def causal_trial(
    effect: float, confounding: float, n: int, *, intervene: bool, rng: np.random.Generator
) -> Trial:
    """Regress y on x in a world where y = effect·x + confounding·z + noise, and z is hidden.

    Left alone, x follows z. An intervention sets x at random instead, with the same spread.
    """
    z, assigned, x_noise, y_noise = rng.standard_normal((4, n))
    x = (assigned if intervene else z) + x_noise
    y = effect * x + confounding * z + y_noise
    return Trial(x, y, float(linear_regression(x, y).coefficients[0]))


def collinear_slopes(correlation: float, n: int, fits: int, *, rng: np.random.Generator) -> Array:
    """Both slopes of y = x₁ + x₂ + noise, fitted to fresh samples of n: a row for each fit."""
    require(abs(correlation) < 1, "perfectly correlated predictors have no unique slopes")
    require(fits > 0, "at least one fit is needed")
    slopes = []
    for _ in range(fits):
        first, fresh, noise = rng.standard_normal((3, n))
        second = correlation * first + math.sqrt(1 - correlation**2) * fresh
        model = linear_regression(np.column_stack([first, second]), first + second + noise)
        slopes.append(model.coefficients)
    return np.array(slopes)


class Comparison(NamedTuple):
    group_rates: Array
    pooled_rates: Array
    reverses: bool


def simpsons_paradox(successes: ArrayLike, attempts: ArrayLike) -> Comparison:
    """Compare two options (the columns) within each group (a row), then with groups merged."""
    won, tried = matrix(successes, "successes"), matrix(attempts, "attempts")
    require(won.shape == tried.shape == (len(won), 2), "both tables need the same rows, two wide")
    require((tried > 0).all(), "each option must be tried in each group")
    require(((won >= 0) & (won <= tried)).all(), "successes must lie between 0 and the attempts")
    within = won / tried
    pooled = won.sum(axis=0) / tried.sum(axis=0)
    disagree = (within[:, 0] - within[:, 1]) * (pooled[0] - pooled[1]) < 0
    return Comparison(within, pooled, bool(disagree.all()))

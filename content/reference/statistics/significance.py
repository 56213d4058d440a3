"""Tests that ask whether chance alone could have produced the data."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, matrix, require, vector
from reference.statistics.estimation import infer_mean
from reference.statistics.tails import chi_square_tail, student_tails


class Evidence(NamedTuple):
    statistic: float
    p_value: float


def p_value(observed: float, simulated: ArrayLike) -> float:
    """One-sided, from statistics simulated under the null hypothesis: large values are extreme."""
    by_chance = vector(simulated, "the simulated statistics")
    require(np.isfinite(observed), "the observed statistic must be finite")
    as_extreme = int(np.sum(by_chance >= observed))
    # Under the null hypothesis the observed value is one more draw, so the result is never zero.
    return (as_extreme + 1) / (len(by_chance) + 1)


def shuffled_differences(a: Array, b: Array, shuffles: int, *, rng: np.random.Generator) -> Array:
    """The difference of the two means after each random assignment of the values to the groups."""
    require(shuffles > 0, "at least one shuffle is needed")
    dealt = rng.permuted(np.tile(np.concatenate([a, b]), (shuffles, 1)), axis=1)
    differences: Array = dealt[:, : len(a)].mean(axis=1) - dealt[:, len(a) :].mean(axis=1)
    return differences


def permutation_test(
    first: ArrayLike, second: ArrayLike, shuffles: int, *, rng: np.random.Generator
) -> Evidence:
    """Two-sided test of the null hypothesis that both groups come from one distribution."""
    a, b = vector(first), vector(second)
    observed = float(a.mean() - b.mean())
    by_chance = shuffled_differences(a, b, shuffles, rng=rng)
    rounding = 1e-12 * np.abs(np.concatenate([a, b])).max()  # so that a tie counts as one
    return Evidence(observed, p_value(abs(observed) - rounding, np.abs(by_chance)))


def t_test(values: ArrayLike, null_mean: float = 0) -> Evidence:
    """Two-sided test of one mean. For paired data, pass the differences."""
    x = vector(values)
    require(np.ptp(x) > 0, "the values must vary")
    require(np.isfinite(null_mean), "the null mean must be finite")
    mean, standard_error = infer_mean(x)
    t = (mean - null_mean) / standard_error
    return Evidence(t, student_tails(t, df=len(x) - 1))


def welch_t_test(first: ArrayLike, second: ArrayLike) -> Evidence:
    """Two-sided test that two independent groups share a mean, whatever their variances."""
    a, b = vector(first), vector(second)
    require(np.ptp(a) > 0 or np.ptp(b) > 0, "the values must vary")
    (mean_a, error_a), (mean_b, error_b) = infer_mean(a), infer_mean(b)
    error = math.hypot(error_a, error_b)
    t = (mean_a - mean_b) / error
    df = 1 / ((error_a / error) ** 4 / (len(a) - 1) + (error_b / error) ** 4 / (len(b) - 1))
    return Evidence(t, student_tails(t, df))


def expected_counts(observed: Array) -> Array:
    """Each cell's count if rows and columns were independent, given their totals."""
    expected: Array = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / observed.sum()
    return expected


def chi_square_test(counts: ArrayLike) -> Evidence:
    """Pearson's test that a table's rows and columns are independent; no continuity correction."""
    observed = matrix(counts, "counts")
    rows, columns = observed.shape
    require(min(rows, columns) > 1, "the table needs at least two rows and two columns")
    require(((observed >= 0) & (observed % 1 == 0)).all(), "cells must be counts, not shares")
    require(observed.any(axis=0).all() and observed.any(axis=1).all(), "a row or column is empty")
    expected = expected_counts(observed)
    statistic = float(np.sum((observed - expected) ** 2 / expected))
    return Evidence(statistic, chi_square_tail(statistic, df=(rows - 1) * (columns - 1)))

"""What a fit is asked to minimize, and the lines that different requests produce."""

from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import finite, paired, require
from reference.linear_models.least_squares import (
    LinearModel,
    linear_regression,
    ordinary_least_squares,
    with_ones,
)
from reference.linear_models.penalized import ridge_regression
from reference.training.losses import loss_function, mean_absolute_error, residuals


def objective_function(
    model: LinearModel, X: ArrayLike, y: ArrayLike, loss: str, penalty: float = 0
) -> float:
    """The named loss summed over the data, plus `penalty` times the sum of squared slopes."""
    require(penalty >= 0, "the penalty must not be negative")
    misfit = loss_function(loss, y, model.predict(X)).sum()
    return float(misfit + penalty * np.sum(model.coefficients**2))


def least_absolute_line(x: ArrayLike, y: ArrayLike) -> LinearModel:
    """Some line of least absolute error passes through two of the points, so try every pair."""
    x, y = paired(x, y)
    pairs = [[i, j] for i, j in combinations(range(len(x)), 2) if x[i] != x[j]]
    require(len(pairs) > 0, "a line needs two different values of x")
    lines = [linear_regression(x[pair], y[pair]) for pair in pairs]
    return min(lines, key=lambda line: mean_absolute_error(y, line.predict(x)))


def three_lines(x: ArrayLike, y: ArrayLike, penalty: float) -> dict[str, LinearModel]:
    """The best line through one data set, under each of three objectives."""
    return {
        "squared": linear_regression(x, y),
        "absolute": least_absolute_line(x, y),
        "squared + penalty": ridge_regression(x, y, penalty),
    }


def chi_square_objective(y: ArrayLike, predicted: ArrayLike, sigma: ArrayLike) -> float:
    """Σ (y − ŷ)² / σ², given the standard deviation σ of each measurement."""
    e, sigma = paired(residuals(y, predicted), sigma)
    require((sigma > 0).all(), "every sigma must be positive")
    return float(np.sum(e**2 / sigma**2))


def chi_square_line(x: ArrayLike, y: ArrayLike, sigma: ArrayLike) -> LinearModel:
    """Dividing each row by its σ turns the least χ² into ordinary least squares."""
    x, y = paired(x, y)
    y, sigma = paired(y, sigma)
    require((sigma > 0).all(), "every sigma must be positive")
    b = ordinary_least_squares(with_ones(x) / sigma[:, None], y / sigma)
    return LinearModel(float(b[0]), b[1:])


def inlier_share(y: ArrayLike, predicted: ArrayLike, epsilon: float) -> float:
    """The fraction of predictions whose absolute error is epsilon or less."""
    require(epsilon >= 0, "epsilon must not be negative")
    errors = np.abs(residuals(y, predicted))
    # In floating point 1.1 − 1.0 exceeds 0.1, yet that error is on the edge and must count.
    rounding = np.spacing(np.abs(finite(y))) + np.spacing(np.abs(finite(predicted)))
    return float(np.mean(errors <= epsilon + rounding))

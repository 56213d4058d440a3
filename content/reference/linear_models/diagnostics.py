"""Checks on a linear fit, made from its residuals."""

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, labelled, require
from reference.linear_models.least_squares import linear_regression
from reference.statistics.moments import variance
from reference.statistics.significance import Evidence
from reference.statistics.tails import chi_square_tail


def regression_residuals(X: ArrayLike, y: ArrayLike) -> Array:
    """Observed minus fitted, for a least-squares fit with an intercept."""
    X, y = labelled(X, y)
    return y - linear_regression(X, y).predict(X)


def breusch_pagan_test(X: ArrayLike, y: ArrayLike) -> Evidence:
    """Do the features predict the squared residuals? The null hypothesis is constant variance."""
    X, y = labelled(X, y)
    n, features = X.shape
    residuals = regression_residuals(X, y)
    rounding = 1e-12 * np.abs(y).max()
    require(np.ptp(np.abs(residuals)) > rounding, "the residuals must differ in size")
    squares = residuals**2
    r_squared = variance(linear_regression(X, squares).predict(X)) / variance(squares)
    return Evidence(n * r_squared, chi_square_tail(n * r_squared, df=features))

"""Prediction intervals from the ranks of residuals on withheld data."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, Model, require, vector
from reference.training.losses import residuals


class Intervals(NamedTuple):
    lower: Array
    upper: Array
    half_width: float


def conformal_half_width(errors: ArrayLike, coverage: float) -> float:
    """Of n absolute residuals, the one of rank ⌈(n + 1) × coverage⌉; infinite if that exceeds n."""
    require(0 < coverage < 1, "the coverage must lie strictly between 0 and 1")
    ranked = np.append(np.sort(np.abs(vector(errors, "residuals"))), np.inf)
    # In floating point 25 × 0.56 is just above 14, and must not be rounded up to 15.
    rank = math.ceil(len(ranked) * coverage * (1 - 1e-12))
    return float(ranked[rank - 1])


def conformal_prediction(
    model: Model, X_calibration: ArrayLike, y_calibration: ArrayLike, X: ArrayLike, coverage: float
) -> Intervals:
    """An interval for each row of X. The model must not have been fitted to the calibration set."""
    errors = residuals(y_calibration, model.predict(X_calibration))
    half_width = conformal_half_width(errors, coverage)
    predicted = model.predict(X)
    return Intervals(predicted - half_width, predicted + half_width, half_width)

"""How each averaged loss changes with each prediction."""

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, require, vector
from reference.training.losses import residuals, signed_scores, true_class_probabilities


def mean_squared_error_gradient(y: ArrayLike, predicted: ArrayLike) -> Array:
    """Proportional to the residual, without limit."""
    e = residuals(y, predicted)
    return -2 * e / len(e)


def mean_absolute_error_gradient(y: ArrayLike, predicted: ArrayLike) -> Array:
    """The same size for every residual. At zero, where there is no derivative, we take 0."""
    e = residuals(y, predicted)
    return np.asarray(-np.sign(e) / len(e))


def huber_loss_gradient(y: ArrayLike, predicted: ArrayLike, delta: float = 1) -> Array:
    """Proportional to the residual up to ±delta, and capped there."""
    require(delta > 0, "delta must be positive")
    e = residuals(y, predicted)
    return np.asarray(-np.clip(e, -delta, delta) / len(e))


def cross_entropy_loss_gradient(y: ArrayLike, probabilities: ArrayLike) -> Array:
    """For two classes, with respect to each predicted probability of class 1."""
    given = true_class_probabilities(y, vector(probabilities, "probabilities"))
    require((given > 0).all(), "an infinite loss has no gradient")
    return (1 - 2 * vector(y)) / given / len(given)


def hinge_loss_gradient(y: ArrayLike, scores: ArrayLike) -> Array:
    """Of one size for each sample whose label × score is below 1, and zero for the others."""
    short = signed_scores(y, scores) < 1
    return np.where(short, -vector(y), 0) / len(short)

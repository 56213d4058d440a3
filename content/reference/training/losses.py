"""Measures of how wrong a model's predictions are."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, finite, labelled, paired, require
from reference.probability.checks import distribution

Loss = Callable[[ArrayLike, ArrayLike], float]


def residuals(y: ArrayLike, predicted: ArrayLike) -> Array:
    """Observed minus predicted."""
    observed, estimates = paired(y, predicted)
    return observed - estimates


def sum_of_squared_errors(y: ArrayLike, predicted: ArrayLike) -> float:
    """Σ (y − ŷ)², which grows with the number of samples."""
    return float(np.sum(residuals(y, predicted) ** 2))


def mean_squared_error(y: ArrayLike, predicted: ArrayLike) -> float:
    """The average of (y − ŷ)², in the squared units of y."""
    return float(np.mean(residuals(y, predicted) ** 2))


def root_mean_squared_error(y: ArrayLike, predicted: ArrayLike) -> float:
    """The square root of the mean squared error, in the units of y."""
    return float(np.sqrt(mean_squared_error(y, predicted)))


def mean_absolute_error(y: ArrayLike, predicted: ArrayLike) -> float:
    """The average of |y − ŷ|, in the units of y."""
    return float(np.mean(np.abs(residuals(y, predicted))))


def huber_loss(y: ArrayLike, predicted: ArrayLike, delta: float = 1) -> float:
    """The average of a cost that is a parabola within ±delta and a straight line beyond."""
    require(0 < delta < np.inf, "delta must be positive and finite")
    size = np.abs(residuals(y, predicted))
    within = np.minimum(size, delta)
    beyond = size - within
    return float(np.mean(within**2 / 2 + delta * beyond))


def true_class_probabilities(y: ArrayLike, probabilities: ArrayLike) -> Array:
    """The probability that each sample's prediction gave to the class that occurred.

    Classes are numbered from 0. `probabilities` has a row for each sample and a column for each
    class; with two classes, a plain list of the probabilities of class 1 will do.
    """
    table, labels = labelled(finite(probabilities, "probabilities"), y)
    if table.shape[1] == 1:
        table = np.hstack([1 - table, table])
    require((table >= 0).all(), "probabilities must lie between 0 and 1")
    table = distribution(table, "each sample's probabilities", axis=1)
    require(np.isin(labels, range(table.shape[1])).all(), "labels must be class numbers from 0")
    return np.asarray(table[np.arange(len(labels)), labels.astype(int)])


def cross_entropy_loss(y: ArrayLike, probabilities: ArrayLike) -> float:
    """The average of −ln(probability given to the true class), in nats."""
    given = true_class_probabilities(y, probabilities)
    # A probability of 0 for the true class has infinite loss, so nothing is clipped.
    with np.errstate(divide="ignore"):
        return float(np.mean(0 - np.log(given)))


def signed_scores(y: ArrayLike, scores: ArrayLike) -> Array:
    """Label times score: positive on the right side of the boundary, negative on the wrong one."""
    labels, values = paired(y, scores)
    require((np.abs(labels) == 1).all(), "labels must be -1 or +1")
    return labels * values


def hinge_loss(y: ArrayLike, scores: ArrayLike) -> float:
    """The average amount by which label times score falls short of 1."""
    return float(np.mean(np.maximum(0, 1 - signed_scores(y, scores))))


LOSSES: dict[str, Loss] = {
    "squared": mean_squared_error,
    "absolute": mean_absolute_error,
    "huber": huber_loss,
    "cross-entropy": cross_entropy_loss,
    "hinge": hinge_loss,
}


def loss_function(name: str, y: ArrayLike, predicted: ArrayLike) -> Array:
    """Each sample's own cost under the named loss. Training sums or averages these."""
    require(name in LOSSES, f"the loss must be one of: {', '.join(LOSSES)}")
    predictions, observed = labelled(predicted, y)
    if np.ndim(predicted) == 1:
        predictions = predictions.ravel()
    loss = LOSSES[name]
    return np.array([loss([a], [b]) for a, b in zip(observed, predictions, strict=True)])

"""How a penalty lowers variance and raises bias."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import labelled, require
from reference.linear_models.penalized import ridge_regression


class ExpectedErrors(NamedTuple):
    """Mean squares over the rows, averaged over every possible draw of the noise."""

    squared_bias: float
    variance: float
    training_error: float
    test_error: float


def regularization_tradeoff(
    X: ArrayLike, truth: ArrayLike, noise_std: float, penalty: float
) -> ExpectedErrors:
    """Fit ridge to truth + noise, and test it on the same rows measured again."""
    X, truth = labelled(X, truth)
    require(noise_std >= 0, "the noise's standard deviation must not be negative")
    n, noise = len(X), noise_std**2
    # Ridge is linear in y: ŷ = H y. Knowing H gives the averages exactly, with no simulation.
    H = np.column_stack([ridge_regression(X, unit, penalty).predict(X) for unit in np.eye(n)])
    squared_bias = float(np.mean((H @ truth - truth) ** 2))
    variance = noise * float(np.sum(H**2)) / n
    unfitted_noise = noise * float(np.sum((np.eye(n) - H) ** 2)) / n
    return ExpectedErrors(
        squared_bias,
        variance,
        training_error=squared_bias + unfitted_noise,
        test_error=squared_bias + variance + noise,
    )

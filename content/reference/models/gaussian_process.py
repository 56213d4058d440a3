"""Regression with a Gaussian prior on the function itself."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, labelled, matrix, require
from reference.models.kernels import Kernel


@dataclass(frozen=True)
class ConditionedProcess:
    """A process of prior mean zero, given the responses `y` at the rows of `X`.

    `data_covariance` is K + σ²I: the kernel of every two rows, with the noise on the diagonal.
    """

    X: Array
    y: Array
    kernel: Kernel
    data_covariance: Array

    def weights(self, X: ArrayLike) -> Array:
        """A row for each query and a column for each datum, as in simple kriging."""
        to_queries = self.kernel(self.X, matrix(X))
        return np.linalg.solve(self.data_covariance, to_queries).T.astype(float)

    def predict(self, X: ArrayLike) -> Array:
        """The posterior mean."""
        return self.weights(X) @ self.y

    def variance(self, X: ArrayLike) -> Array:
        """The posterior variance of the function. For a new measurement, add the noise variance."""
        queries = matrix(X)
        prior = self.kernel(queries, queries).diagonal()
        explained = (self.weights(queries) * self.kernel(queries, self.X)).sum(axis=1)
        return np.asarray(np.maximum(prior - explained, 0.0))  # rounding can dip below zero

    def log_marginal_likelihood(self) -> float:
        """The log density of the responses under the prior. It compares kernels."""
        squared_distance = self.y @ np.linalg.solve(self.data_covariance, self.y)
        _, log_determinant = np.linalg.slogdet(2 * np.pi * self.data_covariance)
        return float(-(squared_distance + log_determinant) / 2)


def gaussian_process(
    X: ArrayLike, y: ArrayLike, kernel: Kernel, noise_variance: float
) -> ConditionedProcess:
    """Condition a process of mean zero, whose covariance is `kernel`, on noisy responses."""
    rows, values = labelled(X, y)
    require(0 <= noise_variance < np.inf, "noise_variance must be finite and not negative")
    data_covariance = kernel(rows, rows) + noise_variance * np.eye(len(rows))
    require(
        np.linalg.cond(data_covariance) < 1e12,
        "the covariance matrix is singular: merge repeated rows, or raise noise_variance",
    )
    return ConditionedProcess(rows, values, kernel, data_covariance)

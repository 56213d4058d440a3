"""Clusters as Gaussian components, fitted by expectation-maximization."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, matrix, require
from reference.clustering.k_means import k_means_clustering
from reference.networks.activations import softmax

# Added to every variance, so that a component with one sample still has a finite density.
VARIANCE_FLOOR = 1e-6


def _log_density(rows: Array, mean: Array, covariance: Array) -> Array:
    """The logarithm of a multivariate Gaussian density at each row."""
    deviations = rows - mean
    squared_distances = (deviations * np.linalg.solve(covariance, deviations.T).T).sum(axis=1)
    _, log_determinant = np.linalg.slogdet(2 * np.pi * covariance)
    return np.asarray(-(squared_distances + log_determinant) / 2)


class Mixture(NamedTuple):
    """A weight, a row of means and a covariance matrix for each component."""

    weights: Array
    means: Array
    covariances: Array

    def _log_terms(self, X: ArrayLike) -> Array:
        """ln(weight × density): a row for each sample and a column for each component."""
        rows = matrix(X)
        require(rows.shape[1] == self.means.shape[1], "X must have the features of the fit")
        components = zip(self.means, self.covariances, strict=True)
        log_densities = [_log_density(rows, mean, covariance) for mean, covariance in components]
        return np.asarray(np.log(self.weights) + np.column_stack(log_densities))

    def density(self, X: ArrayLike) -> Array:
        return np.asarray(np.exp(self._log_terms(X)).sum(axis=1))

    def responsibilities(self, X: ArrayLike) -> Array:
        """The E step: for each sample, the probability that each component produced it."""
        return softmax(self._log_terms(X))


def _maximize(rows: Array, responsibilities: Array) -> Mixture:
    """The M step: fit each component to all the samples, weighted by its responsibilities."""
    counts = responsibilities.sum(axis=0)
    require(counts.all(), "a component has no samples: start its mean nearer to the data")
    means = responsibilities.T @ rows / counts[:, None]
    covariances = []
    for mean, shares in zip(means, (responsibilities / counts).T, strict=True):
        deviations = rows - mean
        covariances.append((shares * deviations.T) @ deviations)
    floor = VARIANCE_FLOOR * np.eye(rows.shape[1])
    return Mixture(counts / len(rows), means, np.array(covariances) + floor)


def gaussian_mixture_model(X: ArrayLike, start: ArrayLike, steps: int = 100) -> Mixture:
    """Run k-means from the centres in `start`, then improve its clusters by `steps` EM steps."""
    require(steps >= 0, "steps must not be negative")
    rows = matrix(X)
    centres, labels = k_means_clustering(rows, start)
    mixture = _maximize(rows, np.eye(len(centres))[labels])
    for _ in range(steps):
        mixture = _maximize(rows, mixture.responsibilities(rows))
    return mixture

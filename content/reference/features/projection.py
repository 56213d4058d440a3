"""Describing samples by fewer coordinates."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, matrix, require


def feature_projection(X: ArrayLike, directions: ArrayLike) -> Array:
    """Each centred sample's coordinate along each direction. A direction is a row of any length."""
    X, W = matrix(X), matrix(directions, "directions")
    require(W.shape[1] == X.shape[1], "each direction must have an entry for each feature")
    lengths = np.linalg.norm(W, axis=1, keepdims=True)
    require((lengths > 0).all(), "a direction must not be all zeros")
    return np.asarray((X - X.mean(axis=0)) @ (W / lengths).T)


@dataclass(frozen=True)
class PrincipalComponents:
    """`directions` has a unit vector in each row, in order of falling variance."""

    mean: Array
    directions: Array
    variances: Array
    variance_shares: Array

    def transform(self, X: ArrayLike) -> Array:
        X = matrix(X)
        require(X.shape[1] == len(self.mean), "X must have the columns that were analysed")
        return (X - self.mean) @ self.directions.T

    def inverse(self, scores: ArrayLike) -> Array:
        return matrix(scores, "scores") @ self.directions + self.mean


def principal_component_analysis(X: ArrayLike, components: int) -> PrincipalComponents:
    """The perpendicular directions along which the samples vary most."""
    X = matrix(X)
    require(1 <= components <= min(X.shape), "components must be from 1 to min(rows, columns)")
    require(np.ptp(X, axis=0).any(), "identical samples have no principal direction")
    mean = X.mean(axis=0)
    # This gives the covariance matrix's eigenvectors without the digits lost in forming it.
    _, singular_values, directions = np.linalg.svd(X - mean, full_matrices=False)
    variances = singular_values**2 / (len(X) - 1)
    kept = variances[:components]
    return PrincipalComponents(mean, _signed(directions[:components]), kept, kept / variances.sum())


def multidimensional_scaling(distances: ArrayLike, dimensions: int) -> Array:
    """Classical scaling: coordinates, a row for each item, from a matrix of distances."""
    D = matrix(distances, "distances")
    n = len(D)
    require(D.shape == (n, n) and np.allclose(D, D.T), "distances must be square and symmetric")
    require((D >= 0).all() and not D.diagonal().any(), "distances must be ≥ 0, and 0 to oneself")
    require(1 <= dimensions < n, "dimensions must be from 1 to one less than the number of items")
    centring = np.eye(n) - 1 / n
    inner_products = -0.5 * centring @ D**2 @ centring
    eigenvalues, eigenvectors = np.linalg.eigh(inner_products)
    largest = np.argsort(-eigenvalues)[:dimensions]
    # Distances that no flat space can hold give negative eigenvalues; those axes collapse.
    lengths = np.sqrt(np.maximum(eigenvalues[largest], 0))
    return np.asarray(_signed(eigenvectors.T[largest]).T * lengths)


def random_projection(X: ArrayLike, dimensions: int, *, rng: np.random.Generator) -> Array:
    """Multiply by Gaussian noise, scaled so that squared distances are right on average."""
    X = matrix(X)
    require(dimensions >= 1, "there must be at least one dimension")
    R = rng.standard_normal((X.shape[1], dimensions))
    return np.asarray(X @ R / np.sqrt(dimensions))


def _signed(directions: Array) -> Array:
    """A direction's sign is arbitrary: make its largest entry positive, so that runs agree."""
    largest = np.take_along_axis(directions, np.abs(directions).argmax(axis=1)[:, None], axis=1)
    return np.asarray(directions * np.sign(largest))

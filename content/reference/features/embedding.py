"""t-SNE: a map in two dimensions that keeps each sample near its neighbours."""

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, matrix, require
from reference.features.distances import pairwise_distances
from reference.features.projection import principal_component_analysis

START_SPREAD = 0.01
MOMENTUM = 0.8


def perplexity_of(probabilities: Array) -> Array:
    """2 to the power of the entropy in bits, for each row: the effective number of outcomes."""
    bits = -np.log2(np.where(probabilities > 0, probabilities, 1))
    return np.asarray(2 ** (probabilities * bits).sum(axis=-1))


def neighbour_probabilities(X: ArrayLike, perplexity: float) -> Array:
    """Row i holds p(j | i), from a Gaussian whose width gives that row the chosen perplexity."""
    X = matrix(X)
    n = len(X)
    require(1 < perplexity < n - 1, "the perplexity must lie between 1 and the rows less one")
    squared = pairwise_distances(X, X) ** 2
    np.fill_diagonal(squared, np.inf)  # a sample is not its own neighbour
    squared -= squared.min(axis=1, keepdims=True)  # so that no row underflows to all zeros

    # Bisection on the logarithm of 2σ²: a wider Gaussian has a higher perplexity.
    low, high = np.full(n, -100.0), np.full(n, 100.0)
    for _ in range(50):
        middle = (low + high) / 2
        heights = np.exp(-squared / np.exp(middle)[:, None])
        probabilities: Array = heights / heights.sum(axis=1, keepdims=True)
        too_wide = perplexity_of(probabilities) > perplexity
        low, high = np.where(too_wide, low, middle), np.where(too_wide, middle, high)
    return probabilities


def divergence_gradient(P: Array, Z: Array) -> Array:
    """The gradient of Σ pᵢⱼ ln(pᵢⱼ / qᵢⱼ) with respect to the map points Z."""
    differences = Z[:, None] - Z
    closeness = 1 / (1 + (differences**2).sum(axis=2))
    np.fill_diagonal(closeness, 0)
    Q = closeness / closeness.sum()
    attraction = (P - Q) * closeness
    return np.asarray(4 * (attraction[:, :, None] * differences).sum(axis=1))


def t_sne(X: ArrayLike, perplexity: float, steps: int = 500) -> Array:
    """Two coordinates for each sample, by gradient descent from its first principal components."""
    X = matrix(X)
    require(X.shape[1] >= 2, "there must be at least two features")
    require(steps >= 0, "the number of steps must not be negative")
    n = len(X)
    conditional = neighbour_probabilities(X, perplexity)
    P = (conditional + conditional.T) / (2 * n)

    scores = principal_component_analysis(X, 2).transform(X)
    Z: Array = START_SPREAD * scores / scores[:, 0].std()
    learning_rate = n / 4  # each row of P sums to about 1/n, and the gradient has a factor 4
    velocity = np.zeros_like(Z)
    for _ in range(steps):
        velocity = MOMENTUM * velocity - learning_rate * divergence_gradient(P, Z)
        Z = Z + velocity
    return Z

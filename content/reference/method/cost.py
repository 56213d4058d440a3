"""How the work of a calculation grows with its data, and how to handle data that do not fit."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, labelled, paired, require, vector
from reference.linear_models.least_squares import linear_regression


class Solved(NamedTuple):
    """`operations` counts multiplications and divisions."""

    solution: Array
    operations: int


class Moments(NamedTuple):
    """`variance` has the divisor n − 1."""

    n: int
    mean: float
    variance: float


def solve_and_count(coefficients: ArrayLike, right_side: ArrayLike) -> Solved:
    """Solve n linear equations by Gaussian elimination, and count the work."""
    A, b = labelled(coefficients, right_side)
    n, operations = len(b), 0
    require(np.linalg.matrix_rank(A) == n == A.shape[1], "the matrix must be square and invertible")
    rows = np.column_stack([A, b])
    for i in range(n):
        largest = i + int(np.abs(rows[i:, i]).argmax())  # a large divisor limits rounding errors
        rows[[i, largest]] = rows[[largest, i]]
        factors = rows[i + 1 :, i] / rows[i, i]
        products = np.outer(factors, rows[i, i + 1 :])
        rows[i + 1 :, i + 1 :] -= products
        operations += factors.size + products.size
    x = np.empty(n)
    for i in reversed(range(n)):
        known = rows[i, i + 1 : n] * x[i + 1 :]
        x[i] = (rows[i, n] - known.sum()) / rows[i, i]
        operations += known.size + 1
    return Solved(x, operations)


def growth_exponent(sizes: ArrayLike, costs: ArrayLike) -> float:
    """The k for which cost ∝ sizeᵏ fits best: the slope on logarithmic axes."""
    n, cost = paired(sizes, costs)
    require((n > 0).all() and (cost > 0).all(), "sizes and costs must be positive")
    return float(linear_regression(np.log(n), np.log(cost)).coefficients[0])


def streaming_moments(chunks: Iterable[ArrayLike]) -> Moments:
    """The mean and variance of all the values, with only one chunk in memory at a time."""
    n, mean, squares = 0, 0.0, 0.0
    for chunk in map(vector, chunks):
        gap = float(chunk.mean()) - mean
        share = len(chunk) / (n + len(chunk))
        # Squared deviations within the chunk, plus those between it and all earlier chunks.
        squares += float(chunk.var()) * len(chunk) + gap**2 * n * share
        mean += gap * share
        n += len(chunk)
    require(n >= 2, "a variance needs at least two values")
    return Moments(n, mean, squares / (n - 1))

"""Turning one feature into several, so that a linear model can bend."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, matrix, require


def basis_function(x: ArrayLike, centre: float, width: float) -> Array:
    """The Gaussian radial basis function: 1 at the centre, and almost 0 a few widths away."""
    require(width > 0, "the width must be positive")
    return np.asarray(np.exp(-((_one_feature(x) - centre) ** 2) / (2 * width**2)))


def basis_expansion(x: ArrayLike, functions: Sequence[Callable[[Array], Array]]) -> Array:
    """A column for each function, evaluated at every value of x."""
    values = _one_feature(x)
    require(len(functions) > 0, "there must be at least one basis function")
    return matrix(np.column_stack([h(values) for h in functions]), "the expanded features")


def polynomial_basis(x: ArrayLike, degree: int) -> Array:
    """The columns x, x², … up to `degree`. The model's intercept stands in for a column of ones."""
    require(degree >= 0, "the degree must not be negative")
    return _one_feature(x)[:, None] ** np.arange(1, degree + 1)


def hermite_polynomial(x: ArrayLike, order: int) -> Array:
    """The probabilists' polynomial of this order, by its three-term recurrence."""
    require(order >= 0, "the order must not be negative")
    x = _one_feature(x)
    previous, current = np.zeros_like(x), np.ones_like(x)
    for k in range(order):
        previous, current = current, x * current - k * previous
    return current


def _one_feature(x: ArrayLike) -> Array:
    column = matrix(x, "x")
    require(column.shape[1] == 1, "x must be a single feature")
    return column.ravel()

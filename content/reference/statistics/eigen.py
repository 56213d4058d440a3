"""Eigenvalues and eigenvectors of a symmetric matrix, by Jacobi's rotations."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, matrix, require


class Eigenpairs(NamedTuple):
    """The eigenvalues, largest first, and a column with the unit eigenvector of each."""

    eigenvalues: Array
    eigenvectors: Array


def _rotation(A: Array, i: int, j: int) -> Array:
    """The smallest rotation R of axes i and j that makes entry (i, j) of RᵀAR zero."""
    angle = math.remainder(math.atan2(2 * A[i, j], A[i, i] - A[j, j]), math.pi) / 2
    R = np.eye(len(A))
    R[i, i] = R[j, j] = math.cos(angle)
    R[i, j], R[j, i] = -math.sin(angle), math.sin(angle)
    return R


def eigendecomposition(symmetric: ArrayLike) -> Eigenpairs:
    """Rotate the axes until the matrix is diagonal. The new axes are the eigenvectors."""
    A = matrix(symmetric, "the matrix")
    require(A.shape[0] == A.shape[1], "the matrix must be square")
    negligible = 1e-13 * np.abs(A).max()
    require(np.abs(A - A.T).max() <= negligible, "the matrix must be symmetric")

    axes = np.eye(len(A))
    while (above_diagonal := np.abs(np.triu(A, 1))).max() > negligible:
        i, j = divmod(int(above_diagonal.argmax()), len(A))
        R = _rotation(A, i, j)
        A, axes = R.T @ A @ R, axes @ R
        A = (A + A.T) / 2  # rounding must not leave a part that no rotation can remove

    largest_first = np.argsort(-np.diag(A))
    return Eigenpairs(np.diag(A)[largest_first], axes[:, largest_first])

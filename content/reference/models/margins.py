"""The widest gap between two classes, and the samples that hold it open."""

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, Integers, require, vector
from reference.models.kernels import Kernel, KernelModel, linear_kernel
from reference.models.labels import signed

TOLERANCE = 1e-8
MAX_STEPS = 100_000


def margin(X: ArrayLike, y: ArrayLike, coefficients: ArrayLike, intercept: float) -> float:
    """The distance from a linear boundary to the closest sample; negative if any is misplaced."""
    rows, labels = signed(X, y)
    b = vector(coefficients, "coefficients")
    require(b.any(), "coefficients that are all zero define no boundary")
    return float(np.min(labels * (intercept + rows @ b)) / np.linalg.norm(b))


def support_vector_machine(
    X: ArrayLike, y: ArrayLike, C: float, kernel: Kernel = linear_kernel
) -> KernelModel:
    """Solve the dual by sequential minimal optimization. The class is the sign of `predict`.

    Each coefficient is a label times a multiplier between 0 and `C`. They must sum to zero, so
    they move in pairs: one rises as far as another falls.
    """
    rows, labels = signed(X, y)
    require(np.ptp(labels) > 0, "both classes must be present")
    require(0 < C < np.inf, "C must be positive and finite")
    K, a = kernel(rows, rows), np.zeros(len(rows))
    lower, upper = np.minimum(0, C * labels), np.maximum(0, C * labels)
    for _ in range(MAX_STEPS):
        slope: Array = labels - K @ a
        i = np.where(a < upper, slope, -np.inf).argmax()
        j = np.where(a > lower, slope, np.inf).argmin()
        gap = slope[i] - slope[j]
        if gap < TOLERANCE:
            return KernelModel(rows, a, float(slope[i] + slope[j]) / 2, kernel)
        room = min(upper[i] - a[i], a[j] - lower[j])
        curvature = K[i, i] + K[j, j] - 2 * K[i, j]
        step = gap / curvature if gap < room * curvature else room
        a[i] += step
        a[j] -= step
    raise ValueError("no convergence: standardize the features or lower C")


def support_vectors(
    X: ArrayLike, y: ArrayLike, C: float, kernel: Kernel = linear_kernel
) -> Integers:
    """The indices of the rows whose multipliers are not zero."""
    return np.flatnonzero(support_vector_machine(X, y, C, kernel).coefficients)

"""The size of a vector of residuals or coefficients."""

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import require, vector


def norm(values: ArrayLike, p: float = 2) -> float:
    """(Σ |vᵢ|ᵖ)^(1/p). At p = inf it is the largest absolute value."""
    require(p >= 1, "p must be at least 1, or the triangle inequality fails")
    sizes = np.abs(vector(values))
    largest = float(sizes.max())
    if p == np.inf or largest == 0:
        return largest
    # In units of the largest component no term exceeds 1, so high powers cannot overflow.
    return float(largest * np.sum((sizes / largest) ** p) ** (1 / p))

"""The lognormal distribution. `mu` and `sigma` are the mean and standard deviation of ln X."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, finite, require
from reference.probability.gaussian import gaussian_pdf


class Summary(NamedTuple):
    """All four describe X itself, and have its units."""

    mode: float
    median: float
    mean: float
    std: float


def lognormal_pdf(x: ArrayLike, mu: float, sigma: float) -> Array:
    """The Gaussian density of ln x, divided by x. It is zero unless x is positive."""
    values = finite(x, "x")
    positive = values > 0
    density = np.zeros_like(values)
    safe = np.where(positive, values, 1.0)  # keeps the logarithm defined everywhere
    return np.divide(gaussian_pdf(np.log(safe), mu, sigma), safe, out=density, where=positive)


def lognormal_summary(mu: float, sigma: float) -> Summary:
    """The peak, the middle value, the mean and the standard deviation."""
    finite([mu, sigma], "mu and sigma")
    require(sigma > 0, "sigma must be positive")
    mean = math.exp(mu + sigma**2 / 2)
    return Summary(
        mode=math.exp(mu - sigma**2),
        median=math.exp(mu),
        mean=mean,
        std=mean * math.sqrt(math.expm1(sigma**2)),
    )

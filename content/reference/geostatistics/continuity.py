"""Models of spatial continuity: the variogram and the covariance function."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, finite, matrix, require

# Closer than this many ranges, two locations are one: 3 × 0.1 must coincide with 0.3.
SAME_PLACE = 1e-9


def spherical(h: Array) -> Array:
    """Linear at the origin, and exactly 1 from the range on. `h` is measured in ranges."""
    inside: Array = np.minimum(h, 1.0)
    return 1.5 * inside - 0.5 * inside**3


def exponential(h: Array) -> Array:
    """Steeper at the origin, and 0.95 at the range."""
    return 1 - np.exp(-3 * h)


def gaussian(h: Array) -> Array:
    """Flat at the origin, for very smooth properties, and 0.95 at the range."""
    return 1 - np.exp(-3 * h**2)


def along_and_across(lags: Array, azimuth: float) -> tuple[Array, Array]:
    """Map lags (east, north) resolved on a direction given in degrees clockwise from north."""
    require(lags.shape[-1] == 2, "a direction needs two coordinates, east and north")
    sine, cosine = np.sin(np.radians(azimuth)), np.cos(np.radians(azimuth))
    return lags @ [sine, cosine], lags @ [cosine, -sine]


def anisotropic_distance(
    lags: ArrayLike, major_range: float, minor_range: float, azimuth: float
) -> Array:
    """The length of each lag (east, north) in ranges: 1 anywhere on the ellipse of ranges."""
    require(0 < minor_range <= major_range, "the minor range must be positive, and the shorter")
    along, across = along_and_across(finite(lags, "lags"), azimuth)
    return np.hypot(along / major_range, across / minor_range)


@dataclass(frozen=True)
class Variogram:
    """γ(h) for one structure and a nugget, which is part of the sill.

    With a `minor_range`, `range` holds along `azimuth` and `minor_range` across it.
    """

    shape: Callable[[Array], Array]
    range: float
    sill: float = 1.0
    nugget: float = 0.0
    minor_range: float | None = None
    azimuth: float = 0.0

    def __post_init__(self) -> None:
        finite([self.range, self.sill, self.azimuth], "range, sill and azimuth")
        require(self.range > 0 and self.sill > 0, "range and sill must be positive")
        require(0 <= self.nugget <= self.sill, "the nugget must lie between zero and the sill")
        require(
            self.minor_range is None or 0 < self.minor_range <= self.range,
            "the minor range must be positive and no longer than the range",
        )

    def in_ranges(self, lags: ArrayLike) -> Array:
        """The length of each lag vector. A plain list of numbers is lags along a line."""
        h = finite(lags, "lags")
        h = h.reshape(-1, 1) if h.ndim < 2 else h
        if self.minor_range is None:
            return np.asarray(np.linalg.norm(h, axis=-1) / self.range)
        return anisotropic_distance(h, self.range, self.minor_range, self.azimuth)

    def __call__(self, lags: ArrayLike) -> Array:
        h = self.in_ranges(lags)
        return self.nugget * (h > SAME_PLACE) + (self.sill - self.nugget) * self.shape(h)


def separations(first: ArrayLike, second: ArrayLike) -> Array:
    """The lag vector between each location of `first` (rows) and each of `second` (columns)."""
    a, b = matrix(first, "locations"), matrix(second, "locations")
    require(a.shape[1] == b.shape[1], "all locations must have the same number of coordinates")
    return a[:, np.newaxis] - b


def covariance_function(model: Variogram, lags: ArrayLike) -> Array:
    """C(h) = sill − γ(h). Lags from `separations` give a covariance matrix."""
    return model.sill - model(lags)

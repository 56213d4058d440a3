"""Hidden coordinates, learned here in the simplest way: as principal components."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, matrix
from reference.features.projection import principal_component_analysis
from reference.features.scaling import standardization


def latent_feature(X: ArrayLike) -> Array:
    """A score for each sample on the one factor that the columns share most, with variance 1."""
    Z = standardization(X).transform(X)
    scores = principal_component_analysis(Z, 1).transform(Z).ravel()
    return standardization(scores).transform(scores)


class RoundTrip(NamedTuple):
    codes: Array
    decoded: Array
    error: float


def latent_space(X: ArrayLike, dimensions: int) -> RoundTrip:
    """Encode, decode, and average the squared distance from each sample to its reconstruction."""
    X = matrix(X)
    coder = principal_component_analysis(X, dimensions)
    codes = coder.transform(X)
    decoded = coder.inverse(codes)
    return RoundTrip(codes, decoded, float(((X - decoded) ** 2).sum(axis=1).mean()))


class VarianceKept(NamedTuple):
    selection: float
    projection: float


def dimensionality_reduction(X: ArrayLike, dimensions: int) -> VarianceKept:
    """The share of variance kept by the most variable columns, and by principal components."""
    components = principal_component_analysis(X, dimensions)
    centred = matrix(X) - components.mean
    selected = centred[:, np.argsort(centred.var(axis=0))[-dimensions:]]
    # A dropped column is not all lost: least squares recovers what it shares with those kept.
    rebuilt = selected @ np.linalg.lstsq(selected, centred)[0]
    return VarianceKept(
        selection=float((rebuilt**2).sum() / (centred**2).sum()),
        projection=float(components.variance_shares.sum()),
    )

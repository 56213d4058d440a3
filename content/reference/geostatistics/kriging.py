"""Kriging and its relatives: the weights that minimize the estimation variance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, labelled, matrix, require, vector
from reference.features.encoding import indicator_transform
from reference.geostatistics.continuity import Variogram, covariance_function, separations
from reference.geostatistics.estimation import spatial_estimation


class Kriged(NamedTuple):
    """An estimate, a row of weights and a Lagrange multiplier for each target."""

    estimates: Array
    weights: Array
    lagrange: Array


class Cokriged(NamedTuple):
    estimates: Array
    variances: Array


def _require_distinct(covariances: Array) -> None:
    """Refuse data that the model cannot tell apart: their weights would be rounding noise."""
    require(
        np.linalg.cond(covariances) < 1e12,
        "the kriging system is singular: merge data that share a location, "
        "or give a very smooth model a small nugget",
    )


def _covariances(u: Array, targets: ArrayLike, model: Variogram) -> tuple[Array, Array]:
    """The two sides of the system: among the data, and from each datum to each target."""
    redundancy = covariance_function(model, separations(u, u))
    _require_distinct(redundancy)
    return redundancy, covariance_function(model, separations(u, targets))


def simple_kriging(
    locations: ArrayLike, values: ArrayLike, targets: ArrayLike, model: Variogram, mean: float
) -> Kriged:
    """The weights are free, and the known `mean` takes whatever weight the data leave."""
    u, z = labelled(locations, values)
    redundancy, closeness = _covariances(u, targets, model)
    weights = np.linalg.solve(redundancy, closeness).T.astype(float)
    return Kriged(spatial_estimation(z, weights, mean), weights, np.zeros(len(weights)))


def ordinary_kriging(
    locations: ArrayLike, values: ArrayLike, targets: ArrayLike, model: Variogram
) -> Kriged:
    """The weights sum to one, so the mean need not be known."""
    u, z = labelled(locations, values)
    redundancy, closeness = _covariances(u, targets, model)
    # One more equation makes the weights sum to one; its unknown is the Lagrange multiplier.
    left = np.pad(redundancy, (0, 1), constant_values=1)
    left[-1, -1] = 0
    right = np.vstack([closeness, np.ones(closeness.shape[1])])
    solution = np.linalg.solve(left, right).astype(float)
    weights, lagrange = solution[:-1].T, solution[-1]
    return Kriged(spatial_estimation(z, weights), weights, lagrange)


def kriging(
    locations: ArrayLike,
    values: ArrayLike,
    targets: ArrayLike,
    model: Variogram,
    mean: float | None = None,
) -> Kriged:
    """Simple kriging about a known `mean`; without one, ordinary kriging."""
    if mean is None:
        return ordinary_kriging(locations, values, targets, model)
    return simple_kriging(locations, values, targets, model, mean)


def kriging_variance(
    locations: ArrayLike, targets: ArrayLike, model: Variogram, simple: bool = False
) -> Array:
    """C(0) − Σ λᵢ C(uᵢ − u₀) − ν at each target, for ordinary kriging unless `simple`."""
    u = matrix(locations, "locations")
    any_values = np.zeros(len(u))  # the weights never look at them
    _, weights, lagrange = kriging(u, any_values, targets, model, mean=0.0 if simple else None)
    closeness = covariance_function(model, separations(targets, u))
    variances = model.sill - (weights * closeness).sum(axis=1) - lagrange
    return np.asarray(np.maximum(variances, 0.0))  # rounding can dip below zero at a datum


def cokriging(
    locations: ArrayLike,
    values: ArrayLike,
    secondary_locations: ArrayLike,
    secondary_values: ArrayLike,
    targets: ArrayLike,
    model: Variogram,
    correlation: float,
) -> Cokriged:
    """Simple cokriging of two standardized variables that share one `model`.

    Their cross-covariance is `correlation` × C(h), which is always a valid choice.
    """
    u, z = labelled(locations, values)
    v, y = labelled(secondary_locations, secondary_values)
    require(abs(correlation) < 1, "the correlation must lie strictly between -1 and 1")

    def C(first: ArrayLike, second: ArrayLike) -> Array:
        return covariance_function(model, separations(first, second))

    cross = correlation * C(u, v)
    redundancy = np.block([[C(u, u), cross], [cross.T, C(v, v)]])
    closeness = np.vstack([C(u, targets), correlation * C(v, targets)])
    _require_distinct(redundancy)
    weights = np.linalg.solve(redundancy, closeness)
    variances = np.maximum(model.sill - (weights * closeness).sum(axis=0), 0.0)
    return Cokriged(spatial_estimation(np.concatenate([z, y]), weights.T), variances)


def indicator_kriging(
    locations: ArrayLike,
    values: ArrayLike,
    targets: ArrayLike,
    thresholds: ArrayLike,
    models: Sequence[Variogram],
) -> Array:
    """P(Z ≤ threshold) by ordinary kriging: a row for each target, a column for each threshold."""
    cuts = vector(thresholds, "thresholds")
    require((np.diff(cuts) > 0).all(), "the thresholds must increase")
    require(len(models) == len(cuts), "there must be one model for each threshold")
    columns = [
        kriging(locations, indicator_transform(values, cut), targets, model).estimates
        for cut, model in zip(cuts, models, strict=True)
    ]
    # Separate krigings need not form a CDF. Average the repairs made from below and from above.
    raw = np.clip(np.column_stack(columns), 0, 1)
    upward = np.maximum.accumulate(raw, axis=1)
    downward = np.fliplr(np.minimum.accumulate(np.fliplr(raw), axis=1))
    return np.asarray((upward + downward) / 2)

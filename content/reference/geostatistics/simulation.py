"""Maps that vary as the model says they should, and pass through the data."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, Integers, labelled, matrix, require, vector
from reference.features.anamorphosis import gaussian_anamorphosis
from reference.features.encoding import one_hot_encoding
from reference.geostatistics.continuity import SAME_PLACE, Variogram, separations
from reference.geostatistics.fields import random_function, realization
from reference.geostatistics.kriging import kriging, kriging_variance
from reference.probability.checks import distribution


def _data_then_targets(u: Array, targets: ArrayLike, model: Variogram) -> tuple[Array, Integers]:
    """Every distinct place once, data first, and the row at which each target is found."""
    t = matrix(targets, "targets")
    require(t.shape[1] == u.shape[1], "targets and data must have the same number of coordinates")
    places = np.vstack([u, t])
    first_seen = (model.in_ranges(separations(places, places)) <= SAME_PLACE).argmax(axis=1)
    require((first_seen[: len(u)] == np.arange(len(u))).all(), "merge data that share a location")
    kept, rows = np.unique(first_seen, return_inverse=True)
    return places[kept], rows[len(u) :]


def _random_path(
    places: Array, data_count: int, model: Variogram, neighbours: int, rng: np.random.Generator
) -> Iterator[tuple[int, Integers]]:
    """Each unsampled place in random order, with the nearest of those that precede it."""
    require(neighbours >= 1, "at least one neighbour is needed")
    known = list(range(data_count))
    for node in rng.permutation(np.arange(data_count, len(places))):
        distances = model.in_ranges(places[known] - places[node])
        yield node, np.array(known)[np.argsort(distances, kind="stable")[:neighbours]]
        known.append(node)


def stochastic_simulation(
    locations: ArrayLike,
    values: ArrayLike,
    targets: ArrayLike,
    model: Variogram,
    count: int,
    mean: float | None = None,
    *,
    rng: np.random.Generator,
) -> Array:
    """`count` Gaussian realizations, one to a row: the kriged map plus a simulated error.

    To get an error of the right kind, invent a truth, sample it where the data are, krige it
    from those samples, and subtract the kriged map from it.
    """
    u, z = labelled(locations, values)
    require(count >= 1, "at least one realization is needed")
    places, rows = _data_then_targets(u, targets, model)
    estimates, weights, _ = kriging(u, z, targets, model, mean)
    function = random_function(places, model)
    invented = np.array([realization(function, rng=rng) for _ in range(count)])
    errors = invented[:, rows] - invented[:, : len(u)] @ weights.T
    return np.asarray(estimates + errors)


def sequential_gaussian_simulation(
    locations: ArrayLike,
    values: ArrayLike,
    targets: ArrayLike,
    model: Variogram,
    neighbours: int = 12,
    *,
    rng: np.random.Generator,
) -> Array:
    """One realization at `targets`. The `model` describes the normal scores of the values."""
    u, z = labelled(locations, values)
    require(model.sill == 1, "normal scores have a variance of one, so the sill must be 1")
    places, rows = _data_then_targets(u, targets, model)
    anamorphosis = gaussian_anamorphosis(z)
    scores = np.zeros(len(places))
    scores[: len(u)] = anamorphosis.transform(z)

    for node, near in _random_path(places, len(u), model, neighbours, rng):
        here = places[[node]]
        estimate = kriging(places[near], scores[near], here, model, mean=0.0).estimates[0]
        variance = kriging_variance(places[near], here, model, simple=True)[0]
        scores[node] = rng.normal(estimate, np.sqrt(variance))  # a datum from now on
    return anamorphosis.inverse(scores[rows])


def indicator_simulation(
    locations: ArrayLike,
    categories: ArrayLike,
    targets: ArrayLike,
    model: Variogram,
    proportions: ArrayLike,
    neighbours: int = 12,
    *,
    rng: np.random.Generator,
) -> Integers:
    """One realization of categories 0, 1, … with global `proportions` and one shared `model`."""
    u, observed = labelled(locations, categories)
    p = distribution(vector(proportions, "proportions"), "proportions")
    codes = np.arange(len(p))
    require(np.isin(observed, codes).all(), "every category must have a proportion")
    places, rows = _data_then_targets(u, targets, model)
    drawn = np.zeros(len(places), dtype=np.int64)
    drawn[: len(u)] = observed

    for node, near in _random_path(places, len(u), model, neighbours, rng):
        # With one model, every category's indicator gets the same weights.
        weights = kriging(places[near], drawn[near], places[[node]], model, mean=0.0).weights[0]
        chances = np.maximum(p + weights @ (one_hot_encoding(drawn[near], codes) - p), 0)
        drawn[node] = rng.choice(codes, p=chances / chances.sum())
    return drawn[rows]

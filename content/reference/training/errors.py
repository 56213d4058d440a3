"""Error on the data that a model has seen, error on new data, and what each reveals."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, Learner, Model, labelled, paired, require
from reference.statistics.correlation import pearson_correlation
from reference.training.losses import mean_squared_error, residuals
from reference.training.wave import NOISE, noisy_wave, polynomial


def training_error(learner: Learner, X: ArrayLike, y: ArrayLike) -> float:
    """Fit to the data, then take the mean squared error on those same data."""
    X, y = labelled(X, y)
    return mean_squared_error(y, learner(X, y).predict(X))


def generalization_error(model: Model, noise: float = NOISE, *, rng: np.random.Generator) -> float:
    """A fitted model's mean squared error on 2,000 new samples of the noisy wave."""
    x, y = noisy_wave(2000, noise, rng=rng)
    return mean_squared_error(y, model.predict(x))


def learning_curve(
    learner: Learner,
    sizes: Sequence[int],
    repeats: int,
    noise: float = NOISE,
    *,
    rng: np.random.Generator,
) -> Array:
    """Error on new data after learning the wave from each number of examples, on average."""
    require(repeats >= 1, "there must be at least one repeat")

    def learn_and_test(n: int) -> float:
        model = learner(*labelled(*noisy_wave(n, noise, rng=rng)))
        return generalization_error(model, noise, rng=rng)

    return np.array([np.mean([learn_and_test(n) for _ in range(repeats)]) for n in sizes])


class ErrorCurves(NamedTuple):
    degrees: list[int]
    training: Array
    test: Array
    overfitted: list[int]


def overfitting(n: int, max_degree: int, *, rng: np.random.Generator) -> ErrorCurves:
    """Fit polynomials to n samples of the wave; degrees past the least test error overfit."""
    require(1 <= max_degree < n, "the highest degree must be between 1 and n - 1")
    x, y = noisy_wave(n, rng=rng)
    # One test set serves every degree, so that only the model differs between the scores.
    new_x, new_y = noisy_wave(2000, rng=rng)
    degrees = list(range(1, max_degree + 1))
    models = [polynomial(degree)(x, y) for degree in degrees]
    training = np.array([mean_squared_error(y, model.predict(x)) for model in models])
    test = np.array([mean_squared_error(new_y, model.predict(new_x)) for model in models])
    return ErrorCurves(degrees, training, test, overfitted=degrees[test.argmin() + 1 :])


class Leftovers(NamedTuple):
    training_error: float
    neighbour_correlation: float


def underfitting(learner: Learner, x: ArrayLike, y: ArrayLike) -> Leftovers:
    """Look for signal left in the residuals: neighbours along x then have similar ones."""
    x, y = paired(x, y)
    predicted = learner(*labelled(x, y)).predict(x)
    e = residuals(y, predicted)[np.argsort(x, kind="stable")]
    require(np.abs(e).max() > 1e-9 * np.abs(y).max(), "an exact fit leaves no residuals")
    return Leftovers(mean_squared_error(y, predicted), pearson_correlation(e[:-1], e[1:]))


def irreducible_error(X: ArrayLike, y: ArrayLike) -> float:
    """The pooled variance of y among rows with identical features: no model can tell them apart."""
    X, y = labelled(X, y)
    settings = np.unique(X, axis=0)
    require(len(settings) < len(y), "some rows must repeat the same features")
    groups = [y[np.equal(X, setting).all(axis=1)] for setting in settings]
    scatter = sum(np.sum((group - group.mean()) ** 2) for group in groups)
    return float(scatter / (len(y) - len(groups)))

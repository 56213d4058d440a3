"""The two levels of learning: parameters from the fit, and choices made around the fit."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, Learner, Model, labelled, require, vector
from reference.linear_models.least_squares import ordinary_least_squares, with_ones
from reference.training.errors import training_error
from reference.training.validation import held_out_error, k_fold_splits
from reference.training.wave import polynomial

Setting = TypeVar("Setting")


def recover_parameters(true: ArrayLike, n: int, noise: float, *, rng: np.random.Generator) -> Array:
    """Make n noisy samples from a linear model (intercept first), and learn its parameters back."""
    theta = vector(true, "the parameters")
    require(len(theta) >= 2, "give an intercept and at least one slope")
    design = with_ones(rng.normal(size=(n, len(theta) - 1)))
    y = design @ theta + rng.normal(scale=noise, size=n)
    return ordinary_least_squares(design, y)


class Fall(NamedTuple):
    height: float
    velocity: float
    gravity: float


def fit_falling_ball(times: ArrayLike, heights: ArrayLike) -> Fall:
    """The h₀, v₀ and g for which h₀ + v₀t − gt²/2 is closest to the heights, by least squares."""
    t = vector(times, "times")
    design = with_ones(np.column_stack([t, -(t**2) / 2]))
    return Fall(*ordinary_least_squares(design, heights).tolist())


def training_error_curve(
    learner_for: Callable[[Setting], Learner], grid: Sequence[Setting], X: ArrayLike, y: ArrayLike
) -> Array:
    """The training error at each value of a hyperparameter. Each value needs its own fit."""
    return np.array([training_error(learner_for(setting), X, y) for setting in grid])


class Search(NamedTuple, Generic[Setting]):
    best: Setting
    errors: Array


def grid_search(
    learner_for: Callable[[Setting], Learner],
    grid: Sequence[Setting],
    X: ArrayLike,
    y: ArrayLike,
    folds: int,
    *,
    rng: np.random.Generator,
) -> Search[Setting]:
    """Score every setting on the same folds, and keep the first of least validation error."""
    X, y = labelled(X, y)
    require(len(grid) > 0, "the grid must not be empty")
    splits = k_fold_splits(len(y), folds, rng=rng)
    scores = [[held_out_error(learner_for(h), X, y, split) for split in splits] for h in grid]
    errors = np.mean(scores, axis=1)
    return Search(grid[int(errors.argmin())], errors)


class Selection(NamedTuple):
    degree: int
    errors: Array
    model: Model


def model_selection(
    x: ArrayLike, y: ArrayLike, max_degree: int, folds: int, *, rng: np.random.Generator
) -> Selection:
    """Choose among polynomials of degree 1 and up by validation; refit the winner to everything."""
    degree, errors = grid_search(polynomial, range(1, max_degree + 1), x, y, folds, rng=rng)
    return Selection(degree, errors, polynomial(degree)(*labelled(x, y)))

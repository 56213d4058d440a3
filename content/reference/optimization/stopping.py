"""Deciding that a search has gone on long enough."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, require
from reference.optimization.descent import Gradient, Objective, begin_path, step_against


class Stop(NamedTuple):
    step: int
    reason: str
    best_step: int


def stopping_criterion(
    losses: Iterable[float], budget: int, tolerance: float = 0.0, patience: float = math.inf
) -> Stop:
    """Read losses, the start's first, until a rule is met. Only the budget is on by default."""
    require(budget >= 0 and tolerance >= 0, "the budget and tolerance must not be negative")
    require(patience >= 1, "the patience must be at least one step")
    previous, best, best_step = math.inf, math.inf, 0
    for step, loss in enumerate(losses):
        require(math.isfinite(loss), "the losses must be finite")
        if loss < best:
            best, best_step = loss, step
        if abs(loss - previous) < tolerance:
            return Stop(step, "tolerance", best_step)
        if step - best_step >= patience:
            return Stop(step, "patience", best_step)
        if step == budget:
            return Stop(step, "budget", best_step)
        previous = loss
    raise ValueError("the losses ran out before any rule fired")


class StoppedTraining(NamedTuple):
    """The parameters of the best step, and a row of `path` for each step, the start included."""

    parameters: Array
    best_step: int
    last_step: int
    path: Array


def early_stopping(
    gradient: Gradient,
    validation_loss: Objective,
    start: ArrayLike,
    learning_rate: float,
    patience: int,
    budget: int,
) -> StoppedTraining:
    """Follow the training `gradient` until `patience` steps bring no better validation loss."""
    path = begin_path(start, learning_rate, budget)

    def train_and_validate() -> Iterator[float]:
        while True:  # a step is taken only when the criterion asks for another loss
            theta = path[-1]
            yield validation_loss(theta)
            path.append(step_against(theta, gradient(theta), learning_rate))

    stop = stopping_criterion(train_and_validate(), budget, patience=patience)
    return StoppedTraining(path[stop.best_step], stop.best_step, stop.step, np.array(path))

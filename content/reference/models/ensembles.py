"""Several models that predict as one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, Learner, Model, labelled, require


@dataclass(frozen=True)
class WeightedSum:
    members: Sequence[Model]
    weights: Sequence[float]

    def predict(self, X: ArrayLike) -> Array:
        total: Array = np.dot(self.weights, [member.predict(X) for member in self.members])
        return total


def ensemble(learners: Sequence[Learner], X: ArrayLike, y: ArrayLike) -> WeightedSum:
    """Fit every learner to the same data, to predict with the average of the fitted models."""
    rows, values = labelled(X, y)
    require(len(learners) >= 1, "there must be at least one learner")
    members = [learner(rows, values) for learner in learners]
    return WeightedSum(members, [1 / len(members)] * len(members))


def variance_of_average(variance: float, correlation: float, members: int) -> float:
    """ρσ² + (1 − ρ)σ²/B, for B members that each have variance σ², and correlation ρ in pairs."""
    require(variance >= 0, "the variance must not be negative")
    require(0 <= correlation <= 1, "the correlation must be from 0 to 1")
    require(members >= 1, "there must be at least one member")
    shared = correlation * variance
    return shared + (variance - shared) / members

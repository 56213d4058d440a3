"""Arranging named measurements as the arrays that a model takes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from reference.arrays import Array, require


class Table(NamedTuple):
    """`predictors` names the columns of X, in alphabetical order."""

    predictors: list[str]
    X: Array
    y: Array


def tabular_data(samples: Sequence[Mapping[str, float]], response: str) -> Table:
    """A row for each sample and a column for each feature. A missing value becomes NaN."""
    names = {name for sample in samples for name in sample}
    require(response in names, "no sample has a value for the response")
    predictors = sorted(names - {response})
    require(len(predictors) > 0, "there must be at least one predictor")

    def column(name: str) -> Array:
        return np.array([sample.get(name, np.nan) for sample in samples], dtype=np.float64)

    X = np.column_stack([column(name) for name in predictors])
    return Table(predictors, X, column(response))

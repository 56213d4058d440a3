"""Dividing a data set into a part to fit and a part to test."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, labelled
from reference.training.validation import holdout_split


class Parts(NamedTuple):
    X_train: Array
    X_test: Array
    y_train: Array
    y_test: Array


def train_test_split(
    X: ArrayLike,
    y: ArrayLike,
    test_fraction: float,
    *,
    stratify: bool = False,
    rng: np.random.Generator,
) -> Parts:
    """Put a random `test_fraction` of the rows aside. With `stratify`, do so for each class."""
    X, y = labelled(X, y)
    rows = np.arange(len(y))
    groups = [rows[y == label] for label in np.unique(y)] if stratify else [rows]
    in_test = np.zeros(len(y), dtype=bool)
    for group in groups:
        _, chosen = holdout_split(len(group), test_fraction, rng=rng)
        in_test[group[chosen]] = True
    return Parts(X[~in_test], X[in_test], y[~in_test], y[in_test])

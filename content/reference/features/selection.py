"""Deciding which features to keep."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, Integers, labelled, matrix, require
from reference.features.encoding import one_hot_encoding
from reference.features.roles import linear_r_squared
from reference.features.scaling import standardization
from reference.linear_models.least_squares import (
    linear_regression,
    require_independent_columns,
    with_ones,
)
from reference.statistics.correlation import pearson_correlation
from reference.statistics.information import mutual_information


class Ranking(NamedTuple):
    """`order` lists the columns, best first; `scores` follows the table's own order."""

    order: Integers
    scores: Array


def feature_ranking(X: ArrayLike, y: ArrayLike) -> Ranking:
    """Order the columns by the strength of their correlation with y, taken one at a time."""
    X, y = labelled(X, y)
    scores = np.array([abs(pearson_correlation(x, y)) for x in X.T])
    return Ranking(np.argsort(-scores, kind="stable"), scores)


class Selection(NamedTuple):
    """The columns in the order chosen, and the training R² after each was added."""

    chosen: list[int]
    r_squared: list[float]


def feature_selection(X: ArrayLike, y: ArrayLike, keep: int) -> Selection:
    """Forward selection: at each step, add the column that improves a linear fit most."""
    X, y = labelled(X, y)
    _require_count(keep, X)
    chosen: list[int] = []
    r_squared = []
    for _ in range(keep):
        candidates = [j for j in range(X.shape[1]) if j not in chosen]
        scores = [linear_r_squared(X[:, [*chosen, j]], y) for j in candidates]
        chosen.append(candidates[np.argmax(scores)])
        r_squared.append(max(scores))
    return Selection(chosen, r_squared)


class Elimination(NamedTuple):
    kept: list[int]
    dropped: list[int]


def recursive_feature_elimination(X: ArrayLike, y: ArrayLike, keep: int) -> Elimination:
    """Fit, drop the column with the smallest standardized coefficient, and fit again."""
    X, y = labelled(X, y)
    _require_count(keep, X)
    Z = standardization(X).transform(X)
    kept, dropped = list(range(X.shape[1])), []
    while len(kept) > keep:
        weakest = np.abs(linear_regression(Z[:, kept], y).coefficients).argmin()
        dropped.append(kept.pop(weakest))
    return Elimination(kept, dropped)


def minimum_redundancy_maximum_relevance(X: ArrayLike, y: ArrayLike, keep: int) -> list[int]:
    """Columns in the order chosen. X and y hold class codes, so bin continuous features first."""
    X, y = labelled(X, y)
    _require_count(keep, X)
    relevance = np.array([_shared_bits(x, y) for x in X.T])
    redundancy = np.zeros_like(relevance)
    chosen = [int(relevance.argmax())]
    while len(chosen) < keep:
        redundancy += [_shared_bits(x, X[:, chosen[-1]]) for x in X.T]
        scores = relevance - redundancy / len(chosen)
        scores[chosen] = -np.inf
        chosen.append(int(scores.argmax()))
    return chosen


def variance_inflation_factor(X: ArrayLike) -> Array:
    """1 / (1 − R²) for each column, when it is regressed on all the others."""
    X = matrix(X)
    require(X.shape[1] >= 2, "there must be at least two features")
    require_independent_columns(with_ones(X))
    r_squared = np.array(
        [linear_r_squared(np.delete(X, j, axis=1), X[:, j]) for j in range(X.shape[1])]
    )
    require((r_squared < 1).all(), "the columns are collinear to within rounding error")
    return np.asarray(1 / (1 - r_squared))


def _shared_bits(a: Array, b: Array) -> float:
    counts = one_hot_encoding(a).T @ one_hot_encoding(b)
    return mutual_information(counts / len(a))


def _require_count(keep: int, X: Array) -> None:
    require(1 <= keep <= X.shape[1], "keep must be from 1 to the number of features")

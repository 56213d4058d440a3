"""Every pair of features, arranged for plotting."""

from itertools import permutations
from typing import NamedTuple

from numpy.typing import ArrayLike

from reference.arrays import Array, matrix, require
from reference.statistics.correlation import correlation_matrix


class Panel(NamedTuple):
    row: int
    column: int
    x: Array
    y: Array
    correlation: float


def scatter_plot_matrix(X: ArrayLike) -> list[Panel]:
    """The panels off the diagonal, row by row. The column's feature is x, and the row's is y."""
    X = matrix(X)
    features = X.shape[1]
    require(features >= 2, "at least two features are needed")
    r = correlation_matrix(X)
    return [
        Panel(row, column, x=X[:, column], y=X[:, row], correlation=float(r[row, column]))
        for row, column in permutations(range(features), 2)
    ]

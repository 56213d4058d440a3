from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.ensemble import VotingRegressor
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor

from reference.linear_models.least_squares import linear_regression
from reference.models.ensembles import ensemble, variance_of_average
from reference.models.neighbours import k_nearest_neighbours

X, QUERIES = np.random.default_rng(0).normal(size=(2, 30, 2))
Y = X[:, 0] + np.sin(3 * X[:, 1])


@pytest.mark.parametrize("counts", [[], [1, 5]])
def test_the_average_matches_scikit_learn(counts):
    ours = [linear_regression, *(partial(k_nearest_neighbours, k=k) for k in counts)]
    theirs = [("line", LinearRegression()), *((str(k), KNeighborsRegressor(k)) for k in counts)]
    expected = VotingRegressor(theirs).fit(X, Y).predict(QUERIES)
    assert_allclose(ensemble(ours, X, Y).predict(QUERIES), expected)


@pytest.mark.parametrize(
    ("variance", "correlation", "members"), [(3, 0.4, 7), (0.5, 0, 4), (2, 1, 3), (0, 0.5, 1)]
)
def test_the_variance_is_the_mean_of_the_covariance_matrix(variance, correlation, members):
    covariances = np.full((members, members), correlation * variance)
    np.fill_diagonal(covariances, variance)
    assert variance_of_average(variance, correlation, members) == pytest.approx(covariances.mean())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ensemble([], X, Y), "one learner"),
        (lambda: variance_of_average(-0.1, 0.5, 2), "variance"),
        (lambda: variance_of_average(1, -0.1, 2), "correlation"),
        (lambda: variance_of_average(1, 1.1, 2), "correlation"),
        (lambda: variance_of_average(1, 0.5, 0), "one member"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()

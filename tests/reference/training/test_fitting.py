from functools import partial

import numpy as np
import pytest
from numpy.random import default_rng
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

from reference.linear_models.penalized import ridge_regression
from reference.training.fitting import (
    fit_falling_ball,
    grid_search,
    model_selection,
    recover_parameters,
    training_error_curve,
)
from reference.training.validation import k_fold_splits


def test_parameters_come_back_exactly_without_noise():
    assert recover_parameters([5, 2], 4, 0, rng=default_rng(0)) == pytest.approx([5, 2])


def test_recovered_parameters_scatter_by_the_noise_over_root_n():
    rng = default_rng(0)
    fits = np.array([recover_parameters([5, 2, -1], 400, 3, rng=rng) for _ in range(200)])
    assert fits.mean(axis=0) == pytest.approx([5, 2, -1], abs=0.04)
    assert fits.std(axis=0) == pytest.approx(3 / 20, rel=0.15)


def test_parameters_need_a_slope():
    with pytest.raises(ValueError, match="slope"):
        recover_parameters([5], 10, 1, rng=default_rng(0))


def test_the_falling_ball_matches_numpy_and_gives_g():
    t = np.linspace(0, 2, 30)
    heights = 20 + 3 * t - 9.81 * t**2 / 2 + default_rng(0).normal(scale=0.02, size=30)
    a, b, c = np.polyfit(t, heights, 2)
    fall = fit_falling_ball(t, heights)
    assert (fall.height, fall.velocity, fall.gravity) == pytest.approx((c, b, -2 * a))
    assert fall.gravity == pytest.approx(9.81, abs=0.05)


def test_grid_search_matches_scikit_learn():
    rng = default_rng(0)
    X = rng.normal(size=(30, 12))
    y = X.sum(axis=1) + rng.normal(scale=3, size=30)
    grid = [0.01, 5, 1000]
    splits = k_fold_splits(30, 4, rng=default_rng(1))
    expected = GridSearchCV(Ridge(), {"alpha": grid}, cv=splits, scoring="neg_mean_squared_error")
    expected.fit(X, y)
    search = grid_search(
        lambda penalty: partial(ridge_regression, penalty=penalty),
        grid,
        X,
        y,
        4,
        rng=default_rng(1),
    )
    assert search.best == expected.best_params_["alpha"] == 5
    assert search.errors == pytest.approx(-expected.cv_results_["mean_test_score"])


@pytest.mark.parametrize("max_degree", [1, 6])
def test_selection_matches_scikit_learn_and_refits_to_everything(max_degree):
    X = np.linspace(-1, 1, 30)[:, None]
    y = np.polyval([4, 0, -3, 1], X[:, 0]) + default_rng(0).normal(scale=0.2, size=30)
    expected = GridSearchCV(
        make_pipeline(PolynomialFeatures(), LinearRegression()),
        {"polynomialfeatures__degree": range(1, max_degree + 1)},
        cv=k_fold_splits(30, 5, rng=default_rng(1)),
        scoring="neg_mean_squared_error",
    ).fit(X, y)
    choice = model_selection(X, y, max_degree, 5, rng=default_rng(1))
    assert choice.degree == expected.best_params_["polynomialfeatures__degree"]
    assert choice.errors == pytest.approx(-expected.cv_results_["mean_test_score"])
    assert choice.model.predict(X) == pytest.approx(expected.predict(X))


def test_selection_needs_a_candidate():
    with pytest.raises(ValueError, match="empty"):
        model_selection([1, 2, 3], [1, 2, 3], 0, 2, rng=default_rng(0))


def test_the_training_error_curve_matches_scikit_learn():
    rng = default_rng(0)
    X, y, grid = rng.normal(size=(20, 3)), rng.normal(size=20), [0.1, 3, 50]
    expected = [np.mean((y - Ridge(penalty).fit(X, y).predict(X)) ** 2) for penalty in grid]
    errors = training_error_curve(lambda h: partial(ridge_regression, penalty=h), grid, X, y)
    assert errors == pytest.approx(expected)

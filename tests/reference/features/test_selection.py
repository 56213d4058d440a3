from itertools import permutations

import numpy as np
import pytest
from scipy import stats
from sklearn.feature_selection import RFE, SequentialFeatureSelector, r_regression
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mutual_info_score

from reference.features.attribution import feature_importance, shapley_value
from reference.features.selection import (
    feature_ranking,
    feature_selection,
    minimum_redundancy_maximum_relevance,
    recursive_feature_elimination,
    variance_inflation_factor,
)


@pytest.fixture
def data():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 6)) @ rng.normal(size=(6, 6))
    y = X @ rng.normal(size=6) + rng.normal(size=60)
    return X * [1, 100, 0.01, 5, 1, 30], y


def total(X):
    return X.sum(axis=1)


def test_ranking_matches_scikit_learn(data):
    ranking, scores = feature_ranking(*data), np.abs(r_regression(*data))
    assert ranking.scores == pytest.approx(scores)
    assert scores[ranking.order].tolist() == sorted(scores, reverse=True)


@pytest.mark.parametrize("keep", [1, 2, 4])
def test_forward_selection_matches_scikit_learn(data, keep):
    X, y = data
    rows = np.arange(len(X))
    theirs = SequentialFeatureSelector(
        LinearRegression(), n_features_to_select=keep, cv=[(rows, rows)]
    ).fit(X, y)
    chosen, r_squared = feature_selection(X, y, keep)
    assert sorted(chosen) == np.flatnonzero(theirs.support_).tolist()
    subsets = [X[:, chosen[: step + 1]] for step in range(keep)]
    assert r_squared == pytest.approx([LinearRegression().fit(S, y).score(S, y) for S in subsets])


@pytest.mark.parametrize("keep", [1, 3, 6])
def test_elimination_matches_scikit_learn(data, keep):
    X, y = data
    theirs = RFE(LinearRegression(), n_features_to_select=keep).fit(stats.zscore(X), y)
    kept, dropped = recursive_feature_elimination(X, y, keep)
    assert kept == np.flatnonzero(theirs.support_).tolist()
    assert theirs.ranking_[dropped].tolist() == list(range(7 - keep, 1, -1))


@pytest.mark.parametrize("seed", range(3))
def test_each_mrmr_choice_has_the_best_score_by_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    signals = rng.normal(size=(200, 3)) @ rng.normal(size=(3, 7)) + rng.normal(size=(200, 7))
    y, *columns = np.digitize(signals, [-1, 0, 1]).T
    chosen = minimum_redundancy_maximum_relevance(np.transpose(columns), y, 5)
    relevance = np.array([mutual_info_score(x, y) for x in columns])
    overlap = np.array([[mutual_info_score(a, b) for b in columns] for a in columns])
    assert len(chosen) == 5
    assert chosen[0] == relevance.argmax()
    for step in range(1, 5):
        scores = relevance - overlap[:, chosen[:step]].mean(axis=1)
        assert chosen[step] == max(set(range(6)) - set(chosen[:step]), key=scores.__getitem__)


@pytest.mark.parametrize("p", [2, 6])
def test_inflation_is_the_diagonal_of_the_inverse_correlation_matrix(data, p):
    X = data[0][:, :p] + 50
    assert variance_inflation_factor(X) == pytest.approx(np.diag(np.linalg.inv(np.corrcoef(X.T))))


def test_shuffling_costs_a_linear_model_twice_the_variance_of_each_term():
    rng = np.random.default_rng(0)
    X, b = rng.normal(0, [1, 3, 1], (4000, 3)), np.array([2, -1, 0])
    y = X @ b + rng.normal(size=4000)
    for repeats in (1, 5):
        rises = feature_importance(lambda rows: rows @ b, X, y, repeats, rng=rng)
        assert rises == pytest.approx(2 * b**2 * X.var(axis=0), rel=0.06, abs=1e-9)


def test_shapley_values_average_the_gains_over_every_order():
    def predict(X):
        return X[:, 0] * X[:, 1] * X[:, 2] + np.maximum(X[:, 1], X[:, 3])

    x, *background = np.random.default_rng(0).normal(size=(6, 4))
    expected = np.zeros(4)
    for order in permutations(range(4)):
        rows = np.array(background)
        for j in order:
            before = predict(rows).mean()
            rows[:, j] = x[j]
            expected[j] += (predict(rows).mean() - before) / 24
    assert shapley_value(predict, x, background) == pytest.approx(expected)


def test_shapley_values_of_a_sum_are_the_deviations_from_the_background():
    x = np.arange(12)
    assert shapley_value(total, x, [np.zeros(12), np.full(12, 4)]) == pytest.approx(x - 2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: feature_ranking([[1, 1], [1, 2]], [1, 2]), "constant"),
        (lambda: feature_selection(np.eye(3, 2), [1, 2, 3], 3), "from 1"),
        (lambda: recursive_feature_elimination(np.eye(3, 2), [1, 2, 3], 0), "from 1"),
        (lambda: minimum_redundancy_maximum_relevance(np.eye(3, 2), [1, 2, 3], 3), "from 1"),
        (lambda: variance_inflation_factor([1, 2, 3]), "two features"),
        (lambda: variance_inflation_factor([[1, 2], [2, 4], [3, 6]]), "not unique"),
        (lambda: variance_inflation_factor([[1, 2], [2, 4], [3, 6 + 1e-11]]), "rounding"),
        (lambda: feature_importance(total, [1], [1], 0, rng=np.random.default_rng(0)), "shuffle"),
        (lambda: shapley_value(total, [1, 2], [[1]]), "each feature"),
        (lambda: shapley_value(total, np.ones(13), np.ones((1, 13))), "too many"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()

from math import factorial

import numpy as np
import pytest
from numpy.polynomial import hermite_e
from scipy import stats
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import KBinsDiscretizer, OneHotEncoder, PolynomialFeatures

from reference.features.basis import (
    basis_expansion,
    basis_function,
    hermite_polynomial,
    polynomial_basis,
)
from reference.features.encoding import indicator_transform, k_bins_discretization, one_hot_encoding


def test_one_hot_encoding_matches_scikit_learn():
    rocks, order = np.array(["shale", "sand", "shale", "coal"]), ["sand", "salt", "shale", "coal"]
    for ours, categories in [
        (one_hot_encoding(rocks), "auto"),
        (one_hot_encoding(rocks, order), [order]),
    ]:
        theirs = OneHotEncoder(categories=categories).fit_transform(rocks[:, None])
        assert ours.tolist() == theirs.toarray().tolist()
    assert one_hot_encoding([7]).tolist() == [[1]]


@pytest.mark.parametrize("width", [0.5, 3])
def test_a_radial_basis_function_matches_scikit_learn(width):
    x = np.array([[-1], [2], [2.5], [6]])
    theirs = rbf_kernel(x, [[2]], gamma=0.5 / width**2).ravel()
    assert basis_function(x, 2, width) == pytest.approx(theirs)


def test_a_radial_basis_function_needs_a_width():
    with pytest.raises(ValueError, match="positive"):
        basis_function([1], 0, 0)


def test_exact_indicators_average_to_the_empirical_distribution():
    x = [3, 8, 8, 12, 20]
    for threshold in (2, 7.5, 8, 20):
        expected = stats.ecdf(x).cdf.evaluate(threshold)
        assert indicator_transform(x, threshold).mean() == pytest.approx(expected)
    assert indicator_transform(8, 6) == 0


def test_soft_indicators_are_gaussian_probabilities():
    assert indicator_transform(16, 18, std=3) == pytest.approx(0.75, abs=0.005)
    assert indicator_transform(16, [6, 18], std=3) == pytest.approx(stats.norm.cdf([6, 18], 16, 3))


@pytest.mark.parametrize("strategy", ["uniform", "quantile"])
@pytest.mark.parametrize("k", [2, 5])
def test_bins_match_scikit_learn(k, strategy):
    x = np.random.default_rng(0).lognormal(size=40)
    new = np.append(x, [-5, 500])
    theirs = KBinsDiscretizer(k, strategy=strategy, quantile_method="linear").fit(x[:, None])
    expected = theirs.transform(new[:, None]).toarray()
    bins = k_bins_discretization(x, k, strategy)
    assert bins.edges == pytest.approx(theirs.bin_edges_[0])
    assert bins.one_hot(new).tolist() == expected.tolist()
    assert bins.labels(new).tolist() == expected.argmax(axis=1).tolist()


def test_a_value_on_an_edge_goes_to_the_bin_above():
    assert k_bins_discretization([0, 1, 10], 10).labels(range(11)).tolist() == [*range(10), 9]


def test_expansions_match_scikit_learn():
    x = np.linspace(-2, 3, 7)
    expected = PolynomialFeatures(3, include_bias=False).fit_transform(x[:, None])
    assert polynomial_basis(x, 3) == pytest.approx(expected)
    assert basis_expansion(x, [lambda v: v, np.square, lambda v: v**3]) == pytest.approx(expected)
    assert basis_expansion(x, [np.square]) == pytest.approx(expected[:, 1:2])
    assert polynomial_basis(x, 0).shape == (7, 0)


@pytest.mark.parametrize("order", range(6))
def test_hermite_polynomials_match_numpy(order):
    x = np.linspace(-3, 3, 11)
    assert hermite_polynomial(x, order) == pytest.approx(hermite_e.HermiteE.basis(order)(x))


def test_hermite_polynomials_are_orthogonal_under_the_gaussian():
    nodes, weights = hermite_e.hermegauss(8)
    H = np.array([hermite_polynomial(nodes, k) for k in range(5)])
    expected = np.diag([factorial(k) for k in range(5)])
    assert H * weights @ H.T / np.sqrt(2 * np.pi) == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: one_hot_encoding([]), "not empty"),
        (lambda: one_hot_encoding([[1], [2]]), "a list"),
        (lambda: one_hot_encoding(["a", "c"], ["a", "b"]), "exactly one"),
        (lambda: one_hot_encoding(["a"], ["a", "a"]), "exactly one"),
        (lambda: one_hot_encoding([1, np.nan]), "exactly one"),
        (lambda: indicator_transform(1, 2, std=-0.1), "negative"),
        (lambda: k_bins_discretization([1, 2], 1), "two bins"),
        (lambda: k_bins_discretization([1, 2], 2, "kmeans"), "strategy"),
        (lambda: k_bins_discretization([0, 0, 0, 1], 2, "quantile"), "no width"),
        (lambda: basis_expansion([1], []), "basis function"),
        (lambda: basis_expansion([1], [lambda x: x * np.inf]), "finite"),
        (lambda: polynomial_basis([1], -1), "negative"),
        (lambda: polynomial_basis([[1, 2]], 2), "single feature"),
        (lambda: hermite_polynomial([1], -1), "negative"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()

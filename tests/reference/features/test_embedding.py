import numpy as np
import pytest
from scipy import optimize, stats
from scipy.spatial.distance import pdist, squareform
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE, trustworthiness

from reference.features.embedding import (
    divergence_gradient,
    neighbour_probabilities,
    perplexity_of,
    t_sne,
)


@pytest.fixture
def X():
    return np.random.default_rng(0).normal(size=(30, 5)) + 6 * np.eye(5)[np.arange(30) % 3]


def joint(X, perplexity):
    conditional = neighbour_probabilities(X, perplexity)
    return (conditional + conditional.T) / (2 * len(X))


def divergence(P, Z):
    return stats.entropy(squareform(P), stats.t(df=1).pdf(pdist(Z)))


def test_the_perplexity_of_equal_outcomes_is_their_number():
    assert perplexity_of(np.full(3, 1 / 3)) == pytest.approx(3)
    assert perplexity_of(np.array([[0.5, 0, 0.5, 0], [0.25] * 4])) == pytest.approx([2, 4])


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
@pytest.mark.parametrize("perplexity", [1.5, 8, 28.5])
def test_every_row_has_the_chosen_perplexity_in_any_unit(X, perplexity, unit):
    rows = neighbour_probabilities(unit * X, perplexity)
    assert np.exp(stats.entropy(rows, axis=1)) == pytest.approx(perplexity)
    assert rows.sum(axis=1) == pytest.approx(1)
    assert not rows.diagonal().any()


def test_a_distant_outlier_still_has_neighbours(X):
    X[0] += 1e4
    assert np.exp(stats.entropy(neighbour_probabilities(X, 5)[0])) == pytest.approx(5)


def test_the_gradient_matches_finite_differences(X):
    P, Z = joint(X, 8), np.random.default_rng(1).normal(size=(30, 2))
    expected = optimize.approx_fprime(Z.ravel(), lambda z: divergence(P, z.reshape(30, 2)))
    assert divergence_gradient(P, Z).ravel() == pytest.approx(expected, abs=1e-6)


def test_the_objective_and_its_minimum_match_scikit_learn(X):
    theirs = TSNE(perplexity=8, method="exact", learning_rate=5, random_state=0).fit(X)
    P, Z = joint(X, 8), t_sne(X, 8, steps=5000)  # their adaptive steps converge sooner
    assert divergence(P, theirs.embedding_) == pytest.approx(theirs.kl_divergence_, rel=1e-3)
    assert divergence(P, Z) == pytest.approx(theirs.kl_divergence_, rel=0.1)
    assert trustworthiness(X, Z) > 0.95


def test_descent_starts_from_small_principal_scores_and_has_momentum(X):
    P, scores = joint(X, 8), PCA(2).fit_transform(X)
    start, first, second = (t_sne(X, 8, steps) for steps in range(3))
    assert start == pytest.approx(0.01 * scores / scores[:, 0].std())
    assert first - start == pytest.approx(-7.5 * divergence_gradient(P, start))
    assert second - first == pytest.approx(
        0.8 * (first - start) - 7.5 * divergence_gradient(P, first)
    )


def test_two_features_and_repeated_samples_can_be_mapped():
    Z = t_sne([[0, 0]] * 4 + [[5, 1], [6, 0], [5, 3]], 2, steps=50)
    assert pdist(Z[:4]) == pytest.approx(0, abs=1e-6)
    assert np.linalg.norm(Z[4:] - Z[0], axis=1).min() > 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: t_sne(np.eye(5), 1), "perplexity"),
        (lambda: t_sne(np.eye(5), 4), "perplexity"),
        (lambda: t_sne(np.arange(5), 2), "two features"),
        (lambda: t_sne(np.eye(5), 2, steps=-1), "negative"),
        (lambda: t_sne(np.ones((5, 2)), 2), "identical"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import pdist, squareform
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score

from reference.features.latent import dimensionality_reduction, latent_feature, latent_space
from reference.features.projection import (
    feature_projection,
    multidimensional_scaling,
    principal_component_analysis,
    random_projection,
)


@pytest.fixture
def X():
    rng = np.random.default_rng(0)
    return 5 + rng.normal(size=(30, 4)) @ rng.normal(size=(4, 4))


@pytest.mark.parametrize("k", [1, 2, 4])
def test_principal_components_match_scikit_learn(X, k):
    ours, theirs = principal_component_analysis(X, k), PCA(k).fit(X)
    scores = theirs.transform(X + 1)
    assert ours.directions == pytest.approx(theirs.components_)
    assert ours.variances == pytest.approx(theirs.explained_variance_)
    assert ours.variance_shares == pytest.approx(theirs.explained_variance_ratio_)
    assert ours.transform(X + 1) == pytest.approx(scores)
    assert ours.inverse(scores) == pytest.approx(theirs.inverse_transform(scores))


def test_projecting_on_principal_directions_of_any_length_gives_principal_scores(X):
    theirs = PCA(2).fit(X)
    directions = theirs.components_ * [[0.5], [7]]
    assert feature_projection(X, directions) == pytest.approx(theirs.transform(X))


def test_a_constant_column_takes_no_variance():
    found = principal_component_analysis([[1, 0], [1, 2], [1, 4]], 2)
    assert found.variances == pytest.approx([4, 0])


@pytest.mark.parametrize("k", [1, 3])
def test_classical_scaling_of_euclidean_distances_gives_principal_scores(X, k):
    ours = multidimensional_scaling(squareform(pdist(X)), k)
    theirs = PCA(k).fit_transform(X)
    assert ours == pytest.approx(theirs * np.sign(ours[0] * theirs[0]))


def test_an_axis_that_no_flat_space_can_hold_collapses():
    # Steps round a ring of five: two positive eigenvalues, a zero and two negative ones.
    steps = [np.roll([0, 1, 2, 2, 1], shift) for shift in range(5)]
    coordinates = multidimensional_scaling(steps, 4)
    assert coordinates[:, 2:] == pytest.approx(0, abs=1e-6)
    assert np.ptp(np.linalg.norm(coordinates, axis=1)) == pytest.approx(0, abs=1e-6)


def test_projected_squared_lengths_follow_the_chi_square_law():
    k = 8
    Z = random_projection(3 * np.eye(600, 601), k, rng=np.random.default_rng(0))
    assert Z.shape == (600, k)
    assert stats.kstest(k * (Z**2).sum(axis=1) / 9, stats.chi2(k).cdf).pvalue > 0.01


def test_random_projection_is_linear():
    a, b, total = random_projection([[1, 2], [3, 5], [4, 7]], 1, rng=np.random.default_rng(0))
    assert a + b == pytest.approx(total)


def test_a_latent_feature_recovers_a_planted_factor_whatever_the_units():
    rng = np.random.default_rng(0)
    factor = rng.normal(size=3000)
    logs = (factor[:, None] + rng.normal(size=(3000, 4))) * [1, -1, 1000, 0.01]
    found = latent_feature(logs)
    # The best blend of four readings, each half noise, has four parts signal to one of noise.
    assert abs(stats.pearsonr(found, factor)[0]) == pytest.approx(np.sqrt(4 / 5), abs=0.01)
    assert (found.mean(), found.std()) == pytest.approx((0, 1))


@pytest.mark.parametrize("k", [1, 2, 3])
def test_reconstruction_error_is_the_sum_of_the_discarded_eigenvalues(X, k):
    trip, theirs = latent_space(X, k), PCA(k).fit(X)
    assert trip.error == pytest.approx(np.linalg.eigvalsh(np.cov(X.T, ddof=0))[:-k].sum())
    assert trip.codes == pytest.approx(theirs.transform(X))
    assert trip.decoded == pytest.approx(theirs.inverse_transform(trip.codes))


def test_selection_rebuilds_a_dropped_copy_and_gains_nothing_by_keeping_it():
    a, b = np.array([[1, 1, -1, -1], [1, -1, 1, -1]])
    X = np.column_stack([3 * a, b, 2 * a])  # variances 9, 1 and 4
    assert dimensionality_reduction(X, 1) == pytest.approx((13 / 14, 13 / 14))
    assert dimensionality_reduction(X, 2) == pytest.approx((13 / 14, 1))


@pytest.mark.parametrize("k", [1, 2, 3])
def test_selection_keeps_the_r_squared_of_the_table_on_its_most_variable_columns(X, k):
    selected = X[:, np.argsort(-X.var(axis=0))[:k]]
    rebuilt = LinearRegression().fit(selected, X).predict(selected)
    kept = dimensionality_reduction(X, k)
    assert kept.selection == pytest.approx(r2_score(X, rebuilt, multioutput="variance_weighted"))
    assert kept.selection < kept.projection


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: principal_component_analysis(np.eye(2), 0), "from 1"),
        (lambda: principal_component_analysis(np.eye(2, 3), 3), "from 1"),
        (lambda: principal_component_analysis([[1, 2], [1, 2]], 1), "identical"),
        (lambda: principal_component_analysis(np.eye(2), 1).transform([1, 2]), "analysed"),
        (lambda: multidimensional_scaling([[0, 1, 1], [1, 0, 1]], 1), "square"),
        (lambda: multidimensional_scaling([[0, 1], [2, 0]], 1), "symmetric"),
        (lambda: multidimensional_scaling([[0, -1], [-1, 0]], 1), "≥ 0"),
        (lambda: multidimensional_scaling([[1, 1], [1, 0]], 1), "oneself"),
        (lambda: multidimensional_scaling([[0, 1], [1, 0]], 2), "from 1"),
        (lambda: multidimensional_scaling([[0, 1], [1, 0]], 0), "from 1"),
        (lambda: feature_projection(np.eye(2), [[1, 2, 3]]), "each feature"),
        (lambda: feature_projection(np.eye(2), [[1, 1], [0, 0]]), "zeros"),
        (lambda: random_projection([1], 0, rng=np.random.default_rng(0)), "at least one"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()

import gstools
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from reference.geostatistics.continuity import Variogram, spherical
from reference.geostatistics.decisions import (
    combine_scenarios,
    decision_criteria,
    interval_coverage,
    oil_in_place,
    uncertainty_model,
)

MODEL = Variogram(spherical, 10)
seeded = np.random.default_rng


@pytest.mark.parametrize("error", [0, 0.8])
def test_an_uncertain_mean_adds_its_variance_to_every_covariance(error):
    x = np.array([0, 3, 50])
    maps = uncertainty_model(x, MODEL, 7, error, 4000, rng=seeded(0))
    spatial = gstools.Spherical(dim=1, len_scale=10).covariance(abs(np.subtract.outer(x, x)))
    assert_allclose(maps.mean(axis=0), 7, atol=0.07)
    assert_allclose(np.cov(maps.T), spatial + error**2, atol=0.1)


def test_the_uncertainty_model_needs_a_realization_and_a_valid_error():
    assert uncertainty_model([0, 1], MODEL, 0, 1, 1, rng=seeded(0)).shape == (1, 2)
    with pytest.raises(ValueError, match="realization"):
        uncertainty_model([0], MODEL, 0, 1, 0, rng=seeded(0))
    with pytest.raises(ValueError, match="standard error"):
        uncertainty_model([0], MODEL, 0, -1, 1, rng=seeded(0))


def test_scenarios_combine_into_the_weighted_distribution_of_their_results():
    pooled = stats.rv_discrete(values=([1, 5, 10, 12, 17], [0.35, 0.35, 0.1, 0.1, 0.1]))
    mean, within, between = combine_scenarios([[1, 5], [10, 12, 17]], [0.7, 0.3])
    assert (mean, within + between) == pytest.approx((pooled.mean(), pooled.var()))
    assert between == pytest.approx(stats.rv_discrete(values=([3, 13], [0.7, 0.3])).var())


def test_oil_in_place_matches_the_oilfield_formula():
    # An acre-foot is 1233.48 m³ or 7758.4 barrels, and a barrel is 0.158987 m³.
    barrels = oil_in_place(np.full((1, 40), 0.2), 1233.48, 0.75) / 0.158987
    assert_allclose(barrels, [7758.4 * 40 * 0.2 * 0.75], rtol=1e-4)


def test_oil_in_place_counts_cells_at_the_cutoff_but_not_below():
    assert_allclose(oil_in_place([[0, 0.1, 1], [0.09, 0.05, 0.2]], 0.5, 1, 0.1), [0.55, 0.1])
    assert oil_in_place([[0.2]], 1, 0).tolist() == [0]


def test_the_criteria_match_scipys_discrete_distribution():
    profits, p = [[-20, 0, 50], [0.5, 4, 6]], [0.2, 0.5, 0.3]
    options = [stats.rv_discrete(values=(row, p)) for row in profits]
    found = decision_criteria(profits, p)
    assert_allclose(found.expected_profit, [option.mean() for option in options])
    assert_allclose(found.worst_case, [option.support()[0] for option in options])
    assert_allclose(found.chance_of_loss, [0.2, 0])


def test_an_impossible_outcome_is_not_the_worst_case():
    assert decision_criteria([-99, 1, 2], [0, 0.5, 0.5]).worst_case.tolist() == [1]


@pytest.mark.parametrize("spread", [0.5, 1, 2])
def test_coverage_follows_from_the_ratio_of_the_spreads(spread):
    scores, levels = stats.norm.ppf((np.arange(400) + 0.5) / 400), np.array([0.2, 0.5, 0.9])
    centres = np.arange(400)
    maps = centres + spread * scores[:, np.newaxis]
    expected = 2 * stats.norm.cdf(spread * stats.norm.ppf((1 + levels) / 2)) - 1
    assert_allclose(interval_coverage(centres + scores, maps, levels), expected, atol=0.01)


def test_a_true_value_on_the_end_of_an_interval_is_inside():
    assert interval_coverage([3, 4], [[3, 5], [3, 5]], [0.5]).tolist() == [0.5]


@pytest.mark.parametrize(
    ("function", "arguments", "words"),
    [
        (combine_scenarios, ([[1]], [0.5, 0.5]), "each scenario"),
        (combine_scenarios, ([[1], [2]], [0.5, 0.6]), "probabilities"),
        (oil_in_place, ([[1.5]], 1, 1), "fraction"),
        (oil_in_place, ([[-0.1]], 1, 1), "fraction"),
        (oil_in_place, ([[0.1]], 0, 1), "cell volume"),
        (oil_in_place, ([[0.1]], 1, 1.5), "saturation"),
        (oil_in_place, ([[0.1]], 1, -0.5), "saturation"),
        (decision_criteria, ([[1, 2]], [1]), "each column"),
        (interval_coverage, ([1], [[1, 2]], [0.5]), "each location"),
        (interval_coverage, ([1], [[1]], [80]), "levels"),
    ],
)
def test_bad_input_is_refused(function, arguments, words):
    with pytest.raises(ValueError, match=words):
        function(*arguments)

import json

import gstools
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsRegressor

from reference.geostatistics.continuity import Variogram, exponential, gaussian, spherical
from reference.geostatistics.estimation import (
    estimation_variance,
    inverse_distance_weighting,
    spatial_estimation,
)
from reference.geostatistics.kriging import (
    cokriging,
    indicator_kriging,
    kriging,
    kriging_variance,
    ordinary_kriging,
    simple_kriging,
)

RNG = np.random.default_rng(0)
WELLS, VALUES = RNG.uniform(0, 50, (8, 2)), RNG.normal(10, 2, 8)
TARGETS = np.vstack([RNG.uniform(-20, 70, (12, 2)), WELLS[:3]])
MODEL = Variogram(spherical, 40, sill=4, nugget=1)
ORACLE = gstools.Spherical(dim=2, var=3, len_scale=40, nugget=1)


def test_simple_kriging_matches_gstools():
    oracle = gstools.krige.Simple(ORACLE, WELLS.T, VALUES, mean=9, exact=True)
    estimates, variances = oracle(TARGETS.T)
    assert_allclose(simple_kriging(WELLS, VALUES, TARGETS, MODEL, 9).estimates, estimates)
    assert_allclose(kriging(WELLS, VALUES, TARGETS, MODEL, mean=9).estimates, estimates)
    assert_allclose(kriging_variance(WELLS, TARGETS, MODEL, simple=True), variances, atol=1e-10)


def test_ordinary_kriging_matches_gstools():
    estimates, variances = gstools.krige.Ordinary(ORACLE, WELLS.T, VALUES, exact=True)(TARGETS.T)
    assert_allclose(ordinary_kriging(WELLS, VALUES, TARGETS, MODEL).estimates, estimates)
    assert_allclose(kriging(WELLS, VALUES, TARGETS, MODEL).estimates, estimates)
    assert_allclose(kriging_variance(WELLS, TARGETS, MODEL), variances, atol=1e-10)


@pytest.mark.parametrize("number", range(8))
def test_the_cases_of_isaaks_and_srivastava(samples, number):
    book = json.loads((samples / "kriging" / "isaaks_srivastava.json").read_text())
    case, wells = book["cases"][number], np.column_stack([book["x"], book["y"]])
    model = Variogram(
        {"exponential": exponential, "gaussian": gaussian}[case["model"]],
        case["major_range"],
        sill=case["nugget"] + case["partial_sill"],
        nugget=case["nugget"],
        minor_range=case["minor_range"],
        azimuth=case["major_azimuth_deg"],
    )
    estimate = kriging(wells, book["value"], [book["target"]], model).estimates[0]
    assert round(estimate) == case["estimate"]
    assert round(kriging_variance(wells, [book["target"]], model)[0], 2) == case["variance"]


def test_simple_kriging_variance_is_the_variance_that_smoothing_loses():
    weights = kriging(WELLS, VALUES, TARGETS, MODEL, mean=0).weights
    of_estimates = np.diag(weights @ ORACLE.cov_nugget(cdist(WELLS, WELLS)) @ weights.T)
    assert_allclose(of_estimates + kriging_variance(WELLS, TARGETS, MODEL, simple=True), 4)


def test_singular_systems_are_refused():
    with pytest.raises(ValueError, match="singular"):
        kriging([0, 5, 5], [1, 2, 3], [1], MODEL)
    with pytest.raises(ValueError, match="singular"):
        kriging(range(12), range(12), [0.5], Variogram(gaussian, 100))
    with pytest.raises(ValueError, match="singular"):
        cokriging([0], [1], [5, 5], [1, 2], [1], MODEL, 0.5)


def test_no_other_weights_beat_those_of_kriging():
    def variance(weights):
        return estimation_variance(WELLS, weights, [20, 25], MODEL)

    best = minimize(variance, np.zeros(8))
    assert_allclose(kriging(WELLS, VALUES, [[20, 25]], MODEL, 0).weights[0], best.x, atol=1e-4)
    assert kriging_variance(WELLS, [[20, 25]], MODEL, simple=True) == pytest.approx([best.fun])


def test_estimation_variance_is_the_mean_squared_error_over_many_fields():
    places, weights = np.vstack([WELLS[:3], [20, 25]]), [0.7, -0.2, 0.5]
    covariance = ORACLE.cov_nugget(cdist(places, places))
    fields = np.random.default_rng(1).multivariate_normal(np.zeros(4), covariance, 50_000)
    observed = np.mean((fields[:, :3] @ weights - fields[:, 3]) ** 2)
    assert estimation_variance(WELLS[:3], weights, [20, 25], MODEL) == pytest.approx(observed, 0.02)


def test_the_mean_takes_the_weight_that_the_data_leave():
    assert spatial_estimation([20, 16], [0.5, 0.25], mean=8) == pytest.approx([10 + 4 + 2])
    assert spatial_estimation([20, 16], [0.5, 0.25]) == pytest.approx([10 + 4])
    with pytest.raises(ValueError, match="one weight"):
        spatial_estimation([20, 16], [1])


def test_inverse_distance_weighting_matches_scikit_learn():
    linear = KNeighborsRegressor(8, weights="distance", algorithm="kd_tree").fit(WELLS, VALUES)
    assert_allclose(inverse_distance_weighting(WELLS, VALUES, TARGETS, 1), linear.predict(TARGETS))
    squared = KNeighborsRegressor(8, weights=lambda d: d**-2).fit(WELLS / 50, VALUES)
    away = TARGETS[:12] / 50
    assert_allclose(inverse_distance_weighting(WELLS / 50, VALUES, away), squared.predict(away))


def test_inverse_distance_weighting_at_its_limits():
    assert inverse_distance_weighting([0, 0, 9], [1, 3, 50], [0]).tolist() == [2]
    assert inverse_distance_weighting([0, 1e4], [1, 3], [4e3], power=500).tolist() == [1]
    with pytest.raises(ValueError, match="power"):
        inverse_distance_weighting([0, 1], [1, 3], [2], power=0)


def test_cokriging_equals_kriging_the_part_that_the_secondary_does_not_explain():
    # Z = ρ Y + R with R independent of Y. Where Y is known at every Z datum, so is R.
    seismic_at = np.vstack([WELLS, [[10, 10], [30, 45], [60, 5]]])
    seismic, rho = np.random.default_rng(2).normal(size=11), -0.7
    y, y_variance = gstools.krige.Simple(ORACLE, seismic_at.T, seismic, exact=True)(TARGETS.T)
    unexplained = VALUES - rho * seismic[:8]
    r, r_variance = gstools.krige.Simple(ORACLE, WELLS.T, unexplained, exact=True)(TARGETS.T)
    estimates, variances = cokriging(WELLS, VALUES, seismic_at, seismic, TARGETS, MODEL, rho)
    assert_allclose(estimates, rho * y + r)
    assert_allclose(variances, rho**2 * y_variance + (1 - rho**2) * r_variance, atol=1e-10)


@pytest.mark.parametrize("correlation", [-1, 1])
def test_cokriging_refuses_a_perfect_correlation(correlation):
    with pytest.raises(ValueError, match="correlation"):
        cokriging([0], [1], [5], [1], [1], MODEL, correlation)


def test_indicator_kriging_matches_gstools():
    oracle = gstools.krige.Ordinary(ORACLE, WELLS.T, 1.0 * (VALUES <= 9), exact=True)
    found = indicator_kriging(WELLS, VALUES, TARGETS, [9], [MODEL])
    assert_allclose(found[:, 0], np.clip(oracle(TARGETS.T)[0], 0, 1), atol=1e-10)


def test_indicator_kriging_repairs_order_relations():
    # Beside the low datum, the continuous threshold gives 0.9 and the pure nugget only 2/3.
    models = [Variogram(spherical, 1e6), Variogram(spherical, 1, nugget=1)]
    found = indicator_kriging([0, 10, 20], [1, 2, 3], [1], [1.5, 2.5], models)
    assert_allclose(found, [[(0.9 + 2 / 3) / 2] * 2], rtol=1e-6)
    overshooting = indicator_kriging([0, 1], [1, 2], [-1, 2], [1.5], [Variogram(gaussian, 10)])
    assert overshooting.tolist() == [[1], [0]]


def test_indicator_kriging_refuses_muddled_thresholds():
    with pytest.raises(ValueError, match="increase"):
        indicator_kriging(WELLS, VALUES, TARGETS, [9, 9], [MODEL, MODEL])
    with pytest.raises(ValueError, match="one model"):
        indicator_kriging(WELLS, VALUES, TARGETS, [9, 10], [MODEL])

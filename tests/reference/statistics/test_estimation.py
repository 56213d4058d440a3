import numpy as np
import pytest
from scipy import stats
from statsmodels.regression.linear_model import OLS

from reference.statistics.estimation import (
    confidence_interval,
    infer_mean,
    prediction_interval,
    standard_error,
)

VALUES = np.random.default_rng(0).normal(15, 3, 7)


def test_the_standard_error_matches_scipy():
    assert standard_error(VALUES) == pytest.approx(stats.sem(VALUES))


def test_the_estimate_matches_scipy():
    assert infer_mean(VALUES) == pytest.approx((VALUES.mean(), stats.sem(VALUES)))


@pytest.mark.parametrize(("options", "alpha"), [({}, 0.05), ({"level": 0.8}, 0.2)])
def test_intervals_match_a_statsmodels_fit_of_a_constant(options, alpha):
    fit = OLS(VALUES, np.ones(7)).fit().get_prediction([1])
    for_mean, for_value = (fit.conf_int(obs=obs, alpha=alpha)[0] for obs in (False, True))
    assert confidence_interval(VALUES, **options) == pytest.approx(for_mean)
    assert prediction_interval(VALUES, **options) == pytest.approx(for_value)


def test_intervals_cover_at_their_level_even_from_four_values():
    draws = np.random.default_rng(1).normal(15, 3, (2000, 5))
    samples, following = draws[:, :4], draws[:, 4]
    for interval, target in ((confidence_interval, 15), (prediction_interval, following)):
        low, high = np.transpose([interval(sample) for sample in samples])
        assert np.mean((low < target) & (target < high)) == pytest.approx(0.95, abs=0.015)


@pytest.mark.parametrize(
    "function", [standard_error, infer_mean, confidence_interval, prediction_interval]
)
def test_one_value_says_nothing_of_its_error(function):
    with pytest.raises(ValueError, match="at least 2"):
        function([3])

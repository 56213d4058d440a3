import numpy as np
import pytest
from numpy.testing import assert_allclose

from reference.linear_models.least_squares import LinearModel
from reference.training.conformal import conformal_half_width, conformal_prediction


@pytest.mark.parametrize(
    ("n", "coverage", "covered"), [(19, 0.9, 18), (20, 0.9, 19), (24, 0.56, 14), (5, 0.01, 1)]
)
def test_coverage_is_exact_when_each_sample_takes_its_turn_as_the_new_one(n, coverage, covered):
    errors = np.random.default_rng(0).standard_cauchy(n + 1)
    widths = [conformal_half_width(np.delete(errors, i), coverage) for i in range(n + 1)]
    assert np.sum(np.abs(errors) <= widths) == covered


def test_too_few_residuals_give_an_infinite_interval():
    assert conformal_half_width(range(1, 19), 0.95) == np.inf
    assert conformal_half_width(range(1, 20), 0.95) == 19


def test_intervals_are_centred_on_the_predictions_and_match_the_numpy_quantile():
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(2, 50))
    intervals = conformal_prediction(LinearModel(1.0, np.array([2.0])), x, y, [0, 3], 0.8)
    expected = np.quantile(np.abs(y - 1 - 2 * x), 0.8 * 51 / 50, method="inverted_cdf")
    assert intervals.half_width == pytest.approx(expected)
    assert_allclose(intervals.lower, [1 - expected, 7 - expected])
    assert_allclose(intervals.upper, [1 + expected, 7 + expected])


@pytest.mark.parametrize("coverage", [0, 1])
def test_an_impossible_coverage_is_refused(coverage):
    with pytest.raises(ValueError, match="coverage"):
        conformal_half_width([1, 2], coverage)

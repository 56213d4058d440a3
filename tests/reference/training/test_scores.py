import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import mannwhitneyu
from sklearn import calibration, metrics

from reference.training.scores import calibration_curve, roc_curve

rng = np.random.default_rng(0)
P = rng.uniform(size=200)
Y = rng.uniform(size=200) < 0.3 + 0.3 * P


@pytest.mark.parametrize(("y", "scores"), [(Y, P), (Y, P.round(1)), ([1, 0], [-3, 2])])
def test_roc_curve_matches_scikit_learn_with_and_without_ties(y, scores):
    curve = roc_curve(y, scores)
    assert_allclose(curve[:3], metrics.roc_curve(y, scores, drop_intermediate=False))
    assert curve.area == pytest.approx(metrics.roc_auc_score(y, scores))


def test_the_area_is_the_fraction_of_pairs_in_the_right_order():
    pairs_in_order = mannwhitneyu(P[Y], P[~Y]).statistic
    assert roc_curve(Y, P).area == pytest.approx(pairs_in_order / (Y.sum() * (~Y).sum()))


@pytest.mark.parametrize("bins", [1, 4, 7])
@pytest.mark.parametrize("p", [P, P / 2, (4 * P).round() / 4])
def test_calibration_curve_matches_scikit_learn(p, bins):
    curve = calibration_curve(Y, p, bins)
    expected = calibration.calibration_curve(Y, p, n_bins=bins)
    assert_allclose([curve.observed, curve.predicted], expected)


def test_the_calibration_error_weights_each_bin_by_its_samples():
    curve = calibration_curve(Y, P, 5)
    counts, _ = np.histogram(P, 5, (0, 1))
    summed_residuals, _ = np.histogram(P, 5, (0, 1), weights=Y - P)
    assert curve.counts.tolist() == counts.tolist()
    assert curve.error == pytest.approx(np.abs(summed_residuals).sum() / 200)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (roc_curve, ([1, 2], [0.1, 0.2]), "0 or 1"),
        (roc_curve, ([1, 1], [0.1, 0.2]), "both classes"),
        (roc_curve, ([0, 0], [0.1, 0.2]), "both classes"),
        (calibration_curve, ([0, 1], [0.1, 1.2], 2), "between 0 and 1"),
        (calibration_curve, ([0, 1], [-0.1, 0.2], 2), "between 0 and 1"),
        (calibration_curve, ([0, 1], [0.1, 0.2], 0), "one bin"),
    ],
)
def test_meaningless_input_is_refused(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)

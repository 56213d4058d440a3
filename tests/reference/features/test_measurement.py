import statistics

import numpy as np
import pytest
from scipy import stats
from scipy.constants import convert_temperature
from sklearn.feature_extraction import DictVectorizer

from reference.features.measurement import (
    interval_feature,
    nominal_feature,
    ordinal_feature,
    ratio_feature,
)
from reference.features.tables import tabular_data

ORDER = ["low", "medium", "high", "extreme"]


def test_nominal_summaries_are_counts():
    labels = ["shale", "sand", "coal", "sand", "salt", "sand", "coal"]
    names, counts = np.unique(labels, return_counts=True)
    summary = nominal_feature(labels)
    assert summary.proportions == pytest.approx(dict(zip(names, counts / 7, strict=True)))
    assert summary.mode == statistics.mode(labels)
    assert nominal_feature(["sand"]) == ({"sand": 1}, "sand")


def test_a_tied_mode_does_not_depend_on_the_order_of_the_rows():
    assert nominal_feature(["b", "a"]).mode == nominal_feature(["a", "b"]).mode == "a"


@pytest.mark.parametrize("codes", [[2], [0, 3], [3, 0, 1, 3, 3], [0, 0, 1, 2, 3, 3, 2]])
def test_ordinal_summaries_follow_the_given_order(codes):
    summary = ordinal_feature([ORDER[code] for code in codes], ORDER)
    assert summary.cumulative == pytest.approx(stats.ecdf(codes).cdf.evaluate(range(4)))
    assert summary.median == ORDER[statistics.median_low(codes)]


def test_only_the_ratio_of_differences_survives_a_change_of_temperature_scale():
    fahrenheit = [41, 59, 113]
    celsius = convert_temperature(fahrenheit, "Fahrenheit", "Celsius")
    assert interval_feature(celsius, 1.8, 32) == pytest.approx((59 / 41, 3))
    assert interval_feature(fahrenheit, 5 / 9, -160 / 9) == pytest.approx((15 / 5, 3))
    assert interval_feature([1, 2, 4], 1, 0) == (2, 2)


@pytest.mark.parametrize("unit", [1, 0.01])
def test_relative_spread_matches_scipy_in_any_unit(unit):
    x = np.array([5, 2, 14, 3])
    assert ratio_feature(unit * x) == pytest.approx((7, stats.variation(x)))


def test_a_table_matches_scikit_learn():
    samples = [{"c": 1, "a": 2, "b": 3}, {"b": 4, "c": 5, "a": 6}, {"a": 7, "b": 8, "c": 9}]
    theirs = DictVectorizer(sparse=False).fit_transform(samples)
    table = tabular_data(samples, response="b")
    assert table.predictors == ["a", "c"]
    assert table.X.tolist() == theirs[:, [0, 2]].tolist()
    assert table.y.tolist() == theirs[:, 1].tolist()


def test_a_missing_value_is_nan_and_a_zero_is_zero():
    table = tabular_data([{"y": 0}, {"x": 0}], response="y")
    np.testing.assert_array_equal(table.X, [[np.nan], [0]])
    np.testing.assert_array_equal(table.y, [0, np.nan])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: nominal_feature([]), "labels must not be empty"),
        (lambda: ordinal_feature(["unknown"], ORDER), "exactly one"),
        (lambda: interval_feature([1, 2], 1, 0), "three"),
        (lambda: interval_feature([1, 2, 3], 0, 1), "positive"),
        (lambda: interval_feature([1, 2, 3], 1, -1), "differ"),
        (lambda: interval_feature([2, 2, 3], 1, 0), "differ"),
        (lambda: interval_feature([1, 2, 3], 1, np.nan), "finite"),
        (lambda: ratio_feature([0, 1]), "positive"),
        (lambda: tabular_data([{"x": 1}], "y"), "response"),
        (lambda: tabular_data([{"y": 1}], "y"), "predictor"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()

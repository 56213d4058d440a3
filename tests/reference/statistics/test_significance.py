import numpy as np
import pytest
from scipy import stats

from reference.statistics.significance import (
    chi_square_test,
    p_value,
    permutation_test,
    t_test,
    welch_t_test,
)

A = np.array([0.3, 0.1, 0.4, 0.2, 0.5])
B = np.array([0.4, 0.7, 0.3, 0.9])


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize("unit", [1e-15, 1, 1e9 / 7])
def test_shuffling_nears_scipy_s_exact_enumeration_with_ties(unit, rng):
    exact = stats.permutation_test(
        (np.round(10 * A), np.round(10 * B)),
        lambda a, b, axis: abs(a.mean(axis) - b.mean(axis)),
        alternative="greater",
    )
    gap, p = permutation_test(unit * A, unit * B, 40_000, rng=rng)
    assert gap / unit == pytest.approx(-0.275)
    assert p == pytest.approx(exact.pvalue, abs=0.005)


def test_the_real_grouping_counts_as_a_shuffle(rng):
    assert permutation_test(np.arange(20), np.arange(100, 120), 99, rng=rng).p_value == 0.01
    assert permutation_test([0, 0], [0, 0], 1, rng=rng).p_value == 1


@pytest.mark.parametrize("observed", [0, 6, 9, 13])
def test_the_p_value_matches_scipy_s_monte_carlo_test_with_ties(observed, rng):
    expected = stats.monte_carlo_test(
        [observed], lambda size: rng.binomial(12, 0.5, size), np.sum, alternative="greater"
    )
    assert p_value(observed, expected.null_distribution) == pytest.approx(expected.pvalue)


def test_one_sample_t_matches_scipy():
    assert t_test(A) == pytest.approx(tuple(stats.ttest_1samp(A, 0)))
    assert t_test(A, 0.45) == pytest.approx(tuple(stats.ttest_1samp(A, 0.45)))


@pytest.mark.parametrize(("a", "b"), [(A, B), (A, [2, 2]), ([2, 2, 2], B[:2])])
def test_welch_s_t_matches_scipy(a, b):
    summaries = [f(x) for x in (a, b) for f in (np.mean, lambda x: np.std(x, ddof=1), len)]
    expected = stats.ttest_ind_from_stats(*summaries, equal_var=False)
    assert welch_t_test(a, b) == pytest.approx(tuple(expected))


@pytest.mark.parametrize(
    "table",
    [[[12, 5], [7, 9]], [[10, 20], [20, 40]], [[9, 0, 4, 7], [3, 8, 6, 5], [1, 7, 7, 2]]],
)
def test_chi_square_matches_scipy(table):
    expected = stats.chi2_contingency(table, correction=False)
    assert chi_square_test(table) == pytest.approx((expected.statistic, expected.pvalue))


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (p_value, (np.nan, A), "observed statistic"),
        (p_value, (1, []), "simulated statistics"),
        (t_test, ([0.1, 0.1, 0.1],), "must vary"),
        (t_test, (A, np.nan), "null mean"),
        (welch_t_test, ([1, 1], [2, 2]), "must vary"),
        (welch_t_test, (A, [2]), "at least 2"),
        (chi_square_test, ([3, 4],), "two rows and two columns"),
        (chi_square_test, ([[3, 4]],), "two rows and two columns"),
        (chi_square_test, ([[0.1, 0.4], [0.3, 0.2]],), "counts"),
        (chi_square_test, ([[5, -1], [3, 2]],), "counts"),
        (chi_square_test, ([[0, 0], [3, 2]],), "empty"),
        (chi_square_test, ([[0, 1], [0, 2]],), "empty"),
    ],
)
def test_untestable_data_are_refused(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)


def test_no_shuffles_is_refused(rng):
    with pytest.raises(ValueError, match="one shuffle"):
        permutation_test(A, B, 0, rng=rng)

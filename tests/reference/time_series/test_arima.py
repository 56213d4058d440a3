import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, signal
from statsmodels.tsa.statespace.sarimax import SARIMAX

from reference.time_series.arima import Arima, arima
from reference.time_series.autoregression import forecasting

SHOCKS = np.random.default_rng(0).normal(size=300)
PROCESSES = [
    ([0.6], 1, [0.4]),
    ([0.5, -0.3], 0, [0.5, 0.2]),
    ([], 2, [-0.7]),
    ([], 0, [0.9]),
    ([0.7], 1, []),
    ([], 1, []),
]


def simulate(ar, d, ma):
    y = 0.5 + signal.lfilter([1, *ma], [1, *np.negative(ar)], SHOCKS)
    for _ in range(d):
        y = y.cumsum()
    return y


@pytest.mark.parametrize(("ar", "d", "ma"), PROCESSES)
def test_forecasts_and_intervals_match_statsmodels(ar, d, ma):
    y = simulate(ar, d, ma)
    theirs = SARIMAX(y, order=(len(ar), d, len(ma)), trend="c").filter([0.3, *ar, *ma, 2])
    expected = theirs.get_forecast(6)
    mean, lower, upper = forecasting(Arima(0.3, ar, d, ma, 2), y, 6)
    assert_allclose(mean, expected.predicted_mean, rtol=0, atol=1e-4)
    assert_allclose(np.column_stack([lower, upper]), expected.conf_int(), rtol=0, atol=1e-4)


@pytest.mark.parametrize(("ar", "d", "ma"), PROCESSES)
def test_the_fit_is_the_minimum_that_scipy_finds(ar, d, ma):
    y, p = simulate(ar, d, ma), len(ar)

    def shocks(parameters):
        c, phi, theta = np.split(parameters, [1, 1 + p])
        without_ar = signal.lfilter([1, *-phi], 1, np.diff(y, d))[p:] - c
        return signal.lfilter([1], [1, *theta], without_ar)

    best = optimize.least_squares(shocks, [0, *ar, *ma], ftol=1e-14, xtol=1e-14)
    ours = arima(y, p, d, len(ma))
    assert_allclose([ours.intercept, *ours.ar, *ours.ma], best.x, atol=1e-5)
    assert_allclose(ours.shocks(y), best.fun, atol=1e-4)
    assert ours.noise_variance == pytest.approx(np.mean(best.fun**2))


def test_without_a_constant_the_fit_is_close_to_maximum_likelihood():
    y = signal.lfilter([1, 0.4], [1, -0.6], SHOCKS).cumsum()
    ours, theirs = arima(y, 1, 1, 1, constant=False), SARIMAX(y, order=(1, 1, 1)).fit(disp=False)
    assert ours.intercept == 0
    assert_allclose([*ours.ar, *ours.ma, ours.noise_variance], theirs.params, atol=0.01)


def test_a_random_walk_has_only_its_variance_to_fit():
    assert arima([1, 4], 0, 1, 0, constant=False).noise_variance == 9


def test_the_fit_stays_invertible_where_the_least_squares_lie_beyond():
    # The shocks are 1 and 3 - θ, whose squares are least at θ = 3.
    assert 0.99 < arima([1, 3], 0, 0, 1, constant=False).ma[0] < 1


def test_a_short_history_counts_earlier_shocks_as_zero():
    assert Arima(0, [], 0, [0.5, 0.25], 1).extend([4], [0, 0, 0]).tolist() == [2, 1, 0]


def test_the_shortest_series_has_one_more_equation_than_unknowns():
    assert len(arima(SHOCKS[:6], 1, 1, 1).shocks(SHOCKS[:6])) == 4
    with pytest.raises(ValueError, match="too short"):
        arima(SHOCKS[:5], 1, 1, 1)


@pytest.mark.parametrize("orders", [(-1, 0, 0), (0, -1, 0), (0, 0, -1)])
def test_negative_orders_are_refused(orders):
    with pytest.raises(ValueError, match="negative"):
        arima(SHOCKS, *orders)

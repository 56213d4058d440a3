"""Figures for time series."""

import numpy as np

from figures.plots import Plot, bars, line, lines, plot, points
from reference.arrays import Array
from reference.time_series.arima import Arima, arima
from reference.time_series.autoregression import Autoregression, forecasting
from reference.time_series.patterns import (
    autocorrelation,
    moving_average,
    time_series_decomposition,
)
from reference.time_series.tables import forward_chained_splits


def _first_order(phi: float, n: int, seed: int = 2) -> Array:
    return Autoregression(0, [phi], 1).extend([0], np.random.default_rng(seed).normal(size=n))


def time_series_figure() -> Plot:
    trains, tests = zip(*forward_chained_splits(25, 4), strict=True)
    return plot(
        "Every fold is tested on what comes after its training data",
        "time",
        "fold",
        *(
            points(np.concatenate(times), np.repeat([1, 2, 3, 4], [len(t) for t in times]), label)
            for times, label in [(trains, "train"), (tests, "test")]
        ),
    )


def autocorrelation_figure() -> Plot:
    lags = np.arange(16)
    r = autocorrelation(_first_order(0.7, 2000), 15)
    return plot(
        "As autocorrelation falls, the variogram rises to its sill",
        "lag",
        "share of the variance",
        bars(lags, r, "autocorrelation"),
        line(lags, 1 - r, "variogram ÷ sill"),
    )


def moving_average_figure() -> Plot:
    times = np.arange(60)
    y = 4.0 * (times >= 30) + np.random.default_rng(0).normal(0, 0.6, 60)
    smooth = moving_average(y, 11)
    return plot(
        "Smoothing spreads a jump; a trailing window also delays it",
        "time",
        "value",
        points(times, y, "series"),
        line(times[5:-5], smooth, "centred, 11 steps"),
        line(times[10:], smooth, "trailing, 11 steps"),
    )


def time_series_decomposition_figure() -> list[Plot]:
    months = np.arange(72)
    noise = np.random.default_rng(0).normal(0, 0.4, 72)
    level = 20 - 0.1 * months + 2 * np.sin(2 * np.pi * months / 12) + noise
    times, trend, seasonal, residual = time_series_decomposition(level, 12)
    series = line(months, level, "series"), line(times, trend, "trend")
    return [
        plot(
            "The level varies each year around a falling trend", "month", "water level (m)", *series
        ),
        plot(
            "The seasonal part repeats exactly", "month", "seasonal part (m)", line(times, seasonal)
        ),
        plot(
            "The residual is what neither explains",
            "month",
            "residual (m)",
            points(times, residual),
        ),
    ]


def autoregressive_model_figure() -> list[Plot]:
    return [
        plot(title, "time", "value", line(np.arange(60), _first_order(phi, 60, seed=0)))
        for phi, title in [
            (0.9, "φ = 0.9: long periods on one side of the mean"),
            (0, "φ = 0: the same shocks, with no dependence"),
            (-0.9, "φ = −0.9: values alternate around the mean"),
        ]
    ]


def forecasting_figure() -> Plot:
    history, future = _first_order(0.9, 27), np.arange(27, 55)
    mean, lower, upper = forecasting(Autoregression(0, [0.9], 1), history, len(future))
    return plot(
        "The forecast approaches the mean while its interval widens",
        "time",
        "value",
        line(np.arange(27), history, "observed"),
        line(future, mean, "forecast"),
        lines(future, [lower, upper], "95 % interval"),
    )


def arima_figure() -> list[Plot]:
    shocks = np.random.default_rng(0).normal(size=80)
    y = Arima(0.2, [0.5], 1, [0.4], 1).extend([50, 50, 50], shocks)
    times, future = np.arange(80), np.arange(80, 110)
    mean, lower, upper = forecasting(arima(y, 1, 1, 1), y, len(future))
    return [
        plot(
            "The series has no fixed mean, so the interval keeps growing",
            "time",
            "value",
            line(times, y, "observed"),
            line(future, mean, "forecast"),
            lines(future, [lower, upper], "95 % interval"),
        ),
        plot("Its differences are stationary", "time", "change", line(times[1:], np.diff(y))),
    ]

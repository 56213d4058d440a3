"""Figures for what a sample can say about its population."""

import math

import numpy as np

from figures.plots import Plot, bars, line, lines, plot
from reference.arrays import Array
from reference.statistics.estimation import confidence_interval, prediction_interval, standard_error
from reference.statistics.moments import standard_deviation
from reference.statistics.resampling import bootstrap
from reference.statistics.sampling import sampling_bias
from reference.statistics.significance import shuffled_differences
from reference.statistics.summaries import histogram, quantile
from reference.statistics.tails import student_tails


def _binned(values: Array, bins: int) -> tuple[Array, Array]:
    edges, counts, _ = histogram(values, bins)
    return (edges[:-1] + edges[1:]) / 2, counts.astype(np.float64)


def sampling_bias_figure() -> Plot:
    rng = np.random.default_rng(1)
    field = rng.normal(15, 4, 5000)
    chances = np.exp(field / 8)
    n = np.unique(np.geomspace(3, 3000, 80).astype(int))

    def running_mean(p: Array | None) -> Array:
        return np.asarray(np.cumsum(rng.choice(field, n[-1], p=p))[n - 1] / n)

    return plot(
        f"With more data, the biased mean stays {sampling_bias(field, chances):.1f} too high",
        "number of samples",
        "mean porosity (%)",
        line(n, running_mean(chances / chances.sum()), "good rock preferred"),
        line(n, running_mean(None), "drawn at random"),
        line(n[[0, -1]], [field.mean()] * 2, "true mean"),
        x_scale="log",
    )


def confidence_interval_figure() -> Plot:
    samples = np.random.default_rng(8).normal(15, 3, (40, 10))
    ends = np.array([confidence_interval(sample) for sample in samples])
    places = np.arange(1, 41)[:, None]
    covers = (ends[:, 0] <= 15) & (ends[:, 1] >= 15)
    return plot(
        f"{covers.sum()} of these 40 intervals (95 % level) contain the true mean",
        "sample (10 values each)",
        "mean porosity (%)",
        lines(places[covers], ends[covers], "contains it"),
        lines(places[~covers], ends[~covers], "does not"),
        line([0, 41], [15, 15], "true mean"),
    )


def prediction_interval_figure() -> Plot:
    values = np.random.default_rng(1).normal(15, 3, 500)
    sizes = [5, 8, 12, 20, 35, 60, 100, 200, 500]
    kinds = {"for the next value": prediction_interval, "for the mean": confidence_interval}
    bands = []
    for name, interval in kinds.items():
        low, high = np.transpose([interval(values[:n]) for n in sizes])
        bands.append(lines(sizes, [low, high], name))
    return plot(
        "With more data, only the interval for the mean becomes narrow",
        "number of samples",
        "95 % limits of porosity (%)",
        *bands,
        x_scale="log",
    )


def bootstrap_figure() -> Plot:
    rng = np.random.default_rng(0)
    means = bootstrap([12, 18, 25, 31, 40, 55, 90, 310], np.mean, 1000, rng=rng)
    centres, counts = _binned(means, 12)
    low, high, top = quantile(means, 0.025), quantile(means, 0.975), counts.max()
    return plot(
        "Means of resamples from eight skewed values are skewed too",
        "mean permeability of a resample (mD)",
        "resamples",
        bars(centres, counts, "1000 resamples"),
        lines([[low], [high]], [0, top], "middle 95 %"),
    )


def hypothesis_test_figure() -> Plot:
    rng = np.random.default_rng(2)
    north, south = rng.normal(17, 3, 12), rng.normal(15, 3, 12)
    gap = abs(north.mean() - south.mean())
    centres, counts = _binned(shuffled_differences(north, south, 2000, rng=rng), 21)
    top = counts.max()
    return plot(
        "The test rejects if few shuffles fall outside the two lines",
        "difference between the group means",
        "shuffles",
        bars(centres, counts, "labels shuffled"),
        lines([[-gap], [gap]], [0, top], "± observed difference"),
    )


def t_test_figure() -> Plot:
    t = np.linspace(0, 4.5, 46)
    return plot(
        "A small sample needs a larger t to reach the same p-value",
        "|t|",
        "two-sided p-value",
        *(line(t, [student_tails(value, n - 1) for value in t], f"n = {n}") for n in (3, 6, 30)),
        line([0, 4.5], [0.05, 0.05], "0.05"),
        y_scale="log",
    )


def p_value_figure() -> Plot:
    improved = np.arange(13)
    chances = np.array([math.comb(12, k) for k in range(13)]) / 2**12
    is_extreme = improved >= 9
    p = chances[is_extreme].sum()
    return plot(
        f"If 9 wells improve, p is the sum of the bars from 9 to 12: {p:.3f}",
        "wells that improve, out of 12",
        "probability if there is no effect",
        bars(improved[~is_extreme], chances[~is_extreme], "less extreme"),
        bars(improved[is_extreme], chances[is_extreme], "at least as extreme"),
    )


def standard_error_figure() -> Plot:
    samples = np.random.default_rng(0).normal(15, 3, (50, 500))
    sizes = [10, 15, 25, 40, 60, 100, 200, 500]
    deviations = [np.mean([standard_deviation(x[:n]) for x in samples]) for n in sizes]
    errors = [np.mean([standard_error(x[:n]) for x in samples]) for n in sizes]
    return plot(
        "More data reduce the standard error, not the standard deviation",
        "sample size",
        "average over 50 samples",
        line(sizes, deviations, "standard deviation"),
        line(sizes, errors, "standard error"),
        x_scale="log",
    )

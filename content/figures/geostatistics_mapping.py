"""Figures on estimation and simulation, most of them along one line of six wells."""

import numpy as np

from figures.geostatistics_continuity import transect
from figures.plots import Plot, bars, heatmap, line, plot, points
from reference.arrays import Array
from reference.geostatistics.continuity import Variogram, spherical
from reference.geostatistics.estimation import estimation_variance, inverse_distance_weighting
from reference.geostatistics.grids import Grid
from reference.geostatistics.kriging import cokriging, indicator_kriging, kriging, kriging_variance
from reference.geostatistics.measures import local_measure
from reference.geostatistics.simulation import (
    indicator_simulation,
    sequential_gaussian_simulation,
    stochastic_simulation,
)
from reference.geostatistics.variography import experimental_variogram

WELLS = np.array([8, 20, 24, 28, 50, 62])
POROSITY = np.array([12, 17, 19, 18, 11, 14])
LINE = np.arange(101)
MODEL = Variogram(spherical, 25, sill=9)
DATA = points(WELLS, POROSITY, "data")


def _sampled_truth(length: int, every: int, model: Variogram) -> tuple[Array, Array, slice]:
    return *transect(length, model, seed=5), slice(None, None, every)


def inverse_distance_weighting_figure() -> Plot:
    curves = [
        line(LINE, inverse_distance_weighting(WELLS, POROSITY, LINE, power), f"power {power}")
        for power in (1, 2, 8)
    ]
    title = "A low power makes sharp peaks; a high power makes steps"
    return plot(title, "location", "porosity (%)", *curves, DATA)


def estimation_variance_figure() -> Plot:
    data, shares = [0, 20], np.linspace(-0.25, 1.25, 61)
    variances = [estimation_variance(data, [share, 1 - share], 5, MODEL) for share in shares]
    best = kriging(data, [0, 0], [5], MODEL).weights[0, 0]
    return plot(
        "Every choice of weights has a variance; kriging finds the lowest",
        "weight on the nearer of two data (the other gets the rest)",
        "estimation variance",
        line(shares, variances, "any weights"),
        points([best], kriging_variance(data, [5], MODEL), "ordinary kriging"),
    )


def kriging_figure() -> list[Plot]:
    kriged = kriging(WELLS, POROSITY, LINE, MODEL)
    return [
        plot(
            "Kriging matches every datum, and far away gives the mean",
            "location",
            "porosity (%)",
            line(LINE, kriged.estimates, "ordinary kriging"),
            DATA,
        ),
        plot(
            "Weights for location 39: the datum at 28 screens 24 and 20",
            "location of the datum",
            "weight",
            bars(WELLS, kriged.weights[39]),
        ),
    ]


def kriging_variance_figure() -> Plot:
    return plot(
        "Zero at the data, largest far from them, whatever their values",
        "location",
        "kriging variance (the sill is 9)",
        line(LINE, kriging_variance(WELLS, LINE, MODEL), "ordinary"),
        line(LINE, kriging_variance(WELLS, LINE, MODEL, simple=True), "simple"),
        points(WELLS, np.zeros(len(WELLS)), "data"),
    )


def cokriging_figure() -> Plot:
    model, correlation = Variogram(spherical, 20), 0.9
    x, truth, wells = _sampled_truth(101, 50, model)
    _, unrelated = transect(len(x), model, seed=1)
    seismic = correlation * truth + np.sqrt(1 - correlation**2) * unrelated
    both = cokriging(x[wells], truth[wells], x[::2], seismic[::2], x, model, correlation)
    return plot(
        "A dense second variable supplies the shape between three wells",
        "location",
        "standardized value",
        line(x, truth, "truth"),
        line(x, kriging(x[wells], truth[wells], x, model, mean=0).estimates, "kriging"),
        line(x, both.estimates, "cokriging"),
        points(x[wells], truth[wells], "wells"),
    )


def indicator_kriging_figure() -> Plot:
    cuts = np.arange(10.5, 20)
    models = [Variogram(spherical, 25)] * len(cuts)
    targets = [22, 55, 95]
    cdfs = indicator_kriging(WELLS, POROSITY, targets, cuts, models)
    labels = ["among high data", "among low data", "far from all data"]
    curves = [line(cuts, cdf, label) for cdf, label in zip(cdfs, labels, strict=True)]
    title = "Each location gets its own cumulative distribution"
    return plot(title, "porosity threshold (%)", "P(Z ≤ threshold)", *curves)


def stochastic_simulation_figure() -> Plot:
    maps = stochastic_simulation(WELLS, POROSITY, LINE, MODEL, 2, rng=np.random.default_rng(0))
    return plot(
        "Realizations agree at the data and differ between them",
        "location",
        "porosity (%)",
        *(line(LINE, z, f"realization {k}") for k, z in enumerate(maps, start=1)),
        line(LINE, kriging(WELLS, POROSITY, LINE, MODEL).estimates, "kriging"),
        DATA,
    )


def sequential_gaussian_simulation_figure() -> Plot:
    model = Variogram(spherical, 15)
    x, scores, wells = _sampled_truth(91, 6, model)
    permeability = 100 * np.exp(0.6 * scores[wells])
    z = sequential_gaussian_simulation(
        x[wells], permeability, x, model, rng=np.random.default_rng(0)
    )
    return plot(
        "A realization passes through every datum, yet stays rough",
        "location",
        "permeability (mD)",
        line(x, z, "realization"),
        points(x[wells], permeability, "data"),
    )


def indicator_simulation_figure() -> Plot:
    wells, facies = np.array([[2, 1], [12, 4], [4, 6], [13, 8]]), np.array([1, 0, 0, 1])
    nodes = Grid((0, 0), (1, 1), (16, 10)).centres()
    model = Variogram(spherical, 24, minor_range=4, azimuth=90)
    z = indicator_simulation(wells, facies, nodes, model, [0.6, 0.4], rng=np.random.default_rng(0))
    return plot(
        "Sand (1) and shale (0) stretch along the longer range",
        "east",
        "north",
        heatmap(np.arange(16), np.arange(10), z.reshape(10, 16), "facies"),
        points(wells[facies == 1, 0], wells[facies == 1, 1], "sand wells"),
        points(wells[facies == 0, 0], wells[facies == 0, 1], "shale wells"),
        equal_axes=True,
    )


def local_measure_figure() -> Plot:
    maps = stochastic_simulation(WELLS, POROSITY, LINE, MODEL, 100, rng=np.random.default_rng(0))
    return plot(
        "The chance of porosity above 15 %, at each location",
        "location",
        "share of 100 realizations",
        line(LINE, local_measure(maps, lambda z: np.mean(z > 15)), "probability"),
        points(WELLS, (POROSITY > 15).astype(float), "data"),
    )


def _truth_and_two_maps() -> tuple[Array, dict[str, Array]]:
    model = Variogram(spherical, 6)
    x, truth, wells = _sampled_truth(361, 6, model)
    rng = np.random.default_rng(0)
    return x, {
        "truth": truth,
        "kriging": kriging(x[wells], truth[wells], x, model, mean=0).estimates,
        "simulation": stochastic_simulation(x[wells], truth[wells], x, model, 1, 0, rng=rng)[0],
    }


def local_accuracy_figure() -> Plot:
    _, maps = _truth_and_two_maps()
    truth, shares = maps.pop("truth"), np.linspace(0, 1, 41)
    curves = [line(shares, np.quantile(abs(z - truth), shares), name) for name, z in maps.items()]
    title = "At single locations, kriging has the smaller errors"
    return plot(title, "share of locations", "absolute error is at most", *curves)


def global_accuracy_figure() -> Plot:
    x, maps = _truth_and_two_maps()
    lags = np.arange(1, 9)
    curves = [line(lags, experimental_variogram(x, z, lags), name) for name, z in maps.items()]
    return plot(
        "Simulation varies as the truth does; kriging is too smooth", "lag h", "γ(h)", *curves
    )

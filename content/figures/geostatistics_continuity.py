"""Figures on spatial continuity, trends, scale and sampling."""

from itertools import combinations

import numpy as np

from figures.plots import Plot, bars, heatmap, line, lines, plot, points
from reference.arrays import Array
from reference.features.distances import pairwise_distances
from reference.geostatistics.continuity import (
    Variogram,
    covariance_function,
    exponential,
    gaussian,
    spherical,
)
from reference.geostatistics.declustering import (
    cell_declustering,
    declustering,
    kriging_based_declustering,
    polygonal_declustering,
)
from reference.geostatistics.fields import random_function, realization, same_histogram_two_maps
from reference.geostatistics.grids import Grid, block_average, volume_variance_relation
from reference.geostatistics.sources import soft_data_calibration
from reference.geostatistics.trends import HybridModel, trend_model, windowed_statistics
from reference.geostatistics.variography import (
    experimental_variogram,
    indicator_variogram,
    nugget_effect,
)


def transect(length: int, model: Variogram, seed: int) -> tuple[Array, Array]:
    x = np.arange(float(length))
    return x, realization(random_function(x, model), rng=np.random.default_rng(seed))


def geostatistics_figure() -> list[Plot]:
    axis = np.arange(20)
    nodes = Grid((0, 0), (1, 1), (20, 20)).centres()
    maps = same_histogram_two_maps(nodes, Variogram(spherical, 12), rng=np.random.default_rng(3))
    titles = ["400 values in their places: highs connect", "The same 400 values, shuffled"]
    return [
        plot(title, "east", "north", heatmap(axis, axis, z.reshape(20, 20), "z"), equal_axes=True)
        for title, z in zip(titles, maps, strict=True)
    ]


def random_function_figure() -> Plot:
    model = Variogram(gaussian, 25)
    draws = [line(*transect(100, model, seed), f"realization {seed}") for seed in (1, 2, 3)]
    return plot("One random function, three of its outcomes", "location", "z", *draws)


def stationarity_figure() -> list[Plot]:
    x, z = transect(200, Variogram(spherical, 4), seed=0)
    cases = {
        "Window means agree: one mean describes the line": z,
        "Window means rise: no single mean describes the line": z + 0.04 * x,
    }
    return [
        plot(
            title,
            "location",
            "z",
            points(x, values, "data"),
            line(x, np.repeat(windowed_statistics(values, 50).means, 50), "window mean"),
        )
        for title, values in cases.items()
    ]


def variogram_figure() -> list[Plot]:
    model = Variogram(spherical, 12, nugget=0.2)
    x, z = transect(400, model, seed=3)
    lags, h = np.arange(1, 21), np.linspace(0.01, 20, 100)
    shapes = {"spherical": spherical, "exponential": exponential, "Gaussian": gaussian}
    return [
        plot(
            "From a nugget of 0.2 to a sill of 1 at a range of 12",
            "lag h",
            "γ(h)",
            points(lags, experimental_variogram(x, z, lags), "experimental"),
            line([0, np.nan, *h], [0, np.nan, *model(h)], "model"),
        ),
        plot(
            "Same range and sill: the shapes differ most at short lags",
            "lag h",
            "γ(h)",
            *(line(h, Variogram(shape, 12)(h), name) for name, shape in shapes.items()),
        ),
    ]


def covariance_function_figure() -> Plot:
    model, h = Variogram(spherical, 100, sill=4), np.linspace(0, 150, 76)
    return plot(
        "Covariance and variogram always add up to the sill",
        "lag h (m)",
        "C(h) and γ(h)",
        line(h, covariance_function(model, h), "covariance C(h)"),
        line(h, model(h), "variogram γ(h)"),
    )


def nugget_effect_figure() -> Plot:
    x, smooth = transect(300, Variogram(spherical, 20), seed=0)
    noisy = smooth + np.random.default_rng(1).normal(0, np.sqrt(0.5), len(x))
    lags = np.arange(1, 13)
    nuggets = [nugget_effect(x, z, lags[:4]) for z in (smooth, noisy)]
    return plot(
        "Noise of variance 0.5 raises the whole variogram by about 0.5",
        "lag h",
        "γ(h)",
        line(lags, experimental_variogram(x, smooth, lags), "exact values"),
        line(lags, experimental_variogram(x, noisy, lags), "with noise"),
        points([0, 0], nuggets, "nuggets, extrapolated"),
    )


def indicator_variogram_figure() -> Plot:
    x, background = transect(300, Variogram(spherical, 30), seed=2)
    spikes = np.random.default_rng(0).random(len(x)) < 0.2
    z, lags = background + 10 * spikes, np.arange(1, 21)
    curves = [
        line(lags, indicator_variogram(x, z, np.quantile(z, p), lags) / (p * (1 - p)), label)
        for p, label in ((0.2, "lowest fifth"), (0.8, "highest fifth"))
    ]
    title = "Here the lows form patches, while the highs are isolated"
    return plot(title, "lag h", "indicator variogram ÷ sill", *curves)


def trend_model_figure() -> list[Plot]:
    x, residual = transect(150, Variogram(spherical, 6), seed=0)
    z = 22 - 0.06 * x + residual
    trend, lags = trend_model(x, z).predict(x), np.arange(2, 61, 2)
    return [
        plot(
            "Porosity falls steadily with depth",
            "depth (m)",
            "porosity (%)",
            points(x, z, "data"),
            line(x, trend, "trend"),
        ),
        plot(
            "The variogram becomes flat only after the trend is removed",
            "lag h (m)",
            "γ(h)",
            line(lags, experimental_variogram(x, z, lags), "data"),
            line(lags, experimental_variogram(x, z - trend, lags), "residuals"),
        ),
    ]


def hybrid_model_figure() -> Plot:
    wells, porosity, x = [5, 20, 35, 50, 65], [11, 15, 13, 19, 18], np.arange(101)
    hybrid = HybridModel(wells, porosity, Variogram(spherical, 15, sill=2))
    return plot(
        "The trend sets the level; the residual makes it match the data",
        "location",
        "porosity (%)",
        line(x, hybrid.trend.predict(x), "trend"),
        line(x, hybrid.simulate(x, 1, rng=np.random.default_rng(0))[0], "trend + residual"),
        points(wells, porosity, "data"),
    )


def volume_support_figure() -> Plot:
    x, z = transect(200, Variogram(spherical, 8), seed=0)
    return plot(
        "A larger support has the same mean but fewer extremes",
        "location",
        "z",
        line(x, z, "single cells"),
        line(x, np.repeat(block_average(z, 20), 20), "blocks of 20"),
    )


def volume_variance_relation_figure() -> Plot:
    lengths, model = np.arange(0, 61, 2), Variogram(spherical, 10)
    cell_centres = (np.arange(50) + 0.5) / 50
    splits = np.array([volume_variance_relation(size * cell_centres, model) for size in lengths])
    return plot(
        "As blocks grow, variance moves from between them to within them",
        "block length (the range is 10)",
        "variance",
        line(lengths, splits[:, 0], "within blocks"),
        line(lengths, splits[:, 1], "between blocks"),
    )


def soft_data_figure() -> Plot:
    rng = np.random.default_rng(0)
    impedance, readings = rng.uniform(5, 9, 40), np.array([5.0, 9.0])
    porosity = 40 - 3 * impedance + rng.normal(0, 2, 40)
    means, scatter = soft_data_calibration(impedance, porosity, readings)
    band = [means - 2 * scatter, means + 2 * scatter]
    return plot(
        "A soft reading gives an interval for porosity, not one value",
        "acoustic impedance (km/s × g/cm³)",
        "porosity (%)",
        points(impedance, porosity, "wells"),
        line(readings, means, "calibration"),
        lines(readings, band, "± 2 standard deviations"),
    )


def _clustered_survey() -> tuple[Array, Array, Array]:
    """An even survey of a line, infilled around its peak: locations, values, true profile."""
    x = np.arange(100)
    truth = 10 + 12 * np.exp(-(((x - 70) / 12) ** 2))
    wells = np.array([10, 30, 50, 62, 65, 68, 70, 72, 75, 78, 90])
    return wells + 0.5, truth[wells], truth


def declustering_figure() -> Plot:
    wells, values, truth = _clustered_survey()
    x, ends = np.arange(100) + 0.5, [0, 100]
    corrected = declustering(values, polygonal_declustering(wells, x)).mean
    return plot(
        "Extra wells at the peak raise the mean; weights correct it",
        "location",
        "porosity (%)",
        line(x, truth, f"truth (mean {truth.mean():.1f})"),
        points(wells, values, "data"),
        line(ends, [values.mean()] * 2, f"naive mean {values.mean():.1f}"),
        line(ends, [corrected] * 2, f"declustered mean {corrected:.1f}"),
    )


def cell_declustering_figure() -> Plot:
    wells, values, truth = _clustered_survey()
    sizes = np.geomspace(1, 1000, 25)
    means = [declustering(values, cell_declustering(wells, size, 8)).mean for size in sizes]
    return plot(
        "Tiny cells and huge cells both give the naive mean",
        "cell size",
        "mean porosity (%)",
        line(sizes, means, "declustered mean"),
        line(sizes[[0, -1]], [truth.mean()] * 2, "true mean"),
        line(sizes[[0, -1]], [values.mean()] * 2, "naive mean"),
        x_scale="log",
    )


def _polygon_edges(wells: Array, width: float) -> Array:
    """The two ends of the stretch of each bisector on which its wells are the nearest."""
    ends = []
    for a, b in combinations(wells, 2):
        direction = np.array([a[1] - b[1], b[0] - a[0]]) / np.linalg.norm(b - a)
        bisector = (a + b) / 2 + np.outer(np.linspace(-width, width, 801), direction)
        nearest = pairwise_distances(bisector, wells).min(axis=1)
        shared = np.isclose(nearest, np.linalg.norm(bisector - a, axis=1))
        edge = bisector[shared & ((bisector >= 0) & (bisector <= width)).all(axis=1)]
        if len(edge):
            ends.append(edge[[0, -1]])
    return np.array(ends)


def polygonal_declustering_figure() -> Plot:
    wells = np.array([[3, 4], [4, 16], [16, 3], [13, 13], [15, 12], [14, 15], [17, 16], [12, 16]])
    nodes = Grid((0.125, 0.125), (0.25, 0.25), (80, 80)).centres()
    lone = polygonal_declustering(wells, nodes) > 1
    edges = _polygon_edges(wells, 20)
    return plot(
        "Isolated data have large polygons, and so large weights",
        "east",
        "north",
        lines(edges[..., 0], edges[..., 1], "polygon edges"),
        points(wells[lone, 0], wells[lone, 1], "weight above 1"),
        points(wells[~lone, 0], wells[~lone, 1], "weight below 1"),
        equal_axes=True,
    )


def kriging_based_declustering_figure() -> Plot:
    wells, _, _ = _clustered_survey()
    weights, uncorrelated = (
        kriging_based_declustering(wells, np.arange(100) + 0.5, Variogram(exponential, 40, 1, c0))
        for c0 in (0, 1)
    )
    return plot(
        "Crowded data share their weight, unless nothing is correlated",
        "location of the datum",
        "weight",
        bars(wells, weights, "range of 40"),
        line(wells, uncorrelated, "pure nugget"),
    )

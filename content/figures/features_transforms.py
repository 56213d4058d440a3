"""Figures for scaling, recoding and expanding features."""

import numpy as np

from figures.plots import Plot, bars, line, plot, points
from reference.arrays import Array
from reference.features.anamorphosis import gaussian_anamorphosis
from reference.features.basis import basis_expansion, basis_function, hermite_polynomial
from reference.features.distances import minkowski_distance
from reference.features.encoding import indicator_transform, k_bins_discretization
from reference.features.scaling import affine_correction, standardization
from reference.linear_models.least_squares import linear_regression


def _histogram(title: str, x_label: str, values: Array) -> Plot:
    counts, edges = np.histogram(values, bins=15)
    return plot(title, x_label, "samples", bars((edges[:-1] + edges[1:]) / 2, counts))


def _skewed_permeability() -> Array:
    return np.random.default_rng(1).lognormal(4, 0.7, 300)


def gaussian_anamorphosis_figure() -> list[Plot]:
    values = _skewed_permeability()
    table = gaussian_anamorphosis(values)
    return [
        _histogram("The data are skewed", "permeability (mD)", values),
        plot(
            "The mapping spreads low values and compresses high ones",
            "permeability (mD)",
            "normal score",
            line(table.values, table.scores),
        ),
        _histogram("The scores are Gaussian", "normal score", table.transform(values)),
    ]


def indicator_transform_figure() -> Plot:
    thresholds = np.linspace(4, 26, 221)
    return plot(
        "An exact datum gives a step, an uncertain one a smooth rise",
        "porosity threshold (%)",
        "indicator",
        line(thresholds, indicator_transform(8, thresholds), "exactly 8"),
        line(thresholds, indicator_transform(16, thresholds, std=3), "Gaussian, mean 16, std 3"),
    )


def k_bins_discretization_figure() -> list[Plot]:
    values = _skewed_permeability()
    titles = {
        "Equal widths put most skewed data in one bin": k_bins_discretization(values, 5),
        "Quantile bins hold equal counts": k_bins_discretization(values, 5, "quantile"),
    }
    return [
        plot(title, "bin", "samples", bars(range(5), bins.one_hot(values).sum(axis=0)))
        for title, bins in titles.items()
    ]


def standardization_figure() -> list[Plot]:
    values = _skewed_permeability()
    scaled = standardization(values).transform(values)
    return [
        _histogram("Before: skewed, in physical units", "permeability (mD)", values),
        _histogram("After: a new axis, and just as skewed", "standard deviations", scaled),
    ]


def affine_correction_figure() -> Plot:
    values = np.sort(8 + np.random.default_rng(0).gamma(2, 3, 200))
    cumulative = np.linspace(0, 1, len(values))
    return plot(
        "The distribution moves and narrows, but keeps its shape",
        "porosity (%)",
        "cumulative probability",
        line(values, cumulative, "original"),
        line(affine_correction(values, 20, 2), cumulative, "mean 20, std 2"),
    )


def basis_function_figure() -> list[Plot]:
    x = np.linspace(0, 8, 81)
    h1, h2, h3 = (basis_function(x, centre, width=1) for centre in (2, 4, 6))
    return [
        plot(
            "Three radial basis functions: one shape, three centres",
            "x",
            "value",
            line(x, h1, "$h_1$"),
            line(x, h2, "$h_2$"),
            line(x, h3, "$h_3$"),
        ),
        plot(
            "Their linear combination $2h_1 - h_2 + h_3$", "x", "value", line(x, 2 * h1 - h2 + h3)
        ),
    ]


def basis_expansion_figure() -> Plot:
    t = np.linspace(0, 12, 60)
    y = 0.4 * t + 2 * np.sin(t + 1) + np.random.default_rng(0).normal(0, 0.4, len(t))
    H = basis_expansion(t, [lambda x: x, np.sin, np.cos])
    return plot(
        "One linear method fits a line or a wave, given the columns",
        "x",
        "y",
        points(t, y, "data"),
        line(t, linear_regression(t, y).predict(t), "x alone"),
        line(t, linear_regression(H, y).predict(H), "x, sin x, cos x"),
    )


def hermite_polynomial_figure() -> list[Plot]:
    x = np.linspace(-2.5, 2.5, 101)
    titles = {
        "Orders 1 and 2 cross zero once and twice": (1, 2),
        "Orders 3 and 4 cross it three and four times": (3, 4),
    }
    return [
        plot(
            title,
            "x",
            "value",
            *(line(x, hermite_polynomial(x, k), f"order {k}") for k in orders),
            line(x[[0, -1]], [0, 0], "zero"),
        )
        for title, orders in titles.items()
    ]


def minkowski_distance_figure() -> Plot:
    angles = np.linspace(0, 2 * np.pi, 121)
    rays = np.column_stack([np.cos(angles), np.sin(angles)])
    outlines = []
    for p, name in [(1, "p = 1"), (2, "p = 2"), (np.inf, "p = ∞")]:
        x, y = rays.T / [minkowski_distance(ray, [0, 0], p) for ray in rays]
        outlines.append(line(x, y, name))
    return plot(
        "Points at distance 1 from the origin: diamond, circle, square",
        "feature 1",
        "feature 2",
        *outlines,
        equal_axes=True,
    )

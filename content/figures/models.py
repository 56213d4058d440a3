"""Figures for the kinds of model, and for neighbours."""

import numpy as np

from figures.plots import Plot, Series, line, plot, points
from reference.arrays import Array
from reference.linear_models.logistic import logistic_regression
from reference.models.families import (
    deterministic_model,
    nonparametric_model,
    parametric_model,
    stochastic_model,
)
from reference.models.neighbours import k_nearest_neighbours
from reference.models.tasks import regression


def noisy_wave(n: int) -> tuple[Array, Array, Array]:
    """Noisy samples of one period of a sine, and a grid to draw fits on."""
    rng = np.random.default_rng(3)
    x = np.sort(rng.uniform(0, 6, n))
    return x, np.sin(x) + rng.normal(0, 0.3, n), np.linspace(0, 6, 200)


def scatter(X: Array, label: str) -> Series:
    return points(X[:, 0], X[:, 1], label)


def regression_figure() -> Plot:
    depth = np.repeat([1.0, 1.5, 2, 2.5, 3, 3.5], 10)
    porosity = 45 * np.exp(-depth / 2) + np.random.default_rng(0).normal(0, 2, len(depth))
    fit = regression(depth, porosity)
    return plot(
        "Regression follows the mean response; the scatter remains",
        "depth (km)",
        "porosity (%)",
        points(depth, porosity, "samples"),
        line(fit.levels, fit.means, "mean at each depth"),
    )


def classification_figure() -> Plot:
    fractured = np.repeat([0, 1], 25)
    X = np.random.default_rng(1).normal(size=(50, 2)) + np.outer(fractured, [1, 1.8])
    b0, b1, b2 = logistic_regression(X, fractured).coefficients[0]
    ends = np.array([X[:, 0].min(), X[:, 0].max()])
    # A boundary is where the odds of a fracture equal the ratio of the two costs.
    boundaries = [
        line(ends, (np.log(1 / cost) - b0 - b1 * ends) / b2, label)
        for cost, label in [(1, "equal costs"), (9, "costs 9 to 1")]
    ]
    return plot(
        "If false negatives cost more, the region called fractured grows",
        "x₁",
        "x₂",
        *boundaries,
        scatter(X[fractured == 0], "intact"),
        scatter(X[fractured == 1], "fractured"),
    )


def two_peaks_figure() -> Plot:
    rng = np.random.default_rng(0)
    porosity = np.concatenate([rng.normal(8, 2, 100), rng.normal(22, 2.5, 100)])
    grid = np.linspace(-2, 32, 150)
    return plot(
        "A nonparametric fit finds both peaks; one Gaussian cannot",
        "porosity (%)",
        "density",
        line(grid, parametric_model(porosity).density(grid), "parametric"),
        line(grid, nonparametric_model(porosity, 1.2).density(grid), "nonparametric"),
    )


def stochastic_model_figure() -> Plot:
    months = np.arange(37)
    histories = stochastic_model(100, 0.04, 36, 0.08, 3, rng=np.random.default_rng(1))
    return plot(
        "The same inputs give a different history on every run",
        "month",
        "production rate",
        line(months, deterministic_model(100, 0.04, 36), "deterministic"),
        *(line(months, rates, f"run {run}") for run, rates in enumerate(histories, 1)),
    )


def k_nearest_neighbours_figure() -> list[Plot]:
    x, y, grid = noisy_wave(40)
    return [
        plot(
            f"k = {k} {verdict}",
            "x",
            "y",
            line(grid, k_nearest_neighbours(x, y, k).predict(grid), "prediction"),
            points(x, y, "data"),
        )
        for k, verdict in [
            (1, "fits the noise"),
            (7, "follows the true curve"),
            (30, "smooths too much"),
        ]
    ]

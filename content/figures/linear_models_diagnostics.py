"""Figures for residuals: their patterns, their spread and their total size."""

import numpy as np

from figures.plots import Plot, line, plot, points
from reference.arrays import Array
from reference.linear_models.diagnostics import regression_residuals
from reference.linear_models.norms import norm


def _residual_plot(title: str, x: Array, y: Array) -> Plot:
    zero = line([x.min(), x.max()], [0, 0])
    return plot(title, "x", "residual", zero, points(x, regression_residuals(x, y)))


def residual_figure() -> list[Plot]:
    x, noise = np.linspace(0, 10, 40), np.random.default_rng(3).normal(size=40)
    return [
        _residual_plot("A line fitted to linear data leaves no pattern", x, 2 * x + noise),
        _residual_plot("A line fitted to curved data leaves a curve", x, 0.4 * x**2 + noise),
    ]


def homoscedasticity_figure() -> list[Plot]:
    x, noise = np.linspace(0.5, 10, 120), np.random.default_rng(4).normal(size=120)
    return [
        _residual_plot("Homoscedastic: the spread is constant", x, 2 * x + noise),
        _residual_plot("Heteroscedastic: the spread grows with x", x, 2 * x + x * noise / 3),
    ]


def norm_figure() -> Plot:
    y, constants = np.array([1, 2, 3, 4, 15]), np.linspace(0, 10, 41)
    orders = {"L1": 1, "L2": 2, "L∞": np.inf}
    curves = {name: [norm(y - c, p) for c in constants] for name, p in orders.items()}
    best = [constants[np.argmin(sizes)] for sizes in curves.values()]
    return plot(
        "A higher order moves the best prediction towards the outlier",
        "constant prediction for 1, 2, 3, 4, 15",
        "norm of the residuals",
        *(line(constants, sizes, name) for name, sizes in curves.items()),
        points(best, [min(sizes) for sizes in curves.values()], "minimum"),
    )

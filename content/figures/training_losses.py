"""Figures for fitting, and for the losses of regression."""

import numpy as np

from figures.plots import Plot, line, lines, plot, points
from reference.training.fitting import fit_falling_ball
from reference.training.gradients import huber_loss_gradient
from reference.training.losses import (
    loss_function,
    mean_absolute_error,
    mean_squared_error,
    root_mean_squared_error,
)
from reference.training.objectives import chi_square_line, inlier_share, three_lines


def model_fitting_figure() -> Plot:
    times = np.linspace(0, 2, 11)
    heights = 20 - 9.81 * times**2 / 2 + np.random.default_rng(0).normal(scale=0.02, size=11)
    fall = fit_falling_ball(times, heights)
    t = np.linspace(0, 2, 60)
    return plot(
        f"Of all parabolas, the closest has g = {fall.gravity:.1f} m/s²",
        "time (s)",
        "height (m)",
        line(t, fall.height + fall.velocity * t - fall.gravity * t**2 / 2, "best fit"),
        line(t, 20 - 7 * t**2 / 2, "a guess, g = 7"),
        points(times, heights, "measured"),
    )


def objective_function_figure() -> Plot:
    x, y = [0, 1, 2, 3, 4], [0, 1, 2, 3, 9]
    lines = [line(x, fit.predict(x), name) for name, fit in three_lines(x, y, 30).items()]
    return plot(
        "One data set, three objectives, three best lines", "x", "y", *lines, points(x, y, "data")
    )


def loss_function_figure() -> Plot:
    e = np.linspace(-2.5, 2.5, 101)
    names = ("squared", "absolute", "huber")
    return plot(
        "Losses differ most in the cost of a large residual",
        "residual",
        "cost",
        *(line(e, loss_function(name, e, np.zeros_like(e)), name.title()) for name in names),
    )


def mean_absolute_error_figure() -> list[Plot]:
    y = [1, 2, 3, 4, 20]
    guesses = np.linspace(0, 10, 101)
    panels = [
        ("For 1, 2, 3, 4, 20 the MAE is least at the median, 3", "MAE", mean_absolute_error),
        ("The MSE is least at the mean, 6, which the 20 raises", "MSE", mean_squared_error),
    ]
    return [
        plot(title, "constant prediction", name, line(guesses, [loss(y, [c] * 5) for c in guesses]))
        for title, name, loss in panels
    ]


def root_mean_squared_error_figure() -> Plot:
    sizes = np.arange(1, 21)
    errors = [[1] * 9 + [size] for size in sizes.tolist()]
    return plot(
        "One large residual raises the RMSE much more than the MAE",
        "size of one residual (the other nine are 1)",
        "score",
        line(sizes, [root_mean_squared_error(e, np.zeros(10)) for e in errors], "RMSE"),
        line(sizes, [mean_absolute_error(e, np.zeros(10)) for e in errors], "MAE"),
    )


def huber_loss_figure() -> list[Plot]:
    e = np.linspace(-3, 3, 121)
    slope = [-huber_loss_gradient([residual], [0]).item() for residual in e]
    return [
        plot(
            "Beyond δ = 1 a straight line replaces the parabola",
            "residual",
            "cost",
            line(e, e**2 / 2, "half the square"),
            line(e, loss_function("huber", e, np.zeros_like(e)), "Huber"),
        ),
        plot(
            "So the slope is never steeper than δ",
            "residual",
            "slope of the cost",
            line(e, e, "half the square"),
            line(e, slope, "Huber"),
        ),
    ]


def chi_square_objective_figure() -> Plot:
    x = np.arange(6.0)
    y = np.array([0.1, 0.9, 2.1, 2.9, 6.0, 8.0])
    sigma = np.array([0.5, 0.5, 0.5, 0.5, 2.5, 3.0])
    return plot(
        "The χ² line follows the points with small error bars",
        "x",
        "y",
        lines(x[:, None], np.column_stack([y - sigma, y + sigma]), "±σ"),
        line(x, chi_square_line(x, y, sigma).predict(x), "least χ²"),
        line(x, chi_square_line(x, y, np.ones(6)).predict(x), "equal weights"),
        points(x, y, "data"),
    )


def inlier_figure() -> Plot:
    rng = np.random.default_rng(1)
    observed = rng.uniform(8, 28, size=40)
    predicted = observed + 1.5 * rng.standard_t(3, size=40)
    inside = np.abs(observed - predicted) <= 2
    return plot(
        f"{100 * inlier_share(observed, predicted, 2):.0f} % of the predictions are within ±2",
        "observed porosity (%)",
        "predicted porosity (%)",
        lines([8, 28], [[6, 26], [10, 30]], "edges of the band"),
        points(observed[inside], predicted[inside], "inliers"),
        points(observed[~inside], predicted[~inside], "outside the band"),
    )

"""Figures for optimization."""

from collections.abc import Callable

import numpy as np

from figures.plots import Plot, line, plot, points
from reference.arrays import Array, Integers
from reference.optimization.descent import (
    adam,
    gradient_descent,
    learning_rate_descent,
    momentum_descent,
    stochastic_gradient_descent,
)
from reference.optimization.search import local_minimum_search
from reference.optimization.stopping import stopping_criterion


def gradient_descent_figure() -> Plot:
    path = gradient_descent(lambda theta: 2 * (theta - 3), [0], 0.15, 10)
    grid = np.linspace(-0.3, 5, 60)
    return plot(
        "Steps shorten by themselves as the slope flattens",
        "θ",
        "J(θ)",
        line(grid, (grid - 3) ** 2, "J = (θ − 3)²"),
        points(path, (path - 3) ** 2, "steps from θ = 0"),
    )


def stochastic_gradient_descent_figure() -> Plot:
    rng = np.random.default_rng(0)
    y = rng.normal(5, 2, 200)

    def gradient(theta: Array, rows: Integers) -> Array:
        return np.asarray(2 * (theta - y[rows].mean()))

    paths = {
        size: stochastic_gradient_descent(gradient, [0], 0.1, 60, n=200, batch_size=size, rng=rng)
        for size in (2, 200)
    }
    return plot(
        "Small batches get close as fast, but then stay noisy",
        "step",
        "θ, fitted to the mean of 200 values",
        *(line(range(61), path, f"{size} rows a step") for size, path in paths.items()),
    )


def learning_rate_figure() -> Plot:
    rates = {0.02: "is slow", 0.3: "converges", 1.02: "diverges"}
    paths = {rate: learning_rate_descent(lambda theta: 2 * theta, [1], rate, 12) for rate in rates}
    return plot(
        "On J = θ², any rate above 1 overshoots further each step",
        "step",
        "θ",
        *(line(range(13), paths[rate], f"η = {rate} {fate}") for rate, fate in rates.items()),
    )


def local_minimum_figure() -> Plot:
    def height(theta: Array) -> Array:
        return (theta**2 - 1) ** 2 + 0.3 * theta

    starts, grid = np.array([-1.5, -0.3, 0.4, 1.45]), np.linspace(-1.6, 1.6, 100)
    found = local_minimum_search(
        lambda theta: float(height(theta)[0]), lambda t: 4 * t**3 - 4 * t + 0.3, starts, 0.05, 60
    )
    return plot(
        "Each run ends in the valley where it began",
        "θ",
        "J(θ)",
        line(grid, height(grid), "objective"),
        points(starts, height(starts), "starts"),
        points(found.ends, found.values, "ends"),
    )


def stopping_criterion_figure() -> Plot:
    steps = np.arange(41)
    losses = 2 * np.exp(-steps / 2) + 1 / (1 + np.exp((steps - 25) / 2))
    loose, strict = (stopping_criterion(losses, 40, tolerance).step for tolerance in (0.02, 0.002))
    return plot(
        "A large tolerance can end the search on a flat region",
        "step",
        "loss (schematic)",
        line(steps, losses, "loss"),
        points(loose, losses[loose], "tolerance 0.02"),
        points(strict, losses[strict], "tolerance 0.002"),
    )


def momentum_figure() -> Plot:
    def gradient(theta: Array) -> Array:
        return np.asarray(theta * [1, 25])

    plain = gradient_descent(gradient, [-10, 1], 0.07, 12)
    heavy = momentum_descent(gradient, [-10, 1], 0.07, 12, momentum=0.5)
    return plot(
        "In 12 steps, momentum gets much further along a narrow valley",
        "θ₁ (gentle direction)",
        "θ₂ (steep direction)",
        line(plain[:, 0], plain[:, 1], "plain descent"),
        line(heavy[:, 0], heavy[:, 1], "β = 0.5"),
        points([plain[-1, 0], heavy[-1, 0]], [plain[-1, 1], heavy[-1, 1]], "after 12 steps"),
        points(0, 0, "minimum"),
    )


def adam_figure() -> Plot:
    def gradient(theta: Array) -> Array:
        return np.asarray(theta * [1, 100])

    plain = gradient_descent(gradient, [-3, 1], 0.005, 60)
    adaptive = adam(gradient, [-3, 1], 0.1, 60)
    return plot(
        "Adam starts with equal steps in the steep and gentle directions",
        "θ₁ (gentle direction)",
        "θ₂ (steep direction)",
        line(plain[:, 0], plain[:, 1], "plain descent"),
        line(adaptive[:, 0], adaptive[:, 1], "Adam"),
        points(0, 0, "minimum"),
    )


def convexity_figure() -> list[Plot]:
    def panel(title: str, function: Callable[[Array], Array]) -> Plot:
        grid, ends = np.linspace(-1.5, 1.5, 80), np.array([-1.0, 1.25])
        curve, chord = line(grid, function(grid), "function"), line(ends, function(ends), "chord")
        return plot(title, "θ", "J(θ)", curve, chord)

    return [
        panel("Convex: the function is never above a chord", lambda t: t**2),
        panel("Not convex: the function rises above this chord", lambda t: (t**2 - 1) ** 2),
    ]

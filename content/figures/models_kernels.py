"""Figures for kernels, margins and Gaussian processes."""

import numpy as np

from figures.models import scatter
from figures.plots import Plot, line, lines, plot, points
from reference.arrays import Array
from reference.models.gaussian_process import gaussian_process
from reference.models.kernels import quadratic_features, rbf_kernel
from reference.models.margins import margin, support_vector_machine, support_vectors


def kernel_trick_figure() -> Plot:
    x = np.linspace(-3, 3, 13)
    inner = np.abs(x) < 1.75
    squares = quadratic_features(x)[:, -1]
    X, ends = np.column_stack([x, squares]), x[[0, -1]]
    machine = support_vector_machine(X, np.where(inner, -1, 1), 100)
    b = machine.coefficients @ X
    return plot(
        "No threshold on x separates the classes; with x² added, a line does",
        "x",
        "x²",
        points(x[inner], squares[inner], "inner class"),
        points(x[~inner], squares[~inner], "outer class"),
        line(ends, -(machine.intercept + b[0] * ends) / b[1], "boundary"),
    )


def _two_classes() -> tuple[Array, Array]:
    """A wide, low cloud, so that it fills a terminal panel when the axes are equal."""
    below = [[0, 1], [1.5, 0], [3, 2.2], [4.5, 0.4], [7, 1], [9, 0], [11, 3], [12, 0.9], [14, 1.4]]
    above = [[0, 5.2], [2, 6.4], [4, 5.6], [7, 4.6], [8, 6.6], [10, 5.9], [12, 6.8], [14, 6.1]]
    return np.array(below + above), np.repeat([-1.0, 1.0], [len(below), len(above)])


def _band(title: str, C: float, *, mark_support: bool = False) -> Plot:
    """A linear machine's boundary, and the two lines on which its score is ±1."""
    X, y = _two_classes()
    machine = support_vector_machine(X, y, C)
    b = machine.coefficients @ X
    ends = np.array([X[:, 0].min(), X[:, 0].max()])
    below, middle, above = (
        (score - machine.intercept - b[0] * ends) / b[1] for score in (-1, 0, 1)
    )
    marked = np.isin(np.arange(len(y)), support_vectors(X, y, C)) & mark_support
    return plot(
        title.format(margin=margin(X, y, b, machine.intercept)),
        "x₁",
        "x₂",
        line(ends, middle, "boundary"),
        lines(ends, [below, above], "edges"),
        scatter(X[(y < 0) & ~marked], "y = −1"),
        scatter(X[(y > 0) & ~marked], "y = +1"),
        *([scatter(X[marked], "support")] if mark_support else []),
        equal_axes=True,
    )


def margin_figure() -> Plot:
    return _band("The margin is {margin:.2f}: the distance from boundary to closest sample", 100)


def support_vector_figure() -> Plot:
    return _band("Three support vectors, on the edges, fix the boundary", 100, mark_support=True)


def support_vector_machine_figure() -> list[Plot]:
    return [
        _band("C = 100: a narrow band, with no sample inside", 100),
        _band("C = 0.04: a wide band, with some samples inside", 0.04),
    ]


def gaussian_process_figure() -> list[Plot]:
    grid = np.linspace(0, 10, 101)

    def kernel(A: Array, B: Array) -> Array:
        return rbf_kernel(A, B, gamma=0.5)

    prior_mean, prior_covariance = np.zeros(len(grid)), kernel(grid, grid)
    draws = np.random.default_rng(1).multivariate_normal(prior_mean, prior_covariance, size=2)
    x, y = [0.5, 1.5, 2.5, 5.5], [-0.6, 0.9, 1.4, -1.2]
    posterior = gaussian_process(x, y, kernel, noise_variance=0.01)
    mean, spread = posterior.predict(grid), 2 * np.sqrt(posterior.variance(grid))
    return [
        plot(
            "The prior: each random draw is a whole function",
            "x",
            "f(x)",
            *(line(grid, draw, f"draw {number}") for number, draw in enumerate(draws, 1)),
        ),
        plot(
            "The posterior: uncertainty is small near the data, and large far away",
            "x",
            "f(x)",
            line(grid, mean, "mean"),
            lines(grid, [mean - spread, mean + spread], "± 2 standard deviations"),
            points(x, y, "data"),
        ),
    ]

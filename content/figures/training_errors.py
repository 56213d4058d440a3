"""Figures for the kinds of error, all drawn from polynomials fitted to one noisy wave."""

from functools import partial

import numpy as np

from figures.plots import Plot, Series, line, lines, plot, points
from reference.models.neighbours import k_nearest_neighbours
from reference.training.bias_variance import (
    bias_variance_tradeoff,
    effective_degrees_of_freedom,
    refitted_predictions,
)
from reference.training.errors import learning_curve, overfitting, training_error
from reference.training.losses import residuals
from reference.training.wave import NOISE, noisy_wave, polynomial, true_wave

GRID = np.linspace(-1, 1, 81)


def _truth() -> Series:
    return line(GRID, true_wave(GRID), "truth")


def machine_learning_figure() -> list[Plot]:
    rng = np.random.default_rng(3)

    def panel(n: int, title: str) -> Plot:
        x, y = noisy_wave(n, rng=rng)
        learned = line(GRID, polynomial(5)(x, y).predict(GRID), "learned")
        return plot(title, "x", "y", learned, _truth(), points(x, y, "examples"))

    return [
        panel(7, "From 7 examples, a rough idea of the hidden rule"),
        panel(60, "From 60, the same program almost recovers it"),
    ]


def model_complexity_figure() -> list[Plot]:
    x, y = noisy_wave(20, rng=np.random.default_rng(0))

    def panel(k: int, verdict: str) -> Plot:
        learner = partial(k_nearest_neighbours, k=k)
        freedom = effective_degrees_of_freedom(learner, x, y)
        return plot(
            f"k = {k} has {freedom:.0f} degrees of freedom, and {verdict}",
            "x",
            "y",
            line(GRID, learner(x, y).predict(GRID), "neighbour average"),
            points(x, y, "training data"),
        )

    return [
        panel(10, "flattens the wave"),
        panel(4, "follows the wave"),
        panel(1, "copies every point"),
    ]


def training_error_figure() -> Plot:
    sizes, learner = [6, 10, 20, 50, 200], polynomial(4)
    rng = np.random.default_rng(0)
    own = [
        np.mean([training_error(learner, *noisy_wave(n, rng=rng)) for _ in range(20)])
        for n in sizes
    ]
    return plot(
        "With few samples, training error is much too optimistic",
        "training samples",
        "mean squared error",
        line(sizes, own, "training data"),
        line(sizes, learning_curve(learner, sizes, 10, rng=rng), "new data"),
        line([sizes[0], sizes[-1]], [NOISE**2] * 2, "noise variance"),
        x_scale="log",
    )


def generalization_error_figure() -> Plot:
    curves = overfitting(15, 12, rng=np.random.default_rng(1))
    return plot(
        "Training error only falls; error on new data makes a U",
        "polynomial degree",
        "mean squared error",
        line(curves.degrees, curves.test, "new data"),
        line(curves.degrees, curves.training, "training data"),
    )


def overfitting_figure() -> list[Plot]:
    x, y = noisy_wave(15, rng=np.random.default_rng(12))
    curves = overfitting(15, 12, rng=np.random.default_rng(12))
    best = curves.degrees[curves.test.argmin()]
    return [
        plot(
            f"Degree {best} follows the wave; degree 12 follows the noise",
            "x",
            "y",
            line(GRID, polynomial(best)(x, y).predict(GRID), f"degree {best}"),
            line(GRID, polynomial(12)(x, y).predict(GRID), "degree 12"),
            points(x, y, "training data"),
        ),
        plot(
            f"Past degree {best}, test error rises as training error falls",
            "polynomial degree",
            "mean squared error",
            line(curves.degrees, curves.test, "test"),
            line(curves.degrees, curves.training, "training"),
        ),
    ]


def underfitting_figure() -> list[Plot]:
    x, y = noisy_wave(60, rng=np.random.default_rng(0))
    predicted = polynomial(1)(x, y).predict(x)
    return [
        plot(
            "Even the best line cannot follow a wave",
            "x",
            "y",
            points(x, y, "training data"),
            line(x, predicted, "best line"),
        ),
        plot(
            "The residuals still show the pattern of the wave",
            "x",
            "residual",
            points(x, residuals(y, predicted)),
        ),
    ]


def model_bias_figure() -> Plot:
    ends = np.array([-1.0, 1.0])
    refits = refitted_predictions(polynomial(1), ends, 20, 50, rng=np.random.default_rng(0))
    return plot(
        "Lines fitted to fresh samples are all wrong in the same way",
        "x",
        "y",
        lines(ends, refits[:5], "five refits"),
        line(ends, refits.mean(axis=0), "average of 50"),
        _truth(),
    )


def model_variance_figure() -> list[Plot]:
    x = np.linspace(-1, 1, 59)

    def panel(n: int, title: str) -> Plot:
        refits = refitted_predictions(polynomial(9), x, n, 5, rng=np.random.default_rng(0))
        return plot(title, "x", "y", lines(x, refits, "five refits"), _truth())

    return [
        panel(12, "Degree 9 on 12 samples: the refits differ greatly"),
        panel(200, "Degree 9 on 200 samples: the refits agree"),
    ]


def irreducible_error_figure() -> Plot:
    sizes = [10, 30, 100, 1000]
    rng = np.random.default_rng(0)
    return plot(
        "More rows approach the limit; better measurements lower it",
        "training samples",
        "test mean squared error",
        *(
            line(sizes, learning_curve(polynomial(6), sizes, 4, noise, rng=rng), label)
            for noise, label in [(NOISE, "noise variance 0.09"), (0.2, "noise variance 0.04")]
        ),
        lines(np.array([10.0, 1000.0]), np.array([[NOISE, NOISE], [0.2, 0.2]]) ** 2, "limits"),
        x_scale="log",
    )


def bias_variance_tradeoff_figure() -> Plot:
    degrees = [2, 3, 4, 6, 8, 10]
    rng = np.random.default_rng(0)
    # Measured bias² includes variance ÷ refits, so with few refits it seems to rise again.
    parts = np.array([bias_variance_tradeoff(polynomial(d), 15, 200, rng=rng)[:3] for d in degrees])
    names = ("bias²", "variance", "noise")
    return plot(
        "Bias falls, variance rises, and their sum is least in between",
        "polynomial degree",
        "mean squared error",
        line(degrees, parts.sum(axis=1), "total"),
        *(line(degrees, part, name) for part, name in zip(parts.T, names, strict=True)),
    )

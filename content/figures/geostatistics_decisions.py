"""Figures on uncertainty, and on the steps from a model to a decision."""

import numpy as np

from figures.plots import Plot, arrows, boxes, diagram, line, plot
from reference.geostatistics.continuity import Variogram, spherical
from reference.geostatistics.decisions import (
    decision_criteria,
    interval_coverage,
    uncertainty_model,
)


def uncertainty_model_figure() -> Plot:
    model, rng = Variogram(spherical, 2, sill=4), np.random.default_rng(0)
    shares, curves = np.linspace(0.01, 0.99, 50), []
    for label, error_of_mean in (("mean fixed", 0), ("mean uncertain", 1)):
        maps = uncertainty_model(range(50), model, 15, error_of_mean, 300, rng=rng)
        curves.append(line(np.quantile(maps.mean(axis=1), shares), shares, label))
    title = "With a fixed mean, the field's average looks too certain"
    return plot(title, "average porosity of the field (%)", "cumulative probability", *curves)


def scenario_figure() -> Plot:
    root, channels, sheets = (2.5, 2), (1, 1), (4, 1)
    branches = [(root, channels), (root, sheets)]
    branches += [(channels if x < 3 else sheets, (x, 0)) for x in range(6)]
    return diagram(
        "Scenarios change the inputs; realizations change the seed",
        arrows(branches),
        boxes((*root, "data")),
        boxes((*channels, "channels, 0.75"), (*sheets, "sheets, 0.25"), label="scenarios"),
        boxes(*((x, 0, f"map {x + 1}") for x in range(6)), label="realizations"),
    )


def transfer_function_figure() -> Plot:
    columns, distribution = (1, 2, 3), (2, 0)
    steps = [((x, y), (x, y - 1)) for x in columns for y in (3, 2)]
    return diagram(
        "The same function g is run on every realization",
        arrows([*steps, *(((x, 1), distribution) for x in columns)]),
        boxes(*((x, 3, f"map {x}") for x in columns)),
        boxes(*((x, 2, "$g$") for x in columns)),
        boxes(*((x, 1, f"result {x}") for x in columns), (*distribution, "distribution")),
    )


def decision_criterion_figure() -> Plot:
    profits = {"large project": [-60, 140], "small project": [5, 25]}
    chances = np.linspace(0, 1, 21)
    expected = np.array(
        [decision_criteria(list(profits.values()), [1 - p, p]).expected_profit for p in chances]
    )
    return plot(
        "The better project depends on the chance of a good reservoir",
        "probability that the reservoir is good, not poor",
        "expected profit",
        *(line(chances, column, name) for name, column in zip(profits, expected.T, strict=True)),
    )


def model_checking_figure() -> Plot:
    rng, levels = np.random.default_rng(0), np.linspace(0.05, 0.95, 19)
    truth, noise = rng.normal(size=1000), rng.normal(size=(100, 1000))
    spreads = {"too wide": 2, "right": 1, "too narrow": 0.5}
    return plot(
        "Accuracy plot: the right uncertainty follows the diagonal",
        "probability of the interval",
        "share of true values inside",
        *(
            line(levels, interval_coverage(truth, spread * noise, levels), label)
            for label, spread in spreads.items()
        ),
    )

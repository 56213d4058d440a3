"""Figures for the kinds of feature, and for the table that holds them."""

import numpy as np

from figures.plots import Plot, arrows, bars, boxes, diagram, line, plot, points, text
from reference.linear_models.least_squares import linear_regression


def categorical_feature_figure() -> Plot:
    root, categorical, continuous = (1.5, 3), (0.5, 2), (2.5, 2)
    kinds = {
        "nominal": "rock type",
        "ordinal": "risk class",
        "interval": "°C",
        "ratio": "mass",
    }
    return diagram(
        "Four kinds of feature, with an example of each",
        boxes(
            (*root, "feature"),
            (*categorical, "categorical"),
            (*continuous, "continuous"),
            *((x, 1, kind) for x, kind in enumerate(kinds)),
        ),
        arrows(
            [(root, categorical), (root, continuous)]
            + [(categorical, (x, 1)) for x in (0, 1)]
            + [(continuous, (x, 1)) for x in (2, 3)]
        ),
        text(*((x, 0.45, example) for x, example in enumerate(kinds.values()))),
    )


def nominal_feature_figure() -> list[Plot]:
    porosity = np.array([23, 25, 27, 4, 6, 8, 13, 15, 17])  # sand, shale, limestone
    panels = []
    for title, x_label, numbering in [
        ("With these codes, the fitted line falls", "sand 1, shale 2, limestone 3", [1, 2, 3]),
        ("The same rocks, renumbered: it rises", "shale 1, limestone 2, sand 3", [3, 1, 2]),
    ]:
        codes = np.repeat(numbering, 3)
        fitted = linear_regression(codes, porosity).predict([1, 3])
        samples, fit = points(codes, porosity, "samples"), line([1, 3], fitted, "fit")
        panels.append(plot(title, x_label, "porosity (%)", samples, fit))
    return panels


def ordinal_feature_figure() -> Plot:
    upper_limits = [0.125, 0.25, 0.5, 1, 2]  # the Wentworth classes of sand
    return plot(
        "Equal steps in the code are not equal steps in grain size",
        "sand class, from 1 (very fine) to 5 (very coarse)",
        "largest grain (mm)",
        bars(range(1, 6), upper_limits),
    )


def interval_feature_figure() -> Plot:
    celsius = np.array([0, 40])
    return plot(
        "The zero moves with the unit: 0 °C is 32 °F",
        "temperature (°C)",
        "temperature (°F)",
        line(celsius, 1.8 * celsius + 32, "conversion"),
        line(celsius, 1.8 * celsius, "if the zeros agreed"),
    )


def ratio_feature_figure() -> Plot:
    metres = np.array([0, 10, 20, 25])
    feet = metres / 0.3048
    return plot(
        "The units share a zero, so double in one is double in both",
        "thickness (m)",
        "thickness (ft)",
        line(metres, feet, "conversion"),
        points(metres[1:3], feet[1:3], "10 m and 20 m"),
    )


def tabular_data_figure() -> Plot:
    return diagram(
        "A row for each sample, a column for each feature",
        text((0, 0, "\nsample 1\nsample 2\nsample 3")),
        boxes(
            (1, 0, "depth\n1200\n1850\n2400"),
            (2, 0, "rock\nsand\nsand\nshale"),
            label="predictors, $X$",
        ),
        boxes((3, 0, "porosity\n24\n15\n6"), label="response, $y$"),
    )

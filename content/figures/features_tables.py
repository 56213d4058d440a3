"""Figures for the columns of a table: their roles, their gaps and their worth."""

import numpy as np

from figures.plots import Plot, bars, line, plot, points
from reference.arrays import Array
from reference.features.attribution import feature_importance
from reference.features.missing import feature_imputation, listwise_deletion
from reference.features.roles import feature_engineering, response_feature
from reference.features.selection import feature_ranking, variance_inflation_factor
from reference.linear_models.least_squares import linear_regression


def _porosity_with_depth(rng: np.random.Generator) -> tuple[Array, Array]:
    depth = rng.uniform(1, 3, 90)
    return depth, 30 - 6 * depth + rng.normal(0, 2, len(depth))


def response_feature_figure() -> Plot:
    rng = np.random.default_rng(0)
    x = rng.normal(size=100)
    y = 0.6 * x + rng.normal(0, 0.8, len(x))
    slopes = response_feature(x, y)
    reach = np.array([-2.5, 2.5])
    return plot(
        "Swap the response and the best line changes",
        "x",
        "y",
        points(x, y, "data"),
        line(x.mean() + reach, y.mean() + slopes.y_from_x * reach, "predicting y"),
        line(x.mean() + slopes.x_from_y * reach, y.mean() + reach, "predicting x"),
    )


def feature_engineering_figure() -> list[Plot]:
    rng = np.random.default_rng(0)
    porosity = rng.uniform(0.05, 0.3, 50)
    resistivity = 0.1 / porosity**2 + rng.normal(0, 0.3, len(porosity))
    fits = feature_engineering(porosity, resistivity, lambda x: x**-2)
    return [
        plot(
            title,
            name,
            "resistivity (Ω·m)",
            points(x, resistivity, "samples"),
            line(np.sort(x), linear_regression(x, resistivity).predict(np.sort(x)), "best line"),
        )
        for title, name, x in [
            (f"Raw feature: a line gives R² = {fits.raw:.2f}", "porosity", porosity),
            (f"Engineered: R² = {fits.engineered:.3f}", "1 ÷ porosity²", porosity**-2),
        ]
    ]


def feature_imputation_figure() -> Plot:
    depth, porosity = _porosity_with_depth(np.random.default_rng(0))
    gap = np.arange(len(depth)) % 3 == 0
    table = np.column_stack([depth, np.where(gap, np.nan, porosity)])
    return plot(
        "The mean ignores the trend; regression ignores the scatter",
        "depth (km)",
        "porosity (%)",
        points(depth[~gap], porosity[~gap], "measured"),
        points(depth[gap], feature_imputation(table)[gap, 1], "filled by mean"),
        points(depth[gap], feature_imputation(table, "regression")[gap, 1], "by regression"),
    )


def missing_at_random_figure() -> list[Plot]:
    depth, porosity = _porosity_with_depth(np.random.default_rng(1))
    ends = np.array([1, 3])
    return [
        plot(
            title,
            "depth (km)",
            "porosity (%)",
            points(depth[~gap], porosity[~gap], "measured"),
            points(depth[gap], porosity[gap], "missing"),
            line(ends, linear_regression(depth[~gap], porosity[~gap]).predict(ends), "fit"),
        )
        for title, gap in [
            ("Missing because of depth: the fit suits the missing values", depth > 2.3),
            ("Missing because of porosity: the fit is too high for them", porosity < 17),
        ]
    ]


def listwise_deletion_figure() -> Plot:
    chance = np.random.default_rng(0).random((2000, 30))
    widths = range(1, 31)
    curves = []
    for rate in (0.01, 0.05, 0.1):
        table = np.where(chance < rate, np.nan, 0)
        kept = [len(listwise_deletion(table[:, :p])) / len(table) for p in widths]
        curves.append(line(widths, kept, f"{rate:.0%} of cells missing"))
    return plot(
        "With many features, a few missing values remove most rows",
        "features",
        "share of rows kept",
        *curves,
    )


def feature_ranking_figure() -> list[Plot]:
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.uniform(-1, 1, 120), np.linspace(-1, 1, 120)])
    y = 0.2 * X[:, 0] + X[:, 1] ** 2
    weak, strong = feature_ranking(X, y).scores
    return [
        plot(f"Ranked first, |r| = {weak:.2f}", "feature 0", "response", points(X[:, 0], y)),
        plot(
            f"Ranked last, |r| = {strong:.2f}, yet it matters most",
            "feature 1",
            "response",
            points(X[:, 1], y),
        ),
    ]


def feature_importance_figure() -> Plot:
    rng = np.random.default_rng(0)
    slopes = np.arange(-2, 4)
    X = rng.normal(size=(1000, len(slopes)))
    y = X @ slopes + rng.normal(size=len(X))
    model = linear_regression(X[:500], y[:500])
    return plot(
        "Six features: importance follows the slope squared, not its sign",
        "true slope of the shuffled feature",
        "rise in test MSE",
        bars(slopes, feature_importance(model.predict, X[500:], y[500:], 10, rng=rng)),
    )


def variance_inflation_factor_figure() -> Plot:
    correlations = np.linspace(0, 0.98, 50)
    a, b = np.array([[1, 1, -1, -1], [1, -1, 1, -1]])  # uncorrelated, with equal spread
    factors = [
        variance_inflation_factor(np.column_stack([a, r * a + np.sqrt(1 - r**2) * b]))[0]
        for r in correlations
    ]
    return plot(
        "The factor is small until the correlation passes about 0.9",
        "correlation of two predictors",
        "VIF",
        line(correlations, factors),
    )

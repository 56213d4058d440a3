"""Figures for the linear models."""

import numpy as np

from figures.plots import Plot, bars, line, lines, plot, points
from reference.arrays import Array
from reference.features.scaling import standardization
from reference.linear_models.bayesian import bayesian_linear_regression
from reference.linear_models.latent import partial_least_squares
from reference.linear_models.least_squares import linear_regression
from reference.linear_models.logistic import logistic_regression
from reference.linear_models.penalized import elastic_net, lasso_path, ridge_regression
from reference.linear_models.polynomial import polynomial_regression
from reference.linear_models.regularization import regularization_tradeoff
from reference.linear_models.well_logs import synthetic_logs, well_log_synthesis
from reference.networks.activations import sigmoid
from reference.statistics.determination import coefficient_of_determination


def linear_regression_figure() -> Plot:
    rng = np.random.default_rng(1)
    density = rng.uniform(2.1, 2.6, 30)
    porosity = 160 - 60 * density + rng.normal(0, 2.5, 30)
    ends = [2.1, 2.6]
    return plot(
        "The line gives the average porosity at each density",
        "bulk density (g/cm³)",
        "porosity (%)",
        line(ends, linear_regression(density, porosity).predict(ends), "fitted line"),
        points(density, porosity, "samples"),
    )


def ordinary_least_squares_figure() -> list[Plot]:
    x = np.arange(1.0, 9.0)
    y = np.array([2.8, 2.0, 4.6, 3.1, 5.9, 4.8, 7.4, 6.5])
    fitted = linear_regression(x, y).predict(x)
    spoiled = np.append(y[:-1], -4)
    return [
        plot(
            "The residuals are measured vertically",
            "x",
            "y",
            line(x, fitted, "fit"),
            lines(x[:, None], np.column_stack([y, fitted]), "residuals"),
            points(x, y, "data"),
        ),
        plot(
            "One bad value at the edge is enough to reverse the slope",
            "x",
            "y",
            line(x, fitted, "fit before"),
            line(x, linear_regression(x, spoiled).predict(x), "fit after"),
            points(x, spoiled, "data"),
        ),
    ]


def _three_features() -> tuple[Array, Array]:
    """Standardized features with true slopes 3, −1.5 and 0.5."""
    rng = np.random.default_rng(0)
    raw = rng.normal(size=(60, 3))
    X = standardization(raw).transform(raw)
    return X, X @ [3, -1.5, 0.5] + rng.normal(0, 0.5, 60)


def _paths(title: str, x_label: str, penalties: Array, slopes: Array) -> Plot:
    series = [
        line(penalties, path, name) for path, name in zip(slopes.T, ["b₁", "b₂", "b₃"], strict=True)
    ]
    return plot(title, x_label, "coefficient", *series)


def ridge_regression_figure() -> Plot:
    X, y = _three_features()
    penalties = np.linspace(0, 300, 41)
    slopes = np.array([ridge_regression(X, y, penalty).coefficients for penalty in penalties])
    title = "Every coefficient shrinks, but none reaches zero"
    return _paths(title, "penalty λ", penalties, slopes)


def lasso_regression_figure() -> Plot:
    alphas = np.linspace(0.01, 3.5, 60)
    slopes = lasso_path(*_three_features(), alphas)
    title = "Coefficients reach exactly zero, the weakest first"
    return _paths(title, "penalty α", alphas, slopes)


def elastic_net_figure() -> Plot:
    rng = np.random.default_rng(2)
    signal = rng.normal(size=40)
    raw = signal[:, None] + rng.normal(0, 0.15, (40, 3))
    X, y = standardization(raw).transform(raw), 3 * signal + rng.normal(0, 1.5, 40)
    l2 = np.linspace(0, 0.2, 21)
    slopes = np.array([elastic_net(X, y, 0.3, value).coefficients for value in l2])
    title = "The squared penalty makes three similar features share the weight"
    return _paths(title, "α₂ (0 is LASSO), with α₁ = 0.3", l2, slopes)


def regularization_figure() -> Plot:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(12, 10))
    truth = X @ rng.normal(0, 0.3, 10)
    penalties = np.geomspace(0.1, 1000, 17)
    errors = np.array([regularization_tradeoff(X, truth, 1, value) for value in penalties])
    names = ["bias²", "variance", "training error", "test error"]
    return plot(
        "Training error only rises; test error is least at a moderate penalty",
        "penalty λ",
        "mean squared error",
        *(line(penalties, error, name) for error, name in zip(errors.T, names, strict=True)),
        x_scale="log",
    )


def partial_least_squares_figure() -> Plot:
    rng = np.random.default_rng(0)
    training, blind = synthetic_logs(30, rng=rng), synthetic_logs(500, rng=rng)
    counts = range(1, 14)
    models = [partial_least_squares(training.easy, training.sonic[:, 0], k) for k in counts]
    scores = {
        name: [coefficient_of_determination(sonic[:, 0], model.predict(easy)) for model in models]
        for name, (easy, sonic) in {"30 training rows": training, "new rows": blind}.items()
    }
    return plot(
        "With few samples, later components fit only noise",
        "components (13 is least squares)",
        "R²",
        *(line(counts, values, name) for name, values in scores.items()),
    )


def logistic_regression_figure() -> Plot:
    rng = np.random.default_rng(0)
    gamma_ray = rng.uniform(20, 140, 50)
    shale = rng.random(50) < sigmoid((gamma_ray - 80) / 12)
    grid = np.linspace(20, 140, 60)
    probability = logistic_regression(gamma_ray, shale).probabilities(grid)[:, 1]
    return plot(
        "Labels of 0 and 1 give a smooth curve of probability",
        "gamma ray (API)",
        "probability of shale",
        line(grid, probability, "fitted probability"),
        points(gamma_ray, shale.astype(float), "sand (0) or shale (1)"),
    )


def well_log_synthesis_figure() -> list[Plot]:
    rng = np.random.default_rng(0)
    training, blind = synthetic_logs(30, rng=rng), synthetic_logs(500, rng=rng)
    results = well_log_synthesis(training, blind, l1=0.5, l2=0.2, components=3)
    return [
        plot(
            title,
            "resistivity log (synthetic)",
            "DTC coefficient (µs/ft)",
            *(bars(range(1, 7), results[name].coefficients[-6:, 0], name) for name in names),
        )
        for title, names in [
            ("OLS gives similar logs large coefficients of opposite signs", ["OLS", "PLS"]),
            (
                "LASSO keeps some of them; the elastic net shares the weight",
                ["LASSO", "elastic net"],
            ),
        ]
    ]


def polynomial_regression_figure() -> Plot:
    rng = np.random.default_rng(4)
    x, grid = np.linspace(-1, 1, 10), np.linspace(-1, 1, 120)
    y = np.sin(3 * x) + rng.normal(0, 0.25, 10)
    return plot(
        "Degree 1 underfits, 3 follows the trend, and 9 fits the noise",
        "x",
        "y",
        *(
            line(grid, polynomial_regression(x, y, d).predict(grid), f"degree {d}")
            for d in (1, 3, 9)
        ),
        points(x, y, "data"),
    )


def bayesian_linear_regression_figure() -> Plot:
    x, y = [4, 4.5, 5, 5.5, 6], [3.4, 2.9, 4.3, 4.1, 5.0]
    posterior = bayesian_linear_regression(x, y, noise_std=0.5, prior_std=2)
    grid = np.linspace(0, 10, 50)
    mean, reach = posterior.predict(grid), 1.96 * posterior.predictive_std(grid)
    return plot(
        "Predictions grow less certain away from the data",
        "x",
        "y",
        line(grid, mean, "posterior mean"),
        lines(grid, [mean - reach, mean + reach], "95 % predictive band"),
        points(x, y, "data"),
    )

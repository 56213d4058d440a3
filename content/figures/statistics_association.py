"""Figures for how two variables go together, and how that misleads."""

import numpy as np

from figures.plots import Plot, arrows, diagram, line, lines, plot, points, text
from reference.arrays import Array
from reference.linear_models.least_squares import linear_regression
from reference.statistics.correlation import pearson_correlation, ranks, spearman_correlation
from reference.statistics.eigen import eigendecomposition
from reference.statistics.moments import covariance, covariance_matrix
from reference.statistics.pairs import scatter_plot_matrix
from reference.statistics.pitfalls import best_chance_correlation, causal_trial, collinear_slopes


def _fitted_line(x: Array, y: Array) -> tuple[Array, Array]:
    ends = np.array([x.min(), x.max()])
    return ends, linear_regression(x, y).predict(ends)


def covariance_figure() -> Plot:
    first, second = np.random.default_rng(3).standard_normal((2, 60))
    x, y = 15 + 3 * first, 40 + 6 * first + 6 * second
    agree = (x - x.mean()) * (y - y.mean()) > 0
    cross_x = [[x.min(), x.max()], [x.mean(), x.mean()]]
    cross_y = [[y.mean(), y.mean()], [y.min(), y.max()]]
    return plot(
        f"Most products are positive: covariance {covariance(x, y):.0f}",
        "porosity (%)",
        "oil saturation (%)",
        lines(cross_x, cross_y, "the two means"),
        points(x[agree], y[agree], "positive product"),
        points(x[~agree], y[~agree], "negative product"),
    )


def pearson_correlation_figure() -> list[Plot]:
    noise = np.random.default_rng(2).standard_normal(41)
    x = np.linspace(-2, 2, 41)
    clouds = {"slow rise": x / 2 + noise / 10, "steep fall": noise * 2 - 1.5 * x}
    series = [
        points(x, y, f"{name}: r = {pearson_correlation(x, y):.2f}") for name, y in clouds.items()
    ]
    straight = plot("The size of r shows closeness to a line, not its slope", "x", "y", *series)
    curved = f"An exact curve: r = {abs(pearson_correlation(x, x**2)):.2f}"
    return [straight, plot(curved, "x", "y", points(x, x**2))]


def spearman_correlation_figure() -> list[Plot]:
    rng = np.random.default_rng(0)
    x = rng.uniform(5, 30, 40)
    y = 10 ** (x / 6 - 2 + rng.normal(0, 0.15, 40))
    curved = f"The values follow a curve: Pearson {pearson_correlation(x, y):.2f}"
    straight = f"Their ranks are nearly linear: Spearman {spearman_correlation(x, y):.2f}"
    return [
        plot(curved, "porosity (%)", "permeability (mD)", points(x, y)),
        plot(straight, "rank of porosity", "rank of permeability", points(ranks(x), ranks(y))),
    ]


def spurious_correlation_figure() -> Plot:
    rng = np.random.default_rng(0)
    searched = [1, 3, 10, 30, 100]

    def typical_best(n: int, candidates: int) -> float:
        return float(np.mean([best_chance_correlation(n, candidates, rng=rng) for _ in range(20)]))

    return plot(
        "Few samples and many candidates give a high r by chance",
        "unrelated features searched",
        "best |r|, mean of 20 searches",
        *(line(searched, [typical_best(n, m) for m in searched], f"n = {n}") for n in (8, 25, 100)),
        x_scale="log",
    )


def causation_figure() -> list[Plot]:
    rng = np.random.default_rng(3)
    panels = []
    for intervene, name in ((False, "x observed"), (True, "x set at random")):
        x, y, slope = causal_trial(-1, 4, 200, intervene=intervene, rng=rng)
        cloud, fit = points(x, y, "cases"), line(*_fitted_line(x, y), "fitted line")
        panels.append(plot(f"{name}: slope {slope:+.1f}, true effect -1", "x", "y", cloud, fit))
    return panels


def multicollinearity_figure() -> Plot:
    rng = np.random.default_rng(0)
    slopes = {r: collinear_slopes(r, 30, 60, rng=rng) for r in (0.99, 0)}
    return plot(
        "With correlated predictors, only the sum of the slopes is stable",
        "fitted slope b₁",
        "fitted slope b₂",
        *(points(b[:, 0], b[:, 1], f"correlation {r}") for r, b in slopes.items()),
    )


def simpsons_paradox_figure() -> Plot:
    rng = np.random.default_rng(0)
    field = np.repeat([0, 1, 2], 25)
    effort = rng.uniform(-1, 1, 75)
    stages = 15 + 10 * field + 6 * effort
    output = 80 - 22 * field + 8 * effort + rng.normal(0, 2, 75)
    names = ("good rock", "fair rock", "poor rock")
    return plot(
        "Output rises with stages in each field, but falls overall",
        "fracture stages",
        "well output",
        line(*_fitted_line(stages, output), "fit to all wells"),
        *(points(stages[field == k], output[field == k], name) for k, name in enumerate(names)),
    )


def scatter_plot_matrix_figure() -> Plot:
    rng = np.random.default_rng(0)
    porosity = rng.uniform(5, 30, 60)
    features = {
        "porosity": porosity,
        "density": 2.65 - porosity / 60 + rng.normal(0, 0.03, 60),
        "permeability": np.exp(porosity / 6 + rng.normal(0, 0.2, 60)),
    }

    def inside_cell(values: Array) -> Array:
        return np.asarray(0.14 + 0.72 * (values - values.min()) / np.ptp(values))

    panels = scatter_plot_matrix(np.column_stack(list(features.values())))
    across = [panel.column + inside_cell(panel.x) for panel in panels]
    up = [2 - panel.row + inside_cell(panel.y) for panel in panels]
    edges, spans = np.arange(4).repeat(2).reshape(4, 2), np.tile([0, 3], (4, 1))
    return diagram(
        "Density is linear in porosity, but permeability is not",
        lines(np.vstack([spans, edges]), np.vstack([edges, spans])),
        points(across, up),
        text(*((k + 0.5, 2.5 - k, name) for k, name in enumerate(features))),
    )


def eigenvalue_figure() -> Plot:
    X = np.random.default_rng(1).standard_normal((150, 2)) @ np.linalg.cholesky([[5, 2], [2, 2]]).T
    X -= X.mean(axis=0)
    eigenvalues, eigenvectors = eigendecomposition(covariance_matrix(X))
    tips = (2 * np.sqrt(eigenvalues) * eigenvectors).T
    return plot(
        "Each eigenvalue is the variance along its eigenvector",
        "$x_1$",
        "$x_2$",
        points(X[:, 0], X[:, 1]),
        *(
            arrows([((0, 0), (x, y))], f"{name} arrow: λ = {value:.1f}")
            for name, value, (x, y) in zip(("long", "short"), eigenvalues, tips, strict=True)
        ),
        equal_axes=True,
    )

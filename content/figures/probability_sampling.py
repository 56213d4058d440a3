"""Figures for independent draws and for Markov chains."""

import numpy as np

from figures.plots import Plot, Series, bars, line, lines, plot, points
from reference.arrays import Array
from reference.probability.chains import (
    acceptance_probability,
    gaussian_conditional,
    gibbs_sampler,
    metropolis_hastings,
    state_probabilities,
)
from reference.probability.gaussian import gaussian_pdf
from reference.probability.sampling import (
    monte_carlo_simulation,
    relative_frequency,
    standardized_means,
)


def _density_bars(draws: Array, edges: Array, label: str = "") -> Series:
    counts, _ = np.histogram(draws, edges)
    return bars((edges[:-1] + edges[1:]) / 2, counts / len(draws) / np.diff(edges), label)


def frequentist_figure() -> Plot:
    rng = np.random.default_rng(0)
    trials = np.unique(np.geomspace(1, 10_000, 200).round().astype(int))
    runs = [
        line(trials, relative_frequency(rng.random(10_000) < 0.3)[trials - 1], f"run {run}")
        for run in (1, 2, 3)
    ]
    limit = line([1, 10_000], [0.3, 0.3], "probability 0.3")
    title = "Runs differ early and converge to the same share"
    return plot(title, "trials", "share of successes", *runs, limit, x_scale="log")


def monte_carlo_figure() -> Plot:
    volumes = monte_carlo_simulation(
        lambda area, thickness: area * thickness,
        [lambda rng, n: rng.uniform(1, 5, n), lambda rng, n: rng.uniform(10, 30, n)],
        10_000,
        rng=np.random.default_rng(0),
    )
    return plot(
        "The product of two uniform inputs is skewed",
        "rock volume (million m³)",
        "density",
        _density_bars(volumes.outputs, np.linspace(10, 150, 29)),
    )


def central_limit_figure() -> list[Plot]:
    rng = np.random.default_rng(0)
    z = np.linspace(-4, 4, 81)
    titles = {
        1: "Single exponential draws are far from Gaussian",
        4: "Averages of 4 are still skewed",
        50: "Averages of 50 are close to Gaussian",
    }
    panels = []
    for n, title in titles.items():
        means = standardized_means(lambda rng, k: rng.exponential(1, k), 1, 1, n, 5000, rng=rng)
        observed = _density_bars(means, np.linspace(-4, 4, 33), "averages")
        bell = line(z, gaussian_pdf(z), "N(0, 1)")
        panels.append(plot(title, "standardized average", "density", observed, bell))
    return panels


def markov_chain_figure() -> Plot:
    transitions = [[0.9, 0.1], [0.3, 0.7]]
    steps = range(13)
    curves = [
        line(steps, [state_probabilities(transitions, start, t)[0] for t in steps], label)
        for start, label in enumerate(["starts in state 0", "starts in state 1"])
    ]
    title = "From either start, the probability of state 0 approaches 0.75"
    return plot(title, "step", "probability of state 0", *curves)


def acceptance_figure() -> Plot:
    current, proposed = 1.0, np.linspace(-3.5, 3.5, 141)
    log_ratios = (current**2 - proposed**2) / 2
    return plot(
        "With a symmetric proposal, a higher density is always accepted",
        "proposed state",
        "probability or density",
        line(proposed, [acceptance_probability(ratio, 0) for ratio in log_ratios], "α"),
        line(proposed, gaussian_pdf(proposed), "target density"),
        points(current, gaussian_pdf(current), "current state"),
    )


def metropolis_hastings_figure() -> list[Plot]:
    def trace(title: str, width: float) -> Plot:
        chain = metropolis_hastings(
            lambda x: -(x**2) / 2,
            lambda x, rng: rng.normal(x, width),
            0,
            200,
            rng=np.random.default_rng(0),
        )
        heading = f"{title} ({100 * chain.acceptance_rate:.0f} % accepted)"
        path = line(range(1, 201), chain.samples, "chain")
        # The same band in every panel keeps their vertical scales comparable.
        band = lines([1, 200], [[-2], [2]], "middle 95 % of the target")
        return plot(heading, "step", "draw from N(0, 1)", path, band)

    return [
        trace("Width 0.1: the chain moves slowly", 0.1),
        trace("Width 2.4: it covers the target", 2.4),
        trace("Width 30: it rarely moves", 30),
    ]


def gibbs_figure() -> Plot:
    start = [-4, 4]
    draw = gaussian_conditional(0.8)
    samples = gibbs_sampler([draw, draw], start, 250, rng=np.random.default_rng(0))
    # Repeating each row and shifting x by one shows the corner between a sweep's two draws.
    corners = np.repeat(np.vstack([start, samples[:6]]), 2, axis=0)
    return plot(
        "Moves along one axis at a time give correlated samples",
        "x₁",
        "x₂",
        points(samples[6:, 0], samples[6:, 1], "later sweeps"),
        line(corners[1:, 0], corners[:-1, 1], "first six sweeps"),
        equal_axes=True,
    )

"""Figures for distributions, likelihood and Bayesian updating."""

from functools import partial

import numpy as np

from figures.plots import Plot, bars, line, plot, points
from reference.probability.bayes import (
    bayes_theorem,
    beta_prior,
    degrees_of_belief,
    posterior_distribution,
)
from reference.probability.events import sample_space
from reference.probability.gaussian import gaussian_cdf, gaussian_pdf
from reference.probability.likelihood import (
    bernoulli_log_likelihood,
    gaussian_log_likelihood,
    maximum_likelihood_estimate,
)
from reference.probability.lognormal import lognormal_pdf, lognormal_summary
from reference.probability.variables import (
    cumulative_distribution_function,
    expected_value,
    random_variable,
    slice_density,
)

_STEP = 0.01
_RATES = np.arange(_STEP / 2, 1, _STEP)


def random_variable_figure() -> Plot:
    total = random_variable(sample_space(range(1, 7), range(1, 7)), sum)
    title = "The total of two dice maps 36 outcomes to 11 values"
    return plot(title, "total", "probability", bars(*total))


def cumulative_distribution_figure() -> list[Plot]:
    x = np.linspace(0, 7, 281)
    steps = cumulative_distribution_function(range(1, 7), np.full(6, 1 / 6), x)
    porosity = np.linspace(6, 26, 101)
    smooth = line(porosity, gaussian_cdf(porosity, 16, 3))
    return [
        plot("Discrete: a jump at each face of a die", "x", "F(x)", line(x, steps)),
        plot("Continuous: steepest where values are most common", "porosity (%)", "F(x)", smooth),
    ]


def density_figure() -> Plot:
    density = partial(gaussian_pdf, mean=0.16, std=0.03)
    x = np.linspace(0.06, 0.26, 101)
    centres, areas = slice_density(density, 0.18, 0.22, 20)
    return plot(
        "Probability is area; the height may exceed 1",
        "porosity (fraction)",
        "density",
        bars(centres, density(centres), f"area {areas.sum():.2f}"),
        line(x, density(x), "density"),
    )


def expected_value_figure() -> Plot:
    skewed = partial(lognormal_pdf, mu=np.log(100), sigma=0.8)
    mean = expected_value(*slice_density(skewed, 0, 10_000, 10_000))
    x = np.linspace(2, 500, 250)
    return plot(
        "A long tail moves the mean away from the peak",
        "permeability (mD)",
        "density",
        line(x, skewed(x), "density"),
        line([mean, mean], [0, skewed(x).max()], f"expected value, {mean:.0f} mD"),
    )


def gaussian_figure() -> Plot:
    x = np.linspace(-6, 6, 161)
    curves = [
        line(x, gaussian_pdf(x, mean, std), f"μ = {mean}, σ = {std}")
        for mean, std in [(0, 1), (0, 2), (3, 1)]
    ]
    return plot("μ moves the curve; a larger σ makes it wider and lower", "x", "density", *curves)


def lognormal_figure() -> list[Plot]:
    mu, sigma = np.log(100), 0.8
    density = partial(lognormal_pdf, mu=mu, sigma=sigma)
    mode, median, mean, _ = lognormal_summary(mu, sigma)
    marks = [
        line([value, value], [0, float(density(value))], f"{name} {value:.0f}")
        for name, value in [("mode", mode), ("median", median), ("mean", mean)]
    ]
    x, logarithms = np.linspace(0, 450, 226), np.linspace(mu - 3, mu + 3, 121)
    skewed, symmetric = (
        line(x, density(x), "density"),
        line(logarithms, gaussian_pdf(logarithms, mu, sigma)),
    )
    return [
        plot(
            "The mean is above the median and the mode",
            "permeability (mD)",
            "density",
            skewed,
            *marks,
        ),
        plot("The logarithm is Gaussian", "ln(permeability in mD)", "density", symmetric),
    ]


def bayes_theorem_figure() -> Plot:
    rates = np.geomspace(0.001, 0.9, 80)
    after = [bayes_theorem([rate, 1 - rate], [0.9, 0.05]).posterior[0] for rate in rates]
    return plot(
        "An alarm for a rare fault is usually false",
        "share of pipes that are cracked",
        "P(cracked | alarm)",
        line(rates, after, "detects 90 %, false alarms 5 %"),
        line(rates[[0, -1]], [0.5, 0.5], "probability 0.5"),
        x_scale="log",
    )


def bayesian_probability_figure() -> Plot:
    sand = np.random.default_rng(1).random(25) < 0.7
    cores = [(0.7, 0.3) if found else (0.3, 0.7) for found in sand]
    curves = [
        line(range(len(cores) + 1), degrees_of_belief(belief, cores), f"starts at {belief}")
        for belief in (0.05, 0.5, 0.9)
    ]
    title = "The same evidence brings different beliefs together"
    return plot(title, "cores seen", "belief in a channel", *curves)


def prior_figure() -> Plot:
    curves = [
        line(_RATES, beta_prior(_RATES, a, b) / _STEP, f"{name}: a = {a}, b = {b}")
        for name, a, b in [("flat", 1, 1), ("weak", 2, 4), ("strong", 20, 40)]
    ]
    return plot("A larger a + b gives a narrower prior", "success rate θ", "density", *curves)


def posterior_figure() -> Plot:
    prior, flat = beta_prior(_RATES, 3, 7), beta_prior(_RATES, 1, 1)
    return plot(
        "After 7 successes in 10, the mean moves from 0.3 to 0.5",
        "success rate θ",
        "density",
        line(_RATES, prior / _STEP, "prior"),
        line(_RATES, posterior_distribution(_RATES, flat, 7, 3) / _STEP, "likelihood, rescaled"),
        line(_RATES, posterior_distribution(_RATES, prior, 7, 3) / _STEP, "posterior"),
    )


def likelihood_figure() -> Plot:
    data = np.random.default_rng(0).normal(16, 3, 40)
    means = np.linspace(10, 22, 121)
    curves = []
    for n in (4, 40):
        scores = np.array([gaussian_log_likelihood(data[:n], mean, 3) for mean in means])
        curves.append(line(means, np.exp(scores - scores.max()), f"{n} samples"))
    title = "More data leave fewer values of the mean plausible"
    return plot(title, "candidate mean μ", "likelihood / its maximum", *curves)


def maximum_likelihood_figure() -> Plot:
    score = partial(bernoulli_log_likelihood, 3, 7)
    rates = np.linspace(0.02, 0.8, 79)
    best = maximum_likelihood_estimate(score, rates)
    return plot(
        "Three successes in ten are most probable at a rate of 0.3",
        "success rate θ",
        "log-likelihood",
        line(rates, score(rates), "log-likelihood"),
        points(best, score(best), "estimate"),
    )

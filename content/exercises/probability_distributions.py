"""Calculations with distributions."""

import math

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.probability.gaussian import gaussian_cdf
from reference.probability.lognormal import lognormal_summary
from reference.probability.variables import (
    cumulative_distribution_function,
    expected_value,
    slice_density,
)

Z_SCORES = [0.5, 1, 1.5, 2]
GAUSSIAN_TABLE = "The standard Gaussian CDF has " + ", ".join(
    f"$G({z}) = {number(float(gaussian_cdf(z)))}$" for z in Z_SCORES
)


def expected_value_exercise(rng: np.random.Generator) -> Exercise:
    profits = rng.integers([-10, 5, 30], [-2, 16, 81]).tolist()
    small, large = rng.integers([4, 1], [8, 4]).tolist()
    chances = np.array([20 - small - large, small, large]) / 20
    answer = expected_value(profits, chances)
    terms = " + ".join(rf"{number(p)} \times ({x})" for p, x in zip(chances, profits, strict=True))
    return exercise(
        f"A well's possible profits, in millions, are {listed(profits)}, with probabilities "
        f"{listed(chances)} in that order. What is its expected profit, in millions, to two "
        "decimal places?",
        answer,
        f"Weight each profit by its probability: ${terms} = {number(answer)}$.",
        tolerance=0.01,
        mistakes={
            "You averaged the profits without weighting them by their probabilities.": (
                sum(profits) / 3
            ),
            "You counted the loss as a gain.": expected_value(np.abs(profits), chances),
            "You divided the weighted sum by 3, but the probabilities already sum to one.": (
                answer / 3
            ),
        },
    )


def cumulative_distribution_exercise(rng: np.random.Generator) -> Exercise:
    chances = (1 + rng.multinomial(15, np.full(5, 0.2))) / 20
    low = int(rng.integers(0, 2))
    high = low + 2
    below, up_to = cumulative_distribution_function(range(5), chances, [low, high])
    return exercise(
        "A well crosses $X$ faults. At $x$ = 0, 1, 2, 3, 4 the CDF of $X$ is "
        f"{listed(cumulative_distribution_function(range(5), chances, range(5)))}. "
        rf"What is $P({low + 1} \le X \le {high})$, as a decimal fraction?",
        up_to - below,
        f"The value {low + 1} belongs to the interval, so subtract only the probability at or "
        f"below {low}: "
        f"$F({high}) - F({low}) = {number(up_to)} - {number(below)} = {number(up_to - below)}$.",
        mistakes={
            f"You subtracted $F({low + 1})$, which leaves out the value {low + 1}.": (
                chances[high]
            ),
            f"That is $F({high})$, which also includes the values below {low + 1}.": up_to,
        },
    )


def density_exercise(rng: np.random.Generator) -> Exercise:
    # Over a width of 1, the height in the middle would equal the area.
    low, width, beyond = rng.integers([1, 2, 1], [5, 5, 5]).tolist()
    high, top = low + width, low + width + beyond
    answer = float(slice_density(lambda x: 2 * x / top**2, low, high).probabilities.sum())
    return exercise(
        f"A bed's thickness $X$ has density $f(x) = cx$ from 0 to {top} m, and zero elsewhere. "
        f"Find $c$, then give $P({low} < X < {high})$ as a decimal fraction.",
        answer,
        rf"The whole area, $c \times {top}^2 / 2$, must be 1, so $c = 2/{top**2}$. The area over "
        f"the interval is $c({high}^2 - {low}^2)/2 = {high**2 - low**2}/{top**2} = "
        f"{number(answer)}$.",
        mistakes={
            "You treated the density as constant, but it increases with $x$.": width / top,
            f"That is $P(X < {high})$. Subtract the area below {low}.": high**2 / top**2,
            "You subtracted two heights of the density, but a probability is an area.": (
                2 * width / top**2
            ),
        },
    )


def gaussian_exercise(rng: np.random.Generator) -> Exercise:
    mean, std = int(rng.integers(14, 25)), int(rng.integers(2, 5))
    down, up = rng.choice(Z_SCORES, 2).tolist()
    low, high = mean - down * std, mean + up * std
    below, up_to = gaussian_cdf([low, high], mean, std)
    with_variance = gaussian_cdf([low, high], mean, std**2)
    return exercise(
        rf"Porosity in per cent follows $N(\mu, \sigma^2) = N({mean}, {std**2})$. What is the "
        f"probability, as a decimal fraction, of a value between {number(low)} and "
        f"{number(high)}? {GAUSSIAN_TABLE}.",
        up_to - below,
        rf"With $\sigma = {std}$, the limits standardize to $-{number(down)}$ and ${number(up)}$. "
        f"By symmetry $G(-z) = 1 - G(z)$, so the probability is ${number(up_to)} - (1 - "
        rf"{number(1 - below)}) \approx {number(up_to - below)}$.",
        mistakes={
            "You divided by the variance, not by the standard deviation.": (
                with_variance[1] - with_variance[0]
            ),
            "That is the probability below the upper limit. Subtract the lower tail.": up_to,
            "You used $G(z)$ for the lower limit, where you need $G(-z) = 1 - G(z)$.": (
                up_to - (1 - below)
            ),
        },
    )


def lognormal_exercise(rng: np.random.Generator) -> Exercise:
    mu, sigma = int(rng.integers(2, 6)), float(rng.choice([0.6, 0.7, 0.8, 1.2, 1.4, 1.5]))
    summary = lognormal_summary(mu, sigma)
    return exercise(
        f"Permeability in mD is lognormal. Its natural logarithm has mean {mu} and standard "
        f"deviation {sigma}. What is the mean permeability, in mD?",
        summary.mean,
        rf"The mean is $\exp(\mu + \sigma^2/2) = \exp({mu} + {number(sigma**2)}/2) = "
        f"{number(summary.mean)}$.",
        mistakes={
            r"That is $\exp(\mu)$, which is the median.": summary.median,
            r"You added $\sigma/2$, not $\sigma^2/2$.": math.exp(mu + sigma / 2),
            r"You added $\sigma^2$, not $\sigma^2/2$.": math.exp(mu + sigma**2),
        },
    )

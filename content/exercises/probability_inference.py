"""Calculations with likelihoods and posteriors."""

import math

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.probability.bayes import beta_prior, posterior_distribution
from reference.probability.likelihood import gaussian_log_likelihood, maximum_likelihood_estimate
from reference.probability.variables import expected_value


def likelihood_exercise(rng: np.random.Generator) -> Exercise:
    mean, std = int(rng.integers(12, 21)), int(rng.integers(2, 4))
    data = mean + rng.choice(np.arange(-5, 6), 3, replace=False)
    squares = int(((data - mean) ** 2).sum())
    constant = math.log(std * math.sqrt(2 * math.pi))
    answer = gaussian_log_likelihood(data, mean, std)
    return exercise(
        f"Three independent measurements are {listed(data)}. What is the log-likelihood of a "
        rf"Gaussian with $\mu = {mean}$ and $\sigma = {std}$? Use natural logarithms, and keep "
        "all constant terms.",
        answer,
        f"The squared deviations from {mean} sum to {squares}. So the log-likelihood is "
        rf"$-3 \ln({std}\sqrt{{2\pi}}) - {squares}/(2 \times {std**2}) = "
        f"{number(answer + squares / (2 * std**2))} - {number(squares / (2 * std**2))} "
        rf"\approx {number(answer)}$.",
        mistakes={
            r"You left out the term $-n \ln(\sigma\sqrt{2\pi})$.": answer + 3 * constant,
            r"You counted $-\ln(\sigma\sqrt{2\pi})$ once, not once for each measurement.": (
                answer + 2 * constant
            ),
            r"You divided the squared deviations by $\sigma^2$, not by $2\sigma^2$.": (
                answer - squares / (2 * std**2)
            ),
        },
    )


def maximum_likelihood_exercise(rng: np.random.Generator) -> Exercise:
    gaps = rng.integers(2, 10, int(rng.integers(4, 7)))
    n, total = len(gaps), int(gaps.sum())
    # Every ratio that the data could give is a candidate, so the search is exact.
    rates = n / np.arange(1, 10 * n)
    answer = maximum_likelihood_estimate(lambda rate: n * math.log(rate) - rate * total, rates)
    return exercise(
        f"The distances between fractures along a core are {listed(gaps)} m. Take them as "
        f"independent, "
        r"with density $\theta e^{-\theta x}$. What is the maximum likelihood estimate of "
        r"$\theta$, in fractures per metre?",
        answer,
        rf"The distances sum to {total}, so the log-likelihood is "
        rf"${n} \ln\theta - {total}\theta$. Its slope ${n}/\theta - {total}$ is zero at "
        rf"$\theta = {n}/{total} = {number(answer)}$.",
        mistakes={
            r"That is the mean distance. The rate $\theta$ is 1 divided by it.": total / n,
            "You averaged the values of $1/x$, instead of dividing 1 by the average.": (
                float(np.mean(1 / gaps))
            ),
        },
    )


def posterior_exercise(rng: np.random.Generator) -> Exercise:
    # The data disagree with the prior, so that neither alone gives the answer.
    a, b, wet, dry = rng.integers([2, 5, 5, 2], [5, 10, 10, 5]).tolist()
    rates = np.linspace(0.0005, 0.9995, 1000)
    answer = expected_value(rates, posterior_distribution(rates, beta_prior(rates, a, b), wet, dry))
    return exercise(
        f"The success rate of wells has a beta prior with $a = {a}$ and $b = {b}$, whose mean is "
        f"$a/(a + b)$. Of {wet + dry} new independent wells, {wet} succeed. What is the posterior "
        "mean of the rate, as a decimal fraction?",
        answer,
        f"Add the {wet} successes to $a$ and the {dry} failures to $b$. The posterior is beta with "
        f"$a = {a + wet}$ and $b = {b + dry}$, and its mean is ${a + wet}/{a + b + wet + dry} = "
        f"{number(answer)}$.",
        mistakes={
            "That is the share of successes in the data. It ignores the prior.": wet / (wet + dry),
            "That is the mean of the prior. It ignores the data.": a / (a + b),
            "You added all the new wells to $b$, not only the failures.": (
                (a + wet) / (a + b + 2 * wet + dry)
            ),
        },
    )

"""Calculations with neighbours, kernels, margins and class probabilities."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.models.gaussian_process import gaussian_process
from reference.models.kernels import rbf_kernel
from reference.models.margins import margin
from reference.models.naive_bayes import GaussianClasses
from reference.models.neighbours import k_nearest_neighbours
from reference.probability.gaussian import gaussian_pdf


def k_nearest_neighbours_exercise(rng: np.random.Generator) -> Exercise:
    distances = rng.choice([1, 2, 4, 5, 8, 10, 20], 5, replace=False)
    porosity = rng.choice(np.arange(5, 31), 5, replace=False)
    nearest = np.argsort(distances)[:3]
    weights = 1 / distances[nearest]
    answer = k_nearest_neighbours(distances, porosity, 3, inverse_distance=True).predict([0])[0]
    return exercise(
        f"Five samples lie at distances {listed(distances)} from a query, and have porosities of "
        f"{listed(porosity)} %. Predict the porosity, in per cent, from the $k = 3$ nearest "
        "neighbours with weights $1/d$.",
        answer,
        f"The nearest three are at {listed(distances[nearest])}, with porosities "
        f"{listed(porosity[nearest])} and weights {listed(weights)}. Divide the weighted sum by "
        f"the sum of the weights: {number(weights @ porosity[nearest])} / "
        f"{number(weights.sum())} = {number(answer)}.",
        mistakes={
            "You gave the three neighbours equal weights, not weights $1/d$.": (
                porosity[nearest].mean()
            ),
            "You did not divide by the sum of the weights.": weights @ porosity[nearest],
            "You weighted by the distance $d$, not by $1/d$.": (
                np.average(porosity[nearest], weights=distances[nearest])
            ),
        },
    )


def kernel_trick_exercise(rng: np.random.Generator) -> Exercise:
    a = rng.integers(0, 6, 2)
    offset = rng.choice([-2, -1, 1, 2, 3], 2)
    gamma = float(rng.choice([0.05, 0.1, 0.2]))
    squared = offset @ offset
    answer = rbf_kernel([a], [a + offset], gamma)[0, 0]
    return exercise(
        r"Evaluate the RBF kernel $\exp(-\gamma \lVert \mathbf{x} - \mathbf{x}' \rVert^2)$ for the "
        rf"points $({listed(a)})$ and $({listed(a + offset)})$, with $\gamma = {number(gamma)}$.",
        answer,
        f"The squared distance is {listed(offset**2, ' + ')} = {squared}, so the kernel is "
        rf"$\exp(-{number(gamma * squared)})$ = {number(answer)}.",
        mistakes={
            "You used the distance, not the squared distance.": np.exp(-gamma * np.sqrt(squared)),
            "You left out the minus sign in the exponent.": np.exp(gamma * squared),
        },
    )


def margin_exercise(rng: np.random.Generator) -> Exercise:
    b = rng.permutation([[3, 4], [6, 8], [5, 12]][rng.integers(3)])
    X = rng.integers([[0, 0], [4, 6], [7, 4]], [[3, 3], [6, 8], [9, 7]])
    y = np.array([-1, 1, 1])
    offset = 3 * b.sum() + rng.integers(0, 8)
    scores = X @ b - offset
    answer = margin(X, y, b, -offset)
    return exercise(
        f"The boundary ${b[0]} x_1 + {b[1]} x_2 - {offset} = 0$ separates $({listed(X[0])})$, of "
        f"class −1, from $({listed(X[1])})$ and $({listed(X[2])})$, of class +1. What is its "
        "margin, measured from the boundary to the closest sample?",
        answer,
        f"The scores are {listed(scores)}. Multiplied by the labels, they are "
        f"{listed(y * scores)}. The coefficient "
        rf"vector has length $\sqrt{{{listed(b**2, ' + ')}}} = {number(np.hypot(*b))}$, so the "
        f"margin is {min(y * scores)} / {number(np.hypot(*b))} = {number(answer)}.",
        mistakes={
            "You did not divide by the length of the coefficient vector.": min(y * scores),
            "You divided by the sum of the coefficients, not by their Euclidean length.": (
                min(y * scores) / b.sum()
            ),
            "You doubled the distance. The question asks for one side of the boundary only.": (
                2 * answer
            ),
        },
    )


def naive_bayes_exercise(rng: np.random.Generator) -> Exercise:
    prior = float(rng.choice([0.2, 0.3, 0.4, 0.6, 0.7, 0.8]))
    priors = np.array([prior, 1 - prior])
    means, stds = np.array([[20.0, 50.0], [12.0, 80.0]]), np.array([[4.0, 20.0], [4.0, 20.0]])
    sample = [int(rng.choice([14, 18])), int(rng.choice([60, 70]))]
    densities = gaussian_pdf(sample, means, stds)
    likelihoods = densities.prod(axis=1)
    sand, shale = priors * likelihoods
    answer = GaussianClasses(np.arange(2.0), priors, means, stds).probabilities([sample])[0, 0]
    return exercise(
        "Porosity (%) is Gaussian with mean 20 in sand and 12 in shale, and standard deviation 4 "
        "in both. Gamma ray (API) is Gaussian with mean 50 in sand and 80 in shale, and standard "
        f"deviation 20 in both. The prior of sand is {number(prior)}; the rest is shale. By naive "
        f"Bayes, what is the probability (0 to 1) of sand at a porosity of {sample[0]} and a "
        f"gamma ray of {sample[1]}?",
        answer,
        f"Multiply each prior by its two densities. Sand: {number(prior)} × "
        f"{listed(densities[0], ' × ')} = {number(sand)}. Shale: {number(1 - prior)} × "
        f"{listed(densities[1], ' × ')} = {number(shale)}. Sand's share of the total is "
        f"{number(sand)} / {number(sand + shale)} = {number(answer)}.",
        mistakes={
            "You left out the prior probabilities.": likelihoods[0] / likelihoods.sum(),
            "You did not divide by the total for both classes.": sand,
            "That is the probability of shale.": 1 - answer,
        },
    )


def gaussian_process_exercise(rng: np.random.Generator) -> Exercise:
    y, distance = int(rng.integers(2, 10)), float(rng.choice([0.5, 0.8, 1.2]))
    noise = float(rng.choice([0.2, 0.25, 0.5]))
    covariance = rbf_kernel([0], [distance]).item()
    answer = gaussian_process([0], [y], rbf_kernel, noise).predict([distance]).item()
    return exercise(
        "A Gaussian process has mean zero and kernel $K(x, x') = \\exp(-(x - x')^2)$. One "
        f"measurement, with noise variance {number(noise)}, gives $y = {y}$ at $x = 0$. What is "
        f"the posterior mean at $x = {number(distance)}$?",
        answer,
        rf"The covariance between the two inputs is $\exp(-{number(distance**2)})$ = "
        f"{number(covariance)}. The measurement has variance 1 + {number(noise)}. So the mean is "
        f"{number(covariance)} × {y} / {number(1 + noise)} = {number(answer)}.",
        mistakes={
            "You left out the noise variance.": covariance * y,
            "You squared the noise variance. It is already a variance.": (
                covariance * y / (1 + noise**2)
            ),
            "You did not square the distance in the kernel.": np.exp(-distance) * y / (1 + noise),
        },
    )

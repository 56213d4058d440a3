"""Calculations with trees and ensembles."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.models.boosting import boosting, gradient_boosting_model, weak_learner
from reference.models.ensembles import variance_of_average
from reference.models.trees import split_gains


def decision_tree_exercise(rng: np.random.Generator) -> Exercise:
    y = np.append(rng.integers(2, 9, 2), rng.integers(10, 18, 2)).astype(np.float64)
    y[-1] += y.sum() % 2  # an even total keeps the working exact
    _, gains = split_gains(np.arange(1.0, 5.0), y)
    before, left, right = (len(part) * part.var() for part in (y, y[:2], y[2:]))
    return exercise(
        f"A node of a regression tree holds responses {listed(y)} at $x$ = 1, 2, 3, 4. By how "
        r"much does the split $x \le 2.5$ lower the sum of squared errors?",
        gains[1],
        f"About the node's mean of {number(y.mean())}, the squared errors sum to {number(before)}. "
        f"The two sides have means {number(y[:2].mean())} and {number(y[2:].mean())}, which leave "
        f"{number(left)} and {number(right)}. The reduction is {number(before)} − "
        f"{number(left + right)} = {number(gains[1])}.",
        tolerance=0.1,
        mistakes={
            "That is the error after the split. Subtract it from the error before.": left + right,
            "That is the error before the split. Subtract the error that remains.": before,
            "You used the mean of the squared errors, not their sum.": gains[1] / len(y),
        },
    )


def ensemble_exercise(rng: np.random.Generator) -> Exercise:
    variance, members = int(rng.choice([8, 12, 20, 30, 40])), int(rng.choice([4, 5, 10]))
    correlation = float(rng.choice([0.2, 0.3, 0.4, 0.6]))
    shared = correlation * variance
    answer = variance_of_average(variance, correlation, members)
    return exercise(
        f"An ensemble averages {members} members. Each member's prediction has variance "
        f"{variance}, and any two have correlation {number(correlation)}. What is the variance of "
        "the average?",
        answer,
        rf"The shared part is $\rho \sigma^2 = {number(shared)}$, and averaging does not reduce "
        f"it. The rest, {number(variance - shared)}, is divided by {members}. The variance is "
        f"{number(shared)} + {number(answer - shared)} = {number(answer)}.",
        mistakes={
            r"You used $\sigma^2 / B$, which holds only for uncorrelated members.": (
                variance / members
            ),
            r"You gave only $\rho \sigma^2$, which is the limit for very many members.": shared,
            r"You left out the factor $1 - \rho$ in the second term.": shared + variance / members,
        },
    )


def gradient_boosting_model_exercise(rng: np.random.Generator) -> Exercise:
    y = np.append(rng.integers(1, 8, 2), rng.integers(14, 25, 2))
    rate = float(rng.choice([0.1, 0.2, 0.3, 0.4]))
    residuals = y - y.mean()
    leaf = residuals[2:].mean()
    answer = gradient_boosting_model([0, 0, 1, 1], y, 1, rate, 1).predict([1])[0]
    return exercise(
        f"The responses at $x$ = 0, 0, 1, 1 are {listed(y)}. Gradient boosting with squared loss "
        f"starts from the best constant and adds one stump, at a learning rate of {number(rate)}. "
        "What does it then predict at $x = 1$?",
        answer,
        f"It starts from the mean, {number(y.mean())}, leaving residuals {listed(residuals)}. The "
        f"stump's leaf for $x = 1$ holds the mean of the last two, {number(leaf)}. The prediction "
        f"is {number(y.mean())} + {number(rate)} × {number(leaf)} = {number(answer)}.",
        mistakes={
            "You added the whole leaf value. Multiply it by the learning rate first.": (
                y.mean() + leaf
            ),
            "You fitted the stump to the responses, not to the residuals.": (
                y.mean() + rate * y[2:].mean()
            ),
            "You started from 0, not from the mean response.": rate * y[2:].mean(),
        },
    )


def boosting_exercise(rng: np.random.Generator) -> Exercise:
    n, wrong = int(rng.choice([10, 12, 15, 16, 20, 25])), int(rng.integers(1, 5))
    # With a constant feature the best stump picks the majority, and gets exactly the rest wrong.
    answer = boosting(np.zeros(n), np.repeat([-1, 1], [wrong, n - wrong]), rounds=1).weights[0]
    return exercise(
        f"AdaBoost starts with {n} samples of equal weight, labelled −1 or +1, and its first stump "
        f"gets {wrong} of them wrong. What voting weight $\\alpha$ does that stump get? Use the "
        r"convention in which the weights of its mistakes are multiplied by $e^{\alpha}$ and the "
        r"others by $e^{-\alpha}$.",
        answer,
        rf"The weighted error is $\varepsilon = {wrong}/{n}$, so $(1 - \varepsilon) / \varepsilon "
        rf"= {n - wrong}/{wrong}$. Then $\alpha = \frac{{1}}{{2}} \ln {number(n / wrong - 1)}$, "
        f"which is {number(answer)}.",
        mistakes={
            "You left out the factor of one half.": 2 * answer,
            "You used the logarithm to base 10, not the natural logarithm.": answer / np.log(10),
            r"You inverted the ratio. It is $(1 - \varepsilon) / \varepsilon$.": -answer,
        },
    )


def weak_learner_exercise(rng: np.random.Generator) -> Exercise:
    labels = np.array([-1, 1, -1, 1])
    weights = rng.choice(np.arange(1, 10), 4, replace=False)
    _, error = weak_learner([1, 2, 3, 4], labels, weights)
    sides = np.where(np.arange(4) < np.arange(4)[:, None], -1, 1)
    wrong = (sides != labels) @ weights
    total = weights.sum()
    return exercise(
        f"Samples at $x$ = 1, 2, 3, 4 have labels {listed(labels)} and weights {listed(weights)}. "
        "A stump predicts one label below a threshold and the other above it; the threshold may "
        "lie outside the data. What is the smallest weighted error that a stump can reach, as a "
        "fraction of the total weight?",
        error,
        "Predict +1 above a threshold of 0.5, 1.5, 2.5 or 3.5. The misclassified samples then have "
        f"total weights of {listed(wrong)}. For the reversed rules, subtract these from {total}: "
        f"{listed(total - wrong)}. The smallest error is {number(error * total)} / {total} = "
        f"{number(error)}.",
        mistakes={
            "You counted the misclassified samples, and did not use their weights.": (
                1 / len(labels)
            ),
            "You did not divide by the total weight.": error * total,
        },
    )

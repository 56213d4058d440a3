"""Calculations on pairs of variables."""

import numpy as np

from exercises.statistics import whole_deviations
from exercises.wording import Exercise, exercise, listed, number
from reference.statistics.correlation import (
    partial_correlation,
    pearson_correlation,
    ranks,
    spearman_correlation,
)
from reference.statistics.determination import coefficient_of_determination
from reference.statistics.information import entropy, mutual_information
from reference.statistics.moments import covariance
from reference.statistics.pitfalls import simpsons_paradox


def covariance_exercise(rng: np.random.Generator) -> Exercise:
    dx, dy = whole_deviations(5, rng), whole_deviations(5, rng)
    while abs(dx @ dy) < 4:  # nearer zero, the wrong divisor would pass
        dy = whole_deviations(5, rng)
    x_mean, y_mean = rng.integers(10, 30, 2)
    x, y = x_mean + dx, y_mean + dy
    answer = covariance(x, y)
    return exercise(
        f"Five samples have $x$ = {listed(x)} and, in the same order, $y$ = {listed(y)}. What is "
        "their sample covariance, with divisor $n - 1$?",
        answer,
        f"The means are {x_mean} and {y_mean}. The products of the paired deviations are "
        f"{listed(dx * dy)}, with sum {dx @ dy}. Dividing by 4 gives {number(answer)}.",
        tolerance=0.05,
        mistakes={
            "You divided by $n$, not by $n - 1$.": covariance(x, y, ddof=0),
            "You did not divide the sum of products by $n - 1$.": float(dx @ dy),
            "You did not subtract the means before multiplying.": x @ y / 4,
        },
    )


def pearson_correlation_exercise(rng: np.random.Generator) -> Exercise:
    dx, dy = whole_deviations(4, rng), whole_deviations(4, rng)
    x_mean, y_mean = rng.integers(6, 20, 2)
    x, y = x_mean + dx, y_mean + dy
    answer = pearson_correlation(x, y)
    return exercise(
        f"Four samples have $x$ = {listed(x)} and, in the same order, $y$ = {listed(y)}. What is "
        "their Pearson correlation, to two decimals?",
        answer,
        f"The deviations from the means are {listed(dx)} for $x$ and {listed(dy)} for $y$. Their "
        f"products sum to {dx @ dy}, and their squares to {dx @ dx} and {dy @ dy}. So "
        f"$r = {dx @ dy} / \\sqrt{{{dx @ dx} \\times {dy @ dy}}}$ = {number(answer)}.",
        tolerance=0.01,
        mistakes={
            "That is the covariance. Divide it by both standard deviations.": covariance(x, y),
            "You left out the square root in the denominator.": dx @ dy / (dx @ dx) / (dy @ dy),
        },
    )


def spearman_correlation_exercise(rng: np.random.Generator) -> Exercise:
    x = rng.choice(np.arange(5, 30), 5, replace=False)
    y = rng.choice([1, 3, 8, 20, 45, 90, 250, 700], 5, replace=False)
    squares = number(np.sum((ranks(x) - ranks(y)) ** 2))
    answer = spearman_correlation(x, y)
    return exercise(
        f"Five samples have porosities of {listed(x)} % and, in the same order, permeabilities of "
        f"{listed(y)} mD. What is their Spearman correlation?",
        answer,
        f"The ranks are {listed(ranks(x))} for porosity and {listed(ranks(y))} for permeability. "
        f"There are no ties, and the squared rank differences sum to {squares}, so "
        f"$r_S = 1 - 6 \\times {squares} / (5 \\times 24)$ = {number(answer)}.",
        tolerance=0.01,
        mistakes={
            "You correlated the values, not their ranks.": pearson_correlation(x, y),
            "You did not subtract the fraction from 1.": 1 - answer,
        },
    )


def partial_correlation_exercise(rng: np.random.Generator) -> Exercise:
    xy, xz, yz = (rng.integers([2, 5, 5], [8, 8, 8]) / 10).tolist()
    # Centred, orthogonal columns, mixed to have exactly these correlations.
    unrelated = np.array([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]])
    mixing = np.linalg.cholesky([[1, xy, xz], [xy, 1, yz], [xz, yz, 1]])
    answer = partial_correlation(*(mixing @ unrelated.T))
    without_root = (xy - xz * yz) / ((1 - xz**2) * (1 - yz**2))
    return exercise(
        f"Rock density and temperature have a correlation of {xy}. Their correlations with depth "
        f"are {xz} and {yz}. What is their partial correlation given depth, to two decimals?",
        answer,
        f"Depth alone would give ${xz} \\times {yz} = {number(xz * yz)}$, which leaves "
        f"{number(xy - xz * yz)}. Dividing by $\\sqrt{{(1 - {xz}^2)(1 - {yz}^2)}} = "
        f"{number(np.sqrt((1 - xz**2) * (1 - yz**2)))}$ gives {number(answer)}.",
        tolerance=0.01,
        mistakes={
            "That is only the numerator. Divide it by the square root.": xy - xz * yz,
            "You did not take the square root of the denominator.": without_root,
        },
    )


def coefficient_of_determination_exercise(rng: np.random.Generator) -> Exercise:
    mean, deviations = int(rng.integers(12, 25)), whole_deviations(5, rng)
    errors = rng.integers(-3, 4, 5)
    y = mean + deviations
    residual, total = errors @ errors, deviations @ deviations
    answer = coefficient_of_determination(y, y - errors)
    return exercise(
        f"Five test values are {listed(y)}, and a model predicts {listed(y - errors)} for them. "
        "What is $R^2$, as a fraction to two decimals?",
        answer,
        f"The errors are {listed(errors)}, whose squares sum to {residual}. The squared "
        f"deviations of the test values from their mean, {mean}, sum to {total}. So "
        f"$R^2 = 1 - {residual}/{total}$ = {number(answer)}.",
        tolerance=0.01,
        mistakes={
            "You did not subtract the ratio from 1.": float(residual / total),
            "You added absolute values, not squares.": 1
            - np.abs(errors).sum() / np.abs(deviations).sum(),
        },
    )


def mutual_information_exercise(rng: np.random.Generator) -> Exercise:
    sand, low_in_sand, low_in_shale = rng.integers([3, 7, 1], [8, 10, 4]) / 10
    joint = np.array([[low_in_sand, 1 - low_in_sand], [low_in_shale, 1 - low_in_shale]])
    joint *= [[sand], [1 - sand]]
    rock, reading = joint.sum(axis=1), joint.sum(axis=0)
    parts = [number(entropy(p)) for p in (rock, reading, joint)]
    answer = mutual_information(joint)
    return exercise(
        "The table gives the joint probabilities of rock type and gamma-ray reading. What is "
        "their mutual information, in bits to two decimals?\n\n"
        "| | low | high |\n| --- | --- | --- |\n"
        f"| sand | {listed(joint[0], ' | ')} |\n| shale | {listed(joint[1], ' | ')} |",
        answer,
        f"The rows sum to {listed(rock, ' and ')}, and the columns to {listed(reading, ' and ')}. "
        "Add the entropies of these two margins and subtract that of the four cells: "
        f"${parts[0]} + {parts[1]} - {parts[2]}$, which without rounding is {number(answer)}.",
        tolerance=0.01,
        mistakes={
            "You used natural logarithms, which give nats, not bits.": answer * np.log(2),
            "That is the joint entropy of the four cells.": entropy(joint),
        },
    )


def simpsons_paradox_exercise(rng: np.random.Generator) -> Exercise:
    few = 10 * int(rng.integers(1, 3))
    easy, hard = 10 * rng.integers([7, 2], [9, 5])
    attempts = np.array([[few, 100 - few], [100 - few, few]])
    successes = attempts * np.array([[easy + 10, easy], [hard + 10, hard]]) // 100
    first, second = 100 * simpsons_paradox(successes, attempts).pooled_rates
    unweighted_gap = np.mean([easy, hard]) - np.mean([easy + 10, hard + 10])
    return exercise(
        f"Method A succeeds on {easy + 10} % of its {few} easy wells and {hard + 10} % of its "
        f"{100 - few} hard ones. Method B succeeds on {easy} % of its {100 - few} easy wells and "
        f"{hard} % of its {few} hard ones. By how many percentage points does B's overall "
        "success rate exceed A's?",
        second - first,
        f"Of 100 wells each, A succeeds on {listed(successes[:, 0], ' + ')} = {number(first)} and "
        f"B on {listed(successes[:, 1], ' + ')} = {number(second)}. A is better on both kinds of "
        f"well, but B had most of the easy ones, so B is ahead by {number(second - first)}.",
        mistakes={
            "You averaged the rates without weighting by the number of wells.": unweighted_gap,
            "That is B's overall rate. Subtract A's.": second,
        },
    )

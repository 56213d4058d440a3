"""Calculations on matrices that describe several features."""

import numpy as np

from exercises.wording import Exercise, exercise, number
from reference.statistics.eigen import eigendecomposition


def scatter_plot_matrix_exercise(rng: np.random.Generator) -> Exercise:
    p = int(rng.integers(4, 16))
    answer = p * (p - 1) // 2
    return exercise(
        f"A scatter plot matrix shows {p} features. How many different pairs of features does it "
        "show? Count a pair once, whichever feature is on the horizontal axis.",
        answer,
        f"There are ${p} \\times {p - 1} = {2 * answer}$ panels off the diagonal. Each pair "
        f"appears twice, so there are {answer} pairs.",
        tolerance=0.1,
        mistakes={
            "You counted every panel, including the diagonal.": p**2,
            "You counted each pair twice, above and below the diagonal.": p * (p - 1),
            "You included the diagonal, which pairs a feature with itself.": answer + p,
        },
    )


def eigenvalue_exercise(rng: np.random.Generator) -> Exercise:
    first, second = rng.integers(5, 13, 2)
    shared = rng.choice([-4, -3, -2, 2, 3, 4])
    trace, determinant = first + second, first * second - shared**2
    answer, smaller = eigendecomposition([[first, shared], [shared, second]]).eigenvalues
    return exercise(
        f"Two features have variances of {first} and {second}, and a covariance of ${shared}$. "
        "What is the larger eigenvalue of their covariance matrix?",
        answer,
        f"The trace is {trace}, and the determinant is ${first} \\times {second} - {shared**2} = "
        f"{determinant}$. The larger root of $\\lambda^2 - {trace} \\lambda + {determinant} = 0$ "
        f"is $({trace} + \\sqrt{{{trace**2 - 4 * determinant}}}) / 2$ = {number(answer)}.",
        mistakes={
            "You took the larger variance, and ignored the covariance.": max(first, second),
            "That is the smaller eigenvalue.": smaller,
            "That is the trace, the sum of both eigenvalues.": trace,
        },
    )

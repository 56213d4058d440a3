"""Calculations with penalties that can set a coefficient to zero."""

import numpy as np

from exercises.wording import Exercise, exercise, number
from reference.arrays import Array
from reference.linear_models.penalized import elastic_net, lasso_regression


def _standardized_pair(slope: float) -> tuple[Array, Array]:
    """With one standardized feature, any data with this least-squares slope give the same fit."""
    x = np.array([-1.0, 1.0])
    return x, slope * x


_ONE_FEATURE = "One feature has mean 0 and variance 1 (divisor $n$). Its least-squares slope is"


def lasso_regression_exercise(rng: np.random.Generator) -> Exercise:
    slope, alpha = rng.choice([-1, 1]) * rng.integers(5, 40) / 10, rng.integers(2, 15) / 10
    answer = lasso_regression(*_standardized_pair(slope), alpha).coefficients[0]
    return exercise(
        f"{_ONE_FEATURE} ${number(slope)}$. Which slope $b$ minimizes "
        f"$\\text{{RSS}}/2n + {number(alpha)} \\lvert b \\rvert$?",
        answer,
        f"The slope moves towards zero by {number(alpha)}, and stops if it gets there. Its size is "
        f"$\\max({number(abs(slope))} - {number(alpha)}, 0) = {number(abs(answer))}$, and it never "
        f"changes sign, so $b$ is {number(answer)}.",
        tolerance=0.005,
        mistakes={
            "You moved the slope away from zero, not towards it.": slope + np.sign(slope) * alpha,
            "You divided by $1 + \\alpha$. An absolute penalty subtracts.": slope / (1 + alpha),
        },
    )


def elastic_net_exercise(rng: np.random.Generator) -> Exercise:
    slope, l1 = rng.integers(15, 50) / 10, rng.integers(2, 11) / 10
    l2 = float(rng.choice([0.1, 0.25, 0.5, 1.5]))
    answer = elastic_net(*_standardized_pair(slope), l1, l2).coefficients[0]
    return exercise(
        f"{_ONE_FEATURE} {number(slope)}. Which slope $b$ minimizes "
        f"$\\text{{RSS}}/2n + {number(l1)} \\lvert b \\rvert + {number(l2)} b^2$?",
        answer,
        f"For positive $b$ the derivative is $(b - {number(slope)}) + {number(l1)} + "
        f"{number(2 * l2)} b$. It is zero at $b = {number(slope - l1)} / {number(1 + 2 * l2)}$, "
        f"which is {number(answer)}.",
        mistakes={
            "You left out the squared penalty.": slope - l1,
            "You left out the absolute penalty.": slope / (1 + 2 * l2),
            "You lost the 2 in the derivative of $b^2$.": (slope - l1) / (1 + l2),
        },
    )

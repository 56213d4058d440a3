"""Calculations with residuals."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.linear_models.least_squares import LinearModel
from reference.linear_models.norms import norm


def residual_exercise(rng: np.random.Generator) -> Exercise:
    intercept, slope = int(rng.integers(28, 36)), -int(rng.integers(3, 7))
    depth = rng.integers(12, 31) / 10
    predicted = LinearModel(intercept, np.array([slope])).predict([depth])[0]
    observed = round(predicted) + int(rng.choice([-4, -3, -2, 2, 3, 4]))
    answer = observed - predicted
    return exercise(
        f"A fitted line predicts porosity, in %, as $\\hat{{y}} = {intercept} - {-slope} x$, where "
        f"$x$ is depth in km. A sample at {number(depth)} km has a porosity of {observed} %. What "
        "is its residual, with its sign?",
        answer,
        f"The prediction is ${intercept} - {-slope} \\times {number(depth)} = {number(predicted)}$."
        f" Observed minus predicted is ${observed} - {number(predicted)}$ = {number(answer)}.",
        mistakes={
            "You took predicted minus observed. A residual is observed minus predicted.": -answer,
            "That is the prediction. Subtract it from the observed value.": predicted,
        },
    )


def homoscedasticity_exercise(rng: np.random.Generator) -> Exercise:
    quiet, noisy = int(rng.integers(2, 5)), int(rng.integers(5, 13))
    answer = noisy**2 / quiet**2
    return exercise(
        f"The errors of a model have a standard deviation of {quiet} in sand and {noisy} in shale, "
        "so they are not homoscedastic. In weighted least squares, a shale sample has weight 1. "
        "What weight should a sand sample have?",
        answer,
        "Each weight is proportional to $1 / \\sigma^2$, so the ratio of the weights is "
        f"${noisy}^2 / {quiet}^2$ = {number(answer)}.",
        mistakes={
            "You used $1 / \\sigma$ as the weight, not $1 / \\sigma^2$.": noisy / quiet,
            "You gave the larger weight to the samples with the larger errors.": 1 / answer,
        },
    )


def norm_exercise(rng: np.random.Generator) -> Exercise:
    residuals = rng.choice(np.arange(1, 7), 3, replace=False) * rng.permutation([1, -1, 1])
    cubes = np.abs(residuals) ** 3
    answer = norm(residuals, 3)
    return exercise(
        f"A model has the residuals ${listed(residuals)}$. What is their norm of order $p = 3$?",
        answer,
        f"The cubes of the absolute values add up as {listed(cubes, ' + ')} = {cubes.sum()}. "
        f"The cube root of that is {number(answer)}.",
        mistakes={
            "You did not take absolute values before cubing.": np.cbrt(np.sum(residuals**3)),
            "You did not take the cube root of the sum.": cubes.sum(),
            "You took the square root of the sum, not the cube root.": np.sqrt(cubes.sum()),
        },
    )

"""Calculations of kriging weights, estimates and variances."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.arrays import Array
from reference.geostatistics.continuity import (
    Variogram,
    covariance_function,
    spherical,
)
from reference.geostatistics.estimation import (
    estimation_variance,
)
from reference.geostatistics.kriging import (
    kriging,
    kriging_variance,
    ordinary_kriging,
    simple_kriging,
)

TARGET = [[0, 0]]


def _two_wells(rng: np.random.Generator) -> tuple[Array, Variogram, list[float], str]:
    """Two data near the target, their model, [C(0), C₁₂, C₁₀, C₂₀] and a prompt."""
    near, far, between = 10 * rng.integers([2, 4, 4], [4, 6, 6])
    # Off one straight line, simple and ordinary kriging give clearly different answers.
    east = (near**2 + far**2 - between**2) / (2 * near)
    wells = np.array([[near, 0], [east, np.sqrt(far**2 - east**2)]])
    # With this sill and range, every covariance is exact to two decimals.
    model = Variogram(spherical, 100, sill=20)
    C = covariance_function(model, [0, between, near, far]).tolist()
    words = (
        f"The sill is $C(0) = {number(C[0])}$. Two data have covariance {number(C[1])} with each "
        f"other; their covariances with the target are {number(C[2])} for the first and "
        f"{number(C[3])} for the second."
    )
    return wells, model, C, words


def estimation_variance_exercise(rng: np.random.Generator) -> Exercise:
    wells, model, C, words = _two_wells(rng)
    first = int(rng.integers(2, 9)) / 10
    weights = np.array([first, 1 - first])
    answer = estimation_variance(wells, weights, TARGET, model)
    closeness = weights @ C[2:]
    redundancy = C[0] * weights @ weights + 2 * weights.prod() * C[1]
    return exercise(
        f"{words} What is the estimation variance with the weights {listed(weights, ' and ')}?",
        answer,
        f"The weighted covariances with the target sum to {number(closeness)}. The double sum over "
        f"the data is ${number(C[0])}\\,(\\lambda_1^2 + \\lambda_2^2) + 2 \\lambda_1 \\lambda_2 "
        f"\\times {number(C[1])} = {number(redundancy)}$. So the variance is ${number(C[0])} - 2 "
        f"\\times {number(closeness)} + {number(redundancy)}$ = {number(answer)}.",
        tolerance=0.2,  # the terms nearly cancel, which magnifies rounding
        mistakes={
            "You left out the factor of 2 on the covariances with the target.": answer + closeness,
            "You counted the covariance between the two data once, not twice.": answer
            - weights.prod() * C[1],
            "You used the short formula, which holds only for simple kriging weights.": C[0]
            - closeness,
        },
    )


def kriging_exercise(rng: np.random.Generator) -> Exercise:
    wells, model, C, words = _two_wells(rng)
    answer = kriging(wells, [0, 0], TARGET, model, mean=0).weights[0, 0]
    sill, between, near, far = map(number, C)
    return exercise(
        f"{words} The mean is known, so the weights need not sum to one. What is the kriging "
        "weight of the first datum, to three decimals?",
        answer,
        f"The equations are ${sill} \\lambda_1 + {between} \\lambda_2 = {near}$ and ${between} "
        f"\\lambda_1 + {sill} \\lambda_2 = {far}$. So $\\lambda_1 = ({sill} \\times {near} - "
        f"{between} \\times {far}) / ({sill}^2 - {between}^2)$ = {number(answer)}.",
        mistakes={
            "You ignored the covariance between the two data.": C[2] / C[0],
            "You made the weights sum to one.": kriging(wells, [0, 0], TARGET, model).weights[0, 0],
        },
    )


def simple_kriging_exercise(rng: np.random.Generator) -> Exercise:
    model, lag = Variogram(spherical, 100, sill=20), 10 * int(rng.integers(2, 7))
    mean, value = int(rng.integers(8, 14)), int(rng.integers(18, 29))
    gamma = model([lag])[0]
    estimates, weights, _ = simple_kriging([lag], [value], [0], model, mean)
    weight = weights[0, 0]
    return exercise(
        f"A property has a known mean of {mean} and a sill of 20. The only datum has the value "
        f"{value}. At the lag between the datum and the target, the variogram is {number(gamma)}. "
        "What is the simple kriging estimate?",
        estimates[0],
        f"The covariance is $20 - {number(gamma)} = {number(20 - gamma)}$. Divide by the sill to "
        f"get the weight, {number(weight)}. The estimate is ${mean} + {number(weight)} \\times "
        f"({value} - {mean})$ = {number(estimates[0])}.",
        mistakes={
            "You left out the mean, which gets the remaining weight.": weight * value,
            "You used the variogram in place of the covariance.": mean
            + gamma / 20 * (value - mean),
            "You gave the datum a weight of 1, as ordinary kriging does.": value,
        },
    )


def ordinary_kriging_exercise(rng: np.random.Generator) -> Exercise:
    wells, model, C, words = _two_wells(rng)
    z = [int(rng.integers(5, 12)), int(rng.integers(20, 31))]
    estimates, weights, _ = ordinary_kriging(wells, z, TARGET, model)
    unconstrained = simple_kriging(wells, z, TARGET, model, 0).weights[0]
    return exercise(
        f"{words} The first has the value {z[0]}, and the second {z[1]}. What is the ordinary "
        "kriging estimate?",
        estimates[0],
        "Subtracting one datum's equation from the other's removes the Lagrange multiplier: "
        f"$({number(C[0])} - {number(C[1])})(\\lambda_1 - \\lambda_2) = {number(C[2])} - "
        f"{number(C[3])}$. As the weights sum to one, they are {listed(weights, ' and ')}, and the "
        f"weighted sum of the data is {number(estimates[0])}.",
        mistakes={
            "You left out the constraint that the weights sum to one.": unconstrained @ z,
            "You made the weights proportional to the covariances with the target.": np.average(
                z, weights=C[2:]
            ),
        },
    )


def kriging_variance_exercise(rng: np.random.Generator) -> Exercise:
    wells, model, C, words = _two_wells(rng)
    first, second = kriging(wells, [0, 0], TARGET, model, mean=0).weights[0]
    answer = kriging_variance(wells, TARGET, model, simple=True)[0]
    sill, between, near, far = map(number, C)
    return exercise(
        f"{words} What is the simple kriging variance?",
        answer,
        f"Solve ${sill} \\lambda_1 + {between} \\lambda_2 = {near}$ and ${between} \\lambda_1 + "
        f"{sill} \\lambda_2 = {far}$ for the weights {number(first)} and {number(second)}. The "
        f"variance is ${sill} - {number(first)} \\times {near} - {number(second)} \\times {far}$ = "
        f"{number(answer)}.",
        mistakes={
            "You gave the variance that the data explain. Subtract it from the sill.": C[0]
            - answer,
            "You ignored the covariance between the two data when you found the weights.": C[0]
            - (C[2] ** 2 + C[3] ** 2) / C[0],
            "You gave the standard deviation, not the variance.": np.sqrt(answer),
        },
    )

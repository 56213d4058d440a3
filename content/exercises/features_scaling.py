"""Exercises on shifting and scaling features."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.features.scaling import affine_correction, normalization, standardization


def standardization_exercise(rng: np.random.Generator) -> Exercise:
    mean, unit = int(rng.integers(30, 60)), int(rng.integers(1, 5))
    values = mean + unit * rng.permutation([-3, -1, 0, 1, 3])
    new = mean + int(rng.choice([-1, 1]) * rng.integers(1, 13))
    answer = standardization(values).transform([new])[0]
    return exercise(
        f"A feature's training values are {listed(values)}. Standardize the test value {new}, "
        "using the standard deviation with divisor $n$.",
        answer,
        f"The training mean is {mean}. The squared deviations average "
        f"$({listed((values - mean) ** 2, ' + ')})/5 = {number(values.var())}$, so "
        f"$s = {number(values.std())}$. Then $z = ({new} - {mean})/{number(values.std())}$ = "
        f"{number(answer)}.",
        mistakes={
            "You divided by the variance, not by the standard deviation.": (new - mean)
            / values.var(),
            "You used the divisor $n - 1$ for the standard deviation.": (new - mean)
            / values.std(ddof=1),
            "You subtracted the value from the mean, not the mean from the value.": -answer,
        },
    )


def normalization_exercise(rng: np.random.Generator) -> Exercise:
    *values, new = rng.choice(np.arange(20, 150, 5), 6, replace=False)
    low, high = min(values), max(values)
    answer = normalization(values).transform([new])[0]
    return exercise(
        f"Min-max scaling to [0, 1] is fitted on the values {listed(values)}. What does it give "
        f"for the new value {new}, without clipping?",
        answer,
        f"The fitted minimum is {low} and the maximum {high}, whatever comes later. So the result "
        f"is $({new} - {low})/({high} - {low})$ = {number(answer)}.",
        mistakes={
            "You divided by the maximum, not by the range.": (new - low) / high,
            "You did not subtract the minimum from the new value.": new / (high - low),
        },
    )


def affine_correction_exercise(rng: np.random.Generator) -> Exercise:
    mean, std = int(rng.integers(14, 20)), int(rng.integers(5, 8))
    target_mean, target_std = int(rng.integers(20, 26)), int(rng.integers(2, 4))
    # Five values with exactly this mean and standard deviation.
    values = mean + std * rng.permutation([-1.5, -0.5, 0, 0.5, 1.5])
    pick = rng.choice(np.flatnonzero(values != mean))
    answer = affine_correction(values, target_mean, target_std)[pick]
    value, deviation = number(values[pick]), values[pick] - mean
    return exercise(
        f"Porosities with mean {mean} % and standard deviation {std} % are given an affine "
        f"correction to mean {target_mean} % and variance {target_std**2} %². What does "
        f"{value} % become, in per cent?",
        answer,
        f"The target standard deviation is $\\sqrt{{{target_std**2}}} = {target_std}$. So the "
        f"value becomes ${target_mean} + \\frac{{{target_std}}}{{{std}}}({value} - {mean})$ = "
        f"{number(answer)}.",
        mistakes={
            "You scaled by the ratio of variances, not of standard deviations.": target_mean
            + deviation * (target_std / std) ** 2,
            "You used the target variance as the target standard deviation.": target_mean
            + deviation * target_std**2 / std,
            "You shifted to the new mean, but did not scale the deviation.": target_mean
            + deviation,
        },
    )

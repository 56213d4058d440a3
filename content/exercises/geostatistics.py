"""Calculations on spatial continuity and scale."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.geostatistics.continuity import (
    Variogram,
    anisotropic_distance,
    covariance_function,
    spherical,
)
from reference.geostatistics.grids import volume_variance_relation
from reference.geostatistics.variography import experimental_variogram, indicator_variogram


def variogram_exercise(rng: np.random.Generator) -> Exercise:
    z, step = rng.choice(np.arange(8, 20), 6, replace=False), int(rng.integers(1, 4))
    answer = experimental_variogram(10 * np.arange(6), z, [10 * step])[0]
    differences = z[step:] - z[:-step]
    return exercise(
        f"Six samples 10 m apart along a line have the values {listed(z)}. What is the "
        f"experimental variogram $\\gamma$ (the semivariogram) at a lag of {10 * step} m?",
        answer,
        f"The {len(differences)} pairs differ by {listed(differences)}. The squares sum to "
        f"{differences @ differences}, and dividing by $2 \\times {len(differences)}$ gives "
        f"{number(answer)}.",
        mistakes={
            "You left out the factor of one half.": 2 * answer,
            "You divided by twice the number of samples, not of pairs.": differences
            @ differences
            / 12,
            "You did not square the differences, but used their absolute values.": np.abs(
                differences
            ).mean()
            / 2,
        },
    )


def sill_exercise(rng: np.random.Generator) -> Exercise:
    nugget, partial = int(rng.integers(1, 5)), int(rng.integers(6, 17))
    gamma = nugget + int(rng.integers(1, partial - 1))
    total = nugget + partial
    answer = 1 - gamma / total
    return exercise(
        f"A variogram has a nugget of {nugget} and a partial sill of {partial}. At a lag of 50 m "
        f"its value is {gamma}. What is the correlation between values 50 m apart?",
        answer,
        f"The sill is ${nugget} + {partial} = {total}$. The correlation is $1 - {gamma} / {total}$ "
        f"= {number(answer)}.",
        mistakes={
            "You used the partial sill as the sill. Add the nugget to it.": 1 - gamma / partial,
            "You divided the variogram by the sill, but did not subtract from 1.": gamma / total,
            "You gave the covariance. Divide it by the sill.": total - gamma,
        },
    )


def variogram_range_exercise(rng: np.random.Generator) -> Exercise:
    lag, correlation = 10 * int(rng.integers(2, 13)), float(rng.choice([0.4, 0.6, 0.7, 0.8]))
    scale = -lag / np.log(correlation)
    return exercise(
        "A variogram with a sill of 1 and no nugget follows the exponential model "
        f"$1 - \\exp(-3h/a)$. At a lag of {lag} m its value is {number(1 - correlation)}. What is "
        "the practical range $a$, in metres?",
        3 * scale,
        f"Here $\\exp(-3h/a) = {number(correlation)}$. Take the natural logarithm: $a = -3 \\times "
        f"{lag} / \\ln {number(correlation)}$ = {number(3 * scale)}.",
        mistakes={
            "You left out the 3, so you found the length scale.": scale,
            "You took the logarithm of the variogram, not of one minus the variogram.": (
                -3 * lag / np.log(1 - correlation)
            ),
            "You extended a straight line to the sill, but the model is a curve.": (
                lag / (1 - correlation)
            ),
        },
    )


def anisotropy_exercise(rng: np.random.Generator) -> Exercise:
    major, minor = int(rng.choice([500, 800, 1000])), int(rng.choice([100, 200]))
    along, across = rng.integers(3, 8, 2) / 10
    east, north = along * major, across * minor
    answer = anisotropic_distance([[east, north]], major, minor, azimuth=90)[0]
    return exercise(
        f"The major range is {major} m, from east to west. The minor range is {minor} m. A sample "
        f"lies {number(east)} m east and {number(north)} m north of a target. How far is it from "
        "the target, measured in ranges?",
        answer,
        f"Divide each part of the lag by its own range to get {number(along)} and "
        f"{number(across)}. The square root of the sum of their squares is {number(answer)}.",
        mistakes={
            "You used the major range for both directions.": np.hypot(east, north) / major,
            "You exchanged the two ranges.": np.hypot(east / minor, north / major),
            "You added the two parts. Add their squares, then take the root.": along + across,
        },
    )


def covariance_function_exercise(rng: np.random.Generator) -> Exercise:
    sill, nugget = int(rng.integers(6, 13)), int(rng.integers(1, 4))
    reach, tenths = int(rng.choice([100, 200, 500])), int(rng.integers(1, 6))
    model, lag = Variogram(spherical, reach, sill, nugget), reach * tenths // 10
    answer, gamma = covariance_function(model, [lag])[0], model([lag])[0]
    shape = Variogram(spherical, reach)([lag])[0]
    return exercise(
        f"A spherical variogram has a range of {reach} m and a total sill of {sill}, of which "
        f"{nugget} is nugget. Within the range $a$, the spherical shape is "
        f"$1.5\\,(h/a) - 0.5\\,(h/a)^3$. What is the covariance at a lag of {lag} m?",
        answer,
        f"At $h/a = {number(tenths / 10)}$ the shape is {number(shape)}. "
        f"Multiply by ${sill} - {nugget}$ and add the nugget to get $\\gamma = {number(gamma)}$. "
        f"The covariance is the sill minus that: {number(answer)}.",
        mistakes={
            "You gave the variogram. Subtract it from the sill.": gamma,
            "You left out the nugget.": sill * (1 - shape),
            "You multiplied the shape by the total sill, not by the sill minus the nugget.": sill
            - nugget
            - sill * shape,
        },
    )


def indicator_variogram_exercise(rng: np.random.Generator) -> Exercise:
    z, step = rng.choice(np.arange(5, 25), 9, replace=False), int(rng.integers(1, 3))
    threshold = float(np.median(z)) + 0.5
    answer = indicator_variogram(np.arange(9), z, threshold, [step])[0]
    pairs = 9 - step
    return exercise(
        f"Nine samples 1 m apart have the values {listed(z)}. What is the indicator variogram "
        f"for the threshold {number(threshold)} at a lag of {step} m? Do not divide by the sill.",
        answer,
        f"Coding values at or below the threshold as 1 gives {listed(z <= threshold)}. Of the "
        f"{pairs} pairs, {number(2 * pairs * answer)} differ, and half that share is "
        f"{number(answer)}.",
        mistakes={
            "You left out the factor of one half.": 2 * answer,
            "You divided by twice the number of samples, not of pairs.": answer * pairs / 9,
        },
    )


def volume_variance_relation_exercise(rng: np.random.Generator) -> Exercise:
    model = Variogram(spherical, 100, sill=int(rng.choice([2, 4, 8])))
    step = int(rng.choice([10, 20, 30, 40]))
    within, answer = volume_variance_relation([0, step, 2 * step], model)
    near, far = map(number, model([step, 2 * step]))
    return exercise(
        f"A block's value is the mean of three points in a row, {step} m apart. The point "
        f"variogram has a sill of {number(model.sill)}, and is {near} at {step} m and {far} at "
        f"{2 * step} m. What is the variance of the block values?",
        answer,
        "Of the nine ordered pairs, three join a point to itself, four are neighbours and two join "
        f"the ends: $\\bar{{\\gamma}} = (4 \\times {near} + 2 \\times {far}) / 9 = "
        f"{number(within)}$. The sill minus that is {number(answer)}.",
        mistakes={
            "You gave the variance within blocks. Subtract it from the sill.": within,
            "You divided the sill by 3, as if the points were uncorrelated.": model.sill / 3,
            "You left out the pairs that join a point to itself.": model.sill - within * 9 / 6,
        },
    )

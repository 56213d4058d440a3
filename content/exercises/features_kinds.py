"""Exercises on the arithmetic that each scale of measurement allows."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.features.measurement import ordinal_feature, ratio_feature

ZERO_CELSIUS_IN_KELVIN = 273.15


def ordinal_feature_exercise(rng: np.random.Generator) -> Exercise:
    classes = np.arange(1, 6)
    # One large class at an end, but with under half of the samples, keeps mode and median apart.
    counts = rng.integers(6, 11, 5)
    largest = rng.choice([0, 4])
    counts[largest] = rng.integers(15, 19)
    counts[largest] += 1 - counts.sum() % 2  # an odd total has a single middle sample
    names = classes.astype(str)
    answer = int(ordinal_feature(np.repeat(names, counts).tolist(), names.tolist()).median)
    total = counts.sum()
    return exercise(
        "Cores are rated in five ordered classes, from 1 (poor) to 5 (excellent). The numbers of "
        f"cores in classes 1 to 5 are {listed(counts)}. Which class is the median?",
        answer,
        f"There are {total} cores, so the middle one is number {(total + 1) // 2} in order. The "
        f"cumulative counts are {listed(counts.cumsum())}. They first reach {(total + 1) // 2} in "
        f"class {answer}.",
        tolerance=0,
        mistakes={
            "You gave the most common class, which is the mode.": classes[largest],
            "You gave the median of the five counts, not the median class.": np.median(counts),
        },
    )


def interval_feature_exercise(rng: np.random.Generator) -> Exercise:
    mean, std = int(rng.integers(60, 100)), int(rng.integers(3, 16))
    answer = 1.8 * std
    return exercise(
        f"Reservoir temperatures have mean {mean} °C and standard deviation {std} °C. They are "
        "converted with $F = 1.8\\,C + 32$. What is their standard deviation in °F?",
        answer,
        "A standard deviation is made from differences, so the shift of 32 cancels. Only the "
        f"scale applies: 1.8 × {std} = {number(answer)}.",
        mistakes={
            "You added 32, but a shift does not change differences.": answer + 32,
            "You multiplied by $1.8^2$, which is the factor for the variance.": 1.8**2 * std,
            "You did not convert it. A degree Fahrenheit is a smaller unit.": std,
        },
    )


def ratio_feature_exercise(rng: np.random.Generator) -> Exercise:
    cool, hot = int(rng.integers(10, 31)), int(rng.integers(70, 151))
    kelvin = np.array([cool, hot]) + ZERO_CELSIUS_IN_KELVIN
    answer = ratio_feature(kelvin).largest_over_smallest
    return exercise(
        f"A gas is heated from {cool} °C to {hot} °C. By what factor does its temperature grow on "
        f"a ratio scale? Absolute zero is −{ZERO_CELSIUS_IN_KELVIN} °C.",
        answer,
        "A ratio needs a true zero, so convert both temperatures to kelvin. The factor is "
        f"{kelvin[1]:.2f}/{kelvin[0]:.2f} = {number(answer)}.",
        mistakes={
            "You divided the Celsius values, but 0 °C is not a true zero.": hot / cool,
            "You divided the first temperature by the second.": 1 / answer,
        },
    )

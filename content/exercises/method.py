"""Calculations for the entries on scientific method."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.method.cost import growth_exponent, streaming_moments
from reference.method.evidence import falsifiability


def falsifiability_exercise(rng: np.random.Generator) -> Exercise:
    low = int(rng.integers(10, 18))
    high, error = low + int(rng.integers(2, 6)), float(rng.choice([0.4, 0.5, 0.8, 2]))
    measured = high + int(rng.integers(1, 5))
    distance = falsifiability((low, high), measured, error).distance
    return exercise(
        f"A burial model allows a sandstone's mean porosity to be from {low} % to {high} %. Cores "
        f"give {measured} %, with a standard error of {number(error)} percentage points. How "
        "many standard errors is the measurement from the nearest value that the model allows?",
        distance,
        f"The nearest value that the model allows is {high} %, so the distance is "
        f"$({measured} - {high}) / {number(error)} = {number(distance)}$.",
        mistakes={
            "You measured from the middle of the range, not from its nearest end.": (
                (measured - (low + high) / 2) / error
            ),
            "You did not divide by the standard error.": measured - high,
            "You divided by the square of the standard error.": distance / error,
        },
    )


def complexity_exercise(rng: np.random.Generator) -> Exercise:
    n, seconds = 1000 * int(rng.integers(1, 5)), int(rng.integers(2, 8))
    power, factor = int(rng.integers(2, 4)), int(rng.choice([3, 4, 5, 10]))
    doubled = seconds * 2**power
    answer = doubled * factor ** growth_exponent([n, 2 * n], [seconds, doubled])
    return exercise(
        f"An algorithm takes {seconds} seconds for {n} samples, and {doubled} seconds for {2 * n}. "
        f"Its time is proportional to $n^k$. How many seconds does it take for {2 * n * factor} "
        "samples?",
        answer,
        f"Doubling $n$ multiplies the time by ${2**power} = 2^{power}$, so $k = {power}$. The new "
        rf"size is {factor} times {2 * n}, so the time is ${doubled} \times {factor}^{power} = "
        f"{number(answer)}$ seconds.",
        mistakes={
            "You assumed that the time is proportional to $n$.": doubled * factor,
            "You multiplied the ratio of sizes by $k$, instead of raising it to the power $k$.": (
                doubled * factor * power
            ),
        },
    )


def big_data_exercise(rng: np.random.Generator) -> Exercise:
    millions = rng.permutation([1, int(rng.integers(2, 4)), int(rng.integers(6, 10))])
    means = rng.choice(np.arange(8, 29, 2), 3, replace=False)
    answer = streaming_moments(map(np.full, millions, means)).mean
    terms = " + ".join(rf"{n} \times {mean}" for n, mean in zip(millions, means, strict=True))
    return exercise(
        f"A data set is stored on three computers, which hold {listed(millions)} million values. "
        f"The means of the three parts are {listed(means)}, in that order. What is the mean of all "
        "the values?",
        answer,
        f"Weight each mean by its count: $({terms}) / {millions.sum()} = {number(answer)}$.",
        mistakes={
            "You averaged the three means without weighting them by their counts.": means.mean(),
            "You divided the weighted sum by 3, not by the total count.": millions @ means / 3,
        },
    )

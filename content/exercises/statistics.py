"""Calculations on one variable: averages, spread and shape."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.arrays import Integers
from reference.statistics.information import entropy
from reference.statistics.means import geometric_mean, harmonic_mean, power_law_average
from reference.statistics.moments import standard_deviation, variance
from reference.statistics.summaries import histogram, quantile, tukey_fences


def whole_deviations(n: int, rng: np.random.Generator) -> Integers:
    """Small whole numbers that sum to zero and are not all zero, so a mean comes out whole."""
    while True:
        deviations = rng.integers(-5, 6, n)
        if deviations.sum() == 0 and deviations.any():
            return deviations


def harmonic_mean_exercise(rng: np.random.Generator) -> Exercise:
    k = rng.choice([2, 5, 10, 20, 50, 100, 200], 3, replace=False)
    h = rng.integers(1, 7, 3)
    answer = harmonic_mean(k, h)
    terms = " + ".join(f"{thickness}/{value}" for thickness, value in zip(h, k, strict=True))
    return exercise(
        f"Three beds are {listed(h)} m thick, with permeabilities of {listed(k)} mD in that "
        "order. What is the effective permeability for flow across the beds, in mD?",
        answer,
        "Across beds, take the harmonic mean weighted by thickness. Thickness divided by "
        f"permeability sums to ${terms} = {number(np.sum(h / k))}$. The total thickness, "
        f"{h.sum()} m, divided by that is {number(answer)}.",
        mistakes={
            "You took the arithmetic mean, which is for flow along the beds.": h @ k / h.sum(),
            "You did not weight the beds by their thickness.": harmonic_mean(k),
            "You did not take the reciprocal at the end.": 1 / answer,
        },
    )


def geometric_mean_exercise(rng: np.random.Generator) -> Exercise:
    k = rng.choice([2, 4, 5, 10, 20, 50, 100, 200, 500], 4, replace=False)
    answer = geometric_mean(k)
    return exercise(
        f"Four rock samples have permeabilities of {listed(k)} mD. What is their geometric mean, "
        "in mD?",
        answer,
        f"The product of the values is {k.prod()}. Its fourth root, the square root taken twice, "
        f"is {number(answer)}.",
        mistakes={
            "You took the arithmetic mean.": k.mean(),
            "You took the square root of the product, not the fourth root.": np.sqrt(k.prod()),
            "You averaged the natural logarithms, but did not exponentiate.": np.log(k).mean(),
        },
    )


def power_law_average_exercise(rng: np.random.Generator) -> Exercise:
    k = rng.choice([1, 2, 4, 5, 10, 20], 3, replace=False) ** 2
    power = float(rng.choice([-0.5, 0.5]))
    answer = power_law_average(k, power)
    return exercise(
        f"Three cells of equal volume have permeabilities of {listed(k)} mD. What is their "
        f"power-law average with $\\omega = {power}$, in mD?",
        answer,
        f"Raised to the power {power}, the values are {listed(k**power)}, with mean "
        f"{number(np.mean(k**power))}. Raising that to the power "
        f"$1/\\omega = {number(1 / power)}$ gives {number(answer)}.",
        mistakes={
            "You did not raise the mean to the power $1/\\omega$.": np.mean(k**power),
            "You added the powers, but did not divide by 3.": np.sum(k**power) ** (1 / power),
            "You took the arithmetic mean, which has $\\omega = 1$.": k.mean(),
        },
    )


def _squared_deviations(mean: int, deviations: Integers) -> str:
    return (
        f"The mean is {mean}, so the deviations are {listed(deviations)}, and their squares sum "
        f"to {np.sum(deviations**2)}."
    )


def variance_exercise(rng: np.random.Generator) -> Exercise:
    mean, deviations = int(rng.integers(10, 25)), whole_deviations(5, rng)
    values = mean + deviations
    answer = variance(values)
    return exercise(
        f"Five samples have porosities of {listed(values)} %. What is the sample "
        "variance, with divisor $n - 1$, in squared percentage points?",
        answer,
        f"{_squared_deviations(mean, deviations)} Dividing by 4 gives {number(answer)}.",
        mistakes={
            "You divided by $n$, not by $n - 1$.": variance(values, ddof=0),
            "You took the square root, which gives the standard deviation.": np.sqrt(answer),
            "You did not divide the sum of squares by $n - 1$.": float(np.sum(deviations**2)),
        },
    )


def standard_deviation_exercise(rng: np.random.Generator) -> Exercise:
    mean, deviations = int(rng.integers(10, 40)), whole_deviations(6, rng)
    values = mean + deviations
    answer = standard_deviation(values)
    return exercise(
        f"A sand is {listed(values)} m thick in six wells. What is the sample standard deviation, "
        "with divisor $n - 1$, in metres?",
        answer,
        f"{_squared_deviations(mean, deviations)} Dividing by 5 gives a variance of "
        f"{number(variance(values))}, whose square root is {number(answer)}.",
        mistakes={
            "You divided by $n$, not by $n - 1$.": standard_deviation(values, ddof=0),
            "That is the variance. Take its square root.": variance(values),
        },
    )


def histogram_exercise(rng: np.random.Generator) -> Exercise:
    low, width = int(rng.integers(2, 10)), int(rng.choice([2, 4, 5]))
    high = low + 4 * width
    values = np.sort([low, high, low + width, *rng.integers(low, high, 7)])
    edges, counts, density = histogram(values, 4)
    return exercise(
        f"The values {listed(values)} go into four equal bins that span their range. A value on "
        "an inner edge belongs to the bin on its right. How tall is the second bar, if the bars "
        "are scaled to a total area of 1?",
        density[1],
        f"The edges are {listed(edges)}, so the width is {width} and the counts are "
        f"{listed(counts)}. Divide the count by $n$ and by the width: "
        f"${counts[1]} / (10 \\times {width})$ = {number(density[1])}.",
        mistakes={
            "That is the count. Divide it by $n$ and by the bin width.": counts[1],
            "You divided the count by $n$, but not by the bin width.": counts[1] / 10,
            "You divided the count by the bin width, but not by $n$.": counts[1] / width,
        },
    )


def quantile_exercise(rng: np.random.Generator) -> Exercise:
    values = rng.choice(np.arange(5, 60), 7, replace=False)
    p = float(rng.choice([0.1, 0.25, 0.4, 0.6, 0.75, 0.9]))
    ordered, position = np.sort(values), 1 + 6 * p
    below, above = ordered[int(position) - 1 : int(position) + 1]
    answer = quantile(values, p)
    return exercise(
        f"What is the {p} quantile of {listed(values)}? Interpolate linearly at position "
        "$1 + (n - 1)p$ in the sorted values, the smallest being at position 1.",
        answer,
        f"Sorted, the values are {listed(ordered)}. The position is $1 + 6 \\times {p} = "
        f"{number(position)}$, so go {number(position % 1)} of the way from {below} to {above}, "
        f"which gives {number(answer)}.",
        tolerance=0.05,
        mistakes={
            "You did not sort the values first.": np.interp(position, range(1, 8), values),
            "You took the value below the position, and did not interpolate.": below,
            "That is the position. Find the value at that position.": position,
        },
    )


def outlier_exercise(rng: np.random.Generator) -> Exercise:
    values = rng.choice(np.arange(40, 100), 9, replace=False)
    lower, upper = quantile(values, 0.25), quantile(values, 0.75)
    lower_fence, answer = tukey_fences(values)
    from_median = quantile(values, 0.5) + 1.5 * (upper - lower)
    return exercise(
        f"Nine gamma-ray readings are {listed(values)} API. Taking the third and seventh smallest "
        "as the quartiles, above what value does Tukey's rule (1.5 interquartile ranges) flag "
        "an outlier?",
        answer,
        f"Sorted, the readings are {listed(np.sort(values))}. The quartiles are {number(lower)} "
        f"and {number(upper)}, so the upper fence is ${number(upper)} + 1.5 \\times "
        f"{number(upper - lower)}$ = {number(answer)}.",
        tolerance=0.05,
        mistakes={
            "You started from the median, not from the upper quartile.": from_median,
            "You added one interquartile range, not 1.5.": upper + (upper - lower),
            "That is the lower fence.": lower_fence,
        },
    )


def entropy_exercise(rng: np.random.Generator) -> Exercise:
    p = (1 + rng.multinomial(7, [0.6, 0.3, 0.1])) / 10
    answer = entropy(p)
    return exercise(
        f"A cell is sand, silt or shale with probabilities {listed(p)}. What is the entropy of "
        "its rock type, in bits (logarithms to base 2)?",
        answer,
        f"The surprises $-\\log_2 p_k$ are {listed(-np.log2(p))} bits. Weighted by their "
        f"probabilities they add up as {listed(-p * np.log2(p), ' + ')} = {number(answer)}.",
        mistakes={
            "You used natural logarithms, which give nats, not bits.": answer * np.log(2),
            "You used logarithms to base 10, not base 2.": answer * np.log10(2),
            "You left out the minus sign. Entropy is never negative.": -answer,
        },
    )

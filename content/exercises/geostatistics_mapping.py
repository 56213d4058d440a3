"""Calculations in spatial estimation and simulation."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.features.encoding import indicator_transform
from reference.geostatistics.continuity import (
    Variogram,
    covariance_function,
    spherical,
)
from reference.geostatistics.estimation import (
    inverse_distance_weighting,
    spatial_estimation,
)
from reference.geostatistics.kriging import (
    kriging,
    kriging_variance,
)


def spatial_estimation_exercise(rng: np.random.Generator) -> Exercise:
    z, weights = rng.integers(14, 25, 3), rng.integers(1, 4, 3) / 10
    mean = int(rng.integers(8, 13))
    answer = spatial_estimation(z, weights, mean)[0]
    from_data, remaining = float(weights @ z), 1 - weights.sum()
    return exercise(
        f"Three data have the values {listed(z)} and the weights {listed(weights)}. The region has "
        f"a known mean of {mean}. What is the unbiased linear estimate with those weights?",
        answer,
        f"The weighted data sum to {number(from_data)}. The mean takes the remaining weight of "
        f"{number(remaining)} and adds {number(remaining * mean)}, which makes "
        f"{number(answer)}.",
        mistakes={
            "You left out the mean, which gets the remaining weight.": from_data,
            "You rescaled the weights to sum to one, and did not use the mean.": from_data
            / weights.sum(),
            "You added the whole mean, not only its share of the weight.": from_data + mean,
        },
    )


def inverse_distance_weighting_exercise(rng: np.random.Generator) -> Exercise:
    distances = np.sort(rng.choice([1, 2, 4, 5, 10], 3, replace=False))
    z, power = rng.choice(np.arange(5, 50, 8), 3, replace=False), int(rng.integers(1, 3))
    answer = inverse_distance_weighting(distances, z, [0], power)[0]
    raw = 1 / distances**power
    other_power = 3 - power
    return exercise(
        f"Three data lie {listed(distances)} km from a target and have the values {listed(z)}, in "
        f"that order. What is the inverse distance estimate with a power of {power}?",
        answer,
        f"The raw weights are {listed(raw)}, which sum to {number(raw.sum())}. The weighted values "
        f"sum to {number(raw @ z)}, and the ratio is {number(answer)}.",
        mistakes={
            "You did not divide by the sum of the weights.": raw @ z,
            "You weighted by distance, not by one over distance.": np.average(z, weights=1 / raw),
            f"You used a power of {other_power}, not {power}.": inverse_distance_weighting(
                distances, z, [0], other_power
            )[0],
        },
    )


def indicator_kriging_exercise(rng: np.random.Generator) -> Exercise:
    z = rng.choice(np.arange(6, 26, 2), 4, replace=False)
    # No subset of these weights sums to one half, so P(Z ≤ z) never passes for P(Z > z).
    weights = rng.permutation([0.4, 0.3, 0.25, 0.05])
    threshold = np.sort(z)[rng.integers(3)] + 1
    indicators = indicator_transform(z, threshold)
    below = spatial_estimation(indicators, weights)[0]
    return exercise(
        f"Four wells have porosities of {listed(z)} %. For the threshold {threshold} %, their "
        f"ordinary indicator kriging weights at a target are {listed(weights)}, in that order. "
        f"What is the probability, as a fraction, that porosity there exceeds {threshold} %?",
        1 - below,
        f"Coding values at or below the threshold as 1 gives {listed(indicators)}. Their weighted "
        f"sum, {number(below)}, estimates $P(Z \\le {threshold})$, and one minus that is "
        f"{number(1 - below)}.",
        mistakes={
            "You gave the probability of being at or below the threshold.": below,
            "You counted the wells above the threshold, and ignored the weights.": 1
            - indicators.mean(),
        },
    )


def sequential_gaussian_simulation_exercise(rng: np.random.Generator) -> Exercise:
    model, lag = Variogram(spherical, 100), int(rng.choice([20, 40]))
    score, noise = rng.choice([-1, 1], 2) * rng.integers([5, 10], [20, 20]) / 10
    covariance = number(covariance_function(model, [lag])[0])
    estimate = kriging([lag], [score], [0], model, mean=0).estimates[0]
    variance = kriging_variance([lag], [0], model, simple=True)[0]
    answer = estimate + np.sqrt(variance) * noise
    return exercise(
        "In a sequential Gaussian simulation, the next node has just one neighbour. Its normal "
        f"score is {number(score)}, and its covariance with the node is {covariance}; the sill is "
        f"1. The standard Gaussian random number is {number(noise)}. What normal score is "
        "simulated at the node, to two decimals?",
        answer,
        f"With one neighbour and a sill of 1, the simple kriging weight is {covariance}. The "
        f"estimate is ${covariance} \\times ({number(score)}) = {number(estimate)}$, and the "
        f"variance is $1 - {covariance}^2 = {number(variance)}$. Scale the random number by the "
        f"standard deviation, {number(np.sqrt(variance))}, and add the estimate: {number(answer)}.",
        tolerance=0.02,
        mistakes={
            "You scaled the random number by the variance, not by its square root.": estimate
            + variance * noise,
            "You gave the kriging estimate, and added no random part.": estimate,
            "You added the random number without scaling it.": estimate + noise,
        },
    )


def multiple_point_simulation_exercise(rng: np.random.Generator) -> Exercise:
    # Beds of sand and shale alternate. Each sand bed is at least two cells thick.
    thicknesses = rng.integers([2, 1] * 3, [6, 4] * 3)
    image = np.repeat([1, 0] * 3, thicknesses)
    after_two = image[2:][(image[:-2] == 1) & (image[1:-1] == 1)]
    after_one = image[1:][image[:-1] == 1]
    return exercise(
        f"A training image is one row of sand (1) and shale (0): {listed(image, ' ')}. The two "
        "cells just left of the cell to be simulated are both sand, and no other cell is known. "
        "What is the probability of drawing sand, as a fraction?",
        after_two.mean(),
        f"Counting overlaps, the pattern 1 1 occurs {len(after_two)} times. The next cell is sand "
        f"in {after_two.sum()} of them, so the probability is {number(after_two.mean())}.",
        mistakes={
            "You gave the proportion of sand in the whole image.": image.mean(),
            "You matched only the nearest cell, not both.": after_one.mean(),
        },
    )

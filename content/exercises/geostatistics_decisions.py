"""Calculations on uncertainty, and on the steps from a model to a decision."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.geostatistics.decisions import combine_scenarios, decision_criteria, oil_in_place


def uncertainty_model_exercise(rng: np.random.Generator) -> Exercise:
    blocks, spread = int(rng.choice([9, 16, 25])), int(rng.integers(3, 7))
    error = int(rng.integers(6, 16)) / 10
    spatial = spread**2 / blocks
    answer = np.sqrt(error**2 + spatial)
    return exercise(
        f"A field has {blocks} equal blocks. Their porosities vary independently about a common "
        f"mean, with a standard deviation of {spread}. That mean is itself uncertain, with a "
        f"standard error of {number(error)}. What is the standard deviation of the field's average "
        "porosity?",
        answer,
        f"The blocks give a variance of ${spread}^2 / {blocks} = {number(spatial)}$. The error in "
        f"the mean is the same for all blocks, so it adds its full variance, {number(error**2)}. "
        f"The square root of the sum is {number(answer)}.",
        mistakes={
            "You left out the uncertainty in the mean.": np.sqrt(spatial),
            "You added the standard deviations, not the variances.": error + np.sqrt(spatial),
            "You divided both variances by the number of blocks, but the error in the mean does "
            "not cancel.": np.sqrt(error**2 / blocks + spatial),
        },
    )


def scenario_exercise(rng: np.random.Generator) -> Exercise:
    low, high = rng.integers(20, 41, 4), rng.integers(60, 91, 2)
    chance = int(rng.choice([2, 3, 4, 8])) / 10
    answer = combine_scenarios([low, high], [chance, 1 - chance]).mean
    return exercise(
        f"A scenario with probability {number(chance)} has four realizations, with oil volumes of "
        f"{listed(low)}. The only other scenario has two, with {listed(high, ' and ')}. What is "
        "the expected oil volume?",
        answer,
        f"The scenarios have means of {number(low.mean())} and {number(high.mean())}. Weight them "
        f"by {number(chance)} and {number(1 - chance)} to get {number(answer)}.",
        mistakes={
            "You averaged all six results, which ignores the probabilities.": (
                np.concatenate([low, high]).mean()
            ),
            "You gave the two scenarios equal weights.": (low.mean() + high.mean()) / 2,
        },
    )


def transfer_function_exercise(rng: np.random.Generator) -> Exercise:
    poor, good = rng.integers(3, 9, 2), rng.integers(18, 27, 2)
    maps = np.array([[poor[0], good[0]], [good[1], poor[1]]])
    saturation = int(rng.integers(5, 9)) / 10
    volumes = oil_in_place(maps / 100, 1000, saturation, cutoff=0.1)
    of_average = oil_in_place([maps.mean(axis=0) / 100], 1000, saturation, cutoff=0.1)[0]
    return exercise(
        f"A model has two cells of 1000 m³ each. Their porosities are {listed(maps[0], ' and ')} % "
        f"in one realization, and {listed(maps[1], ' and ')} % in another that is equally "
        f"probable. Oil fills {number(100 * saturation)} % of the pores. Cells with less than 10 % "
        "porosity are not counted. What is the expected oil in place, in m³?",
        volumes.mean(),
        "In each realization one cell passes the cut-off. Volume times porosity times saturation "
        f"gives {listed(volumes, ' and ')} m³, and their mean is {number(volumes.mean())}.",
        mistakes={
            "You averaged the two maps first. Apply the cut-off to each realization.": of_average,
            "You left out the oil saturation, so you found a pore volume.": (
                volumes.mean() / saturation
            ),
        },
    )


def decision_criterion_exercise(rng: np.random.Generator) -> Exercise:
    large = 10 * rng.integers([-8, 2, 10], [-2, 6, 17])
    small = 5 * rng.integers([1, 4, 7], [4, 7, 10])
    p = np.array([[0.2, 0.5, 0.3], [0.3, 0.5, 0.2], [0.4, 0.5, 0.1]][rng.integers(3)])
    expected = decision_criteria([large, small], p).expected_profit
    return exercise(
        f"A reservoir is poor, medium or good, with probabilities {listed(p)}. In those cases, a "
        f"large project earns {listed(large)}, and a small project earns {listed(small)}. You must "
        "choose one project now. What is the highest expected profit that you can get?",
        expected.max(),
        f"Weight each profit by its probability. The large project gives {number(expected[0])}, "
        f"and the small project gives {number(expected[1])}. The higher is "
        f"{number(expected.max())}.",
        mistakes={
            "You chose the better project in each case, but you must choose before you know the "
            "case.": np.maximum(large, small) @ p,
            "You gave the three cases equal weights.": max(large.mean(), small.mean()),
        },
    )


def model_checking_exercise(rng: np.random.Generator) -> Exercise:
    inside = int(rng.choice([2, 3, 4, 6, 7]))
    # Sizes avoid 1.28, so that no value lies on the end of its interval.
    sizes = np.concatenate([rng.integers(1, 12, inside), rng.integers(15, 30, 10 - inside)]) / 10
    errors = rng.permutation(sizes * np.tile([-1, 1], 5))
    return exercise(
        "Ten withheld values are predicted. Each error is divided by the standard deviation that "
        f"the model states for it, which gives {listed(errors)}. The model's 80 % intervals reach "
        "1.28 standard deviations to each side. What is their coverage, as a fraction?",
        inside / 10,
        f"Of the ten errors, {inside} lie between −1.28 and 1.28, so the coverage is "
        f"{number(inside / 10)}. A model with the right uncertainty would give 0.8 on average.",
        mistakes={
            "You counted the values outside their intervals, not inside.": 1 - inside / 10,
            "You checked only the upper end. An error below −1.28 is outside too.": (
                float(np.mean(errors < 1.28))
            ),
        },
    )

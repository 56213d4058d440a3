"""Exercises on describing samples with fewer features."""

from math import comb

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.features.embedding import perplexity_of
from reference.features.projection import feature_projection


def feature_selection_exercise(rng: np.random.Generator) -> Exercise:
    p, keep = int(rng.integers(8, 21)), int(rng.integers(3, 6))
    fits = p - np.arange(keep)
    return exercise(
        f"Forward selection chooses {keep} of {p} features. At each step it fits one model for "
        "each feature that is not yet chosen. How many models does it fit in total?",
        fits.sum(),
        f"Each step has one candidate fewer than the step before: {listed(fits, ' + ')} = "
        f"{fits.sum()}.",
        tolerance=0,
        mistakes={
            "You counted every subset of that size. Forward selection tries fewer.": comb(p, keep),
            "You counted all the features at every step, including those chosen.": p * keep,
            "You multiplied the numbers of candidates. They must be added.": fits.prod(),
        },
    )


def feature_projection_exercise(rng: np.random.Generator) -> Exercise:
    direction = rng.permutation([[3, 4], [5, 12], [8, 15]][rng.integers(3)])
    mean, centred = rng.integers(10, 20, 2), rng.integers(1, 7, 2) * rng.choice([-1, 1])
    sample, length = mean + centred, float(np.hypot(*direction))
    # A second sample on the opposite side gives the pair exactly this mean.
    answer = feature_projection([sample, mean - centred], [direction])[0, 0]
    products = " + ".join(f"({a})({b})" for a, b in zip(centred, direction, strict=True))
    return exercise(
        f"Two features have the means ({listed(mean)}). Centre the sample ({listed(sample)}), and "
        f"find its coordinate along the unit vector in the direction ({listed(direction)}).",
        answer,
        f"The centred sample is ({listed(centred)}). Its dot product with the direction is "
        f"${products} = {centred @ direction}$. The direction has length {number(length)}, and "
        f"dividing by that gives {number(answer)}.",
        mistakes={
            "You did not subtract the means.": sample @ direction / length,
            "You did not divide by the length of the direction.": centred @ direction,
            "You divided by the squared length of the direction.": answer / length,
        },
    )


def t_sne_exercise(rng: np.random.Generator) -> Exercise:
    others = np.sort(rng.integers(1, 5, 3))[::-1] / 20
    probabilities = np.array([1 - others.sum(), *others])
    answer = float(perplexity_of(probabilities))
    bits = np.log2(answer)
    return exercise(
        f"In t-SNE, one sample has the neighbour probabilities {listed(probabilities)}. What is "
        "their perplexity?",
        answer,
        "The entropy is $H = -\\sum_j p_j \\log_2 p_j$ = "
        f"{listed(-probabilities * np.log2(probabilities), ' + ')} = {number(bits)} bits. The "
        f"perplexity is $2^H$ = {number(answer)}.",
        mistakes={
            "You gave the entropy $H$ in bits. The perplexity is $2^H$.": bits,
            "You used natural logarithms for $H$, but then took $2^H$.": 2 ** np.log(answer),
            "You counted the neighbours. That is right only for equal probabilities.": 4,
        },
    )

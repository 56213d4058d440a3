"""Calculations with ranked scores, predicted probabilities and class weights."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.training.conformal import conformal_half_width
from reference.training.imbalance import class_weights
from reference.training.scores import calibration_curve, roc_curve


def roc_curve_exercise(rng: np.random.Generator) -> Exercise:
    scores = rng.choice(np.arange(1, 20), size=7, replace=False) / 20
    positives, negatives = scores[:3], scores[3:]
    lower = np.sum(positives[:, None] > negatives, axis=1)
    answer = roc_curve([1, 1, 1, 0, 0, 0, 0], scores).area
    return exercise(
        f"A classifier gives three positive samples the scores {listed(positives)}, and four "
        f"negative samples the scores {listed(negatives)}. What is the area under its ROC curve?",
        answer,
        rf"There are $3 \times 4 = 12$ pairs of a positive and a negative. For each positive, "
        "count the negatives with a lower score: "
        f"$({listed(lower, ' + ')}) / 12 = {number(answer)}$.",
        mistakes={"You counted the pairs in which the negative has the higher score.": 1 - answer},
    )


def class_imbalance_exercise(rng: np.random.Generator) -> Exercise:
    coal, sand, shale = (10 * rng.integers([1, 10, 40], [6, 25, 70])).tolist()
    n = coal + sand + shale
    answer = class_weights(np.repeat([0, 1, 2], [coal, sand, shale]))[0]
    return exercise(
        f"A training set has {shale} shale, {sand} sand and {coal} coal samples. Class weights "
        "give every class the same total weight, and the mean weight over all samples is 1. "
        "What is the weight of one coal sample?",
        answer,
        f"The {n} samples have a total weight of {n}, so each of the 3 classes gets a third of "
        rf"that. One coal sample gets ${n} / (3 \times {coal}) = {number(answer)}$.",
        mistakes={
            "You did not divide by the number of classes.": n / coal,
            "You divided by 2, but there are 3 classes.": n / (2 * coal),
            "That is the proportion of coal. A rare class needs a large weight.": coal / n,
        },
    )


def calibration_exercise(rng: np.random.Generator) -> Exercise:
    counts = rng.permutation([20, 80])
    predicted = rng.integers([1, 7], [4, 10]) / 10
    gaps = rng.choice([0.05, 0.1, 0.2, 0.3], size=2, replace=False)
    positives = np.rint(counts * (predicted + gaps * [1, -1])).astype(int)
    y = np.concatenate([np.arange(n) < k for n, k in zip(counts, positives, strict=True)])
    curve = calibration_curve(y, np.repeat(predicted, counts), bins=2)
    return exercise(
        f"A model gives {counts[0]} samples a probability of {predicted[0]}, and {positives[0]} of "
        f"them are positive. It gives {counts[1]} samples {predicted[1]}, and {positives[1]} of "
        "those are positive. With these two bins, what is the expected calibration error?",
        curve.error,
        f"The fractions of positives are {listed(curve.observed, ' and ')}, so the absolute gaps "
        rf"are {listed(gaps, ' and ')}. Weight them by the counts: $({counts[0]} \times {gaps[0]} "
        rf"+ {counts[1]} \times {gaps[1]}) / 100 = {number(curve.error)}$.",
        mistakes={
            "You weighted the bins equally, not by their numbers of samples.": gaps.mean(),
            "You kept the signs, so the gaps partly cancelled.": abs(counts @ (gaps * [1, -1]))
            / 100,
        },
    )


def conformal_prediction_exercise(rng: np.random.Generator) -> Exercise:
    n, percent = [(10, 80), (10, 70), (12, 75), (8, 75)][rng.integers(4)]
    ranked = np.sort(rng.choice(np.arange(1, 30), size=n, replace=False))
    # The two largest are negative, so that ranking with signs gives its own wrong answer.
    errors = rng.permutation(ranked * [*rng.choice([-1, 1], size=n - 2), -1, -1])
    answer = conformal_half_width(errors, percent / 100)
    rank = int(np.sum(ranked <= answer))
    return exercise(
        f"The residuals of {n} calibration samples are {listed(errors)}. A split conformal "
        rf"interval is $\hat{{y}} \pm q$. What is $q$ for a coverage of {percent} %?",
        answer,
        rf"The rank is $({n} + 1) \times {percent / 100} = {number((n + 1) * percent / 100)}$, "
        f"rounded up to {rank}. The sorted absolute residuals are {listed(ranked)}, so $q$ is "
        f"{number(answer)}.",
        tolerance=0,
        mistakes={
            "Your rank is one too low. Use $n + 1$, not $n$, and round up.": ranked[rank - 2],
            "You ranked the residuals with their signs.": np.sort(errors)[rank - 1],
        },
    )

"""Calculations with the losses and scores of classification."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.arrays import Integers
from reference.training.classification import (
    accuracy,
    confusion_matrix,
    f1_score,
    precision,
    recall,
)
from reference.training.losses import (
    cross_entropy_loss,
    hinge_loss,
    loss_function,
    signed_scores,
    true_class_probabilities,
)


def cross_entropy_loss_exercise(rng: np.random.Generator) -> Exercise:
    y = rng.permutation([0, 1, int(rng.integers(2))])
    # No two add up to 1, or forgetting 1 − p for the zeros would give the same mean.
    p = rng.choice([0.1, 0.25, 0.4, 0.7, 0.8, 0.95], size=3, replace=False)
    answer = cross_entropy_loss(y, p)
    return exercise(
        f"Three samples have labels {listed(y)}. A classifier gives class 1 the probabilities "
        f"{listed(p)}. What is the mean cross-entropy loss, with natural logarithms?",
        answer,
        f"The true classes were given {listed(true_class_probabilities(y, p))}, using $1 - p$ "
        f"where the label is 0. Their negative logarithms are "
        f"{listed(loss_function('cross-entropy', y, p))}, and the mean is {number(answer)}.",
        mistakes={
            "You used $p$ for every sample. Where the label is 0, use $1 - p$.": -np.log(p).mean(),
            "You used base-10 logarithms, not natural ones.": answer / np.log(10),
            "You added the losses but did not average them.": 3 * answer,
        },
    )


def hinge_loss_exercise(rng: np.random.Generator) -> Exercise:
    y = rng.permutation([-1, -1, 1, 1])
    # One safe sample, one inside the margin, one wrong, and one left to chance.
    tenths = rng.integers([11, 1, -20, 1], [30, 10, 0, 20])
    scores = y * rng.permutation(tenths) / 10
    answer = hinge_loss(y, scores)
    return exercise(
        f"Four samples have labels {listed(y)} and scores {listed(scores)}. "
        "What is the mean hinge loss?",
        answer,
        f"Label times score is {listed(signed_scores(y, scores))}. The costs "
        f"average $({listed(loss_function('hinge', y, scores), ' + ')}) / 4 = {number(answer)}$.",
        mistakes={
            "You kept the negative costs. A cost below 0 becomes 0.": np.mean(1 - y * scores),
            "You left out the 1, so only wrong predictions had a cost.": np.maximum(
                0, -y * scores
            ).mean(),
            "You added the losses but did not average them.": 4 * answer,
        },
    )


def _survey(rng: np.random.Generator) -> tuple[Integers, Integers, list[int], str]:
    """Labels, predictions, their TP, FP and FN, and the four counts in words."""
    tp, tn = rng.integers([12, 50], [40, 200]).tolist()
    # Far apart, so that the ordinary average of precision and recall cannot pass for F1.
    fp, fn = rng.permutation(rng.integers([2, 22], [8, 41])).tolist()
    counts = [tp, fp, fn, tn]
    given = (
        f"Of {tp + fn} fractured intervals, a classifier flags {tp} as fractured. "
        f"Of {fp + tn} intact intervals, it wrongly flags {fp}."
    )
    return np.repeat([1, 0, 1, 0], counts), np.repeat([1, 1, 0, 0], counts), counts[:3], given


def confusion_matrix_exercise(rng: np.random.Generator) -> Exercise:
    y, predicted, _, _ = _survey(rng)
    (tn, fp), (fn, tp) = confusion_matrix(y, predicted).tolist()
    return exercise(
        f"Of {len(y)} intervals, {tp + fn} are fractured. A classifier flags {tp + fp} intervals "
        f"as fractured, and {tp} of those really are. Fractured is the positive class. "
        "How many true negatives are there?",
        tn,
        f"TP = {tp}, so FP is ${tp + fp} - {tp} = {fp}$ and FN is ${tp + fn} - {tp} = {fn}$. "
        f"The rest are true negatives: ${len(y)} - {tp} - {fp} - {fn} = {tn}$.",
        tolerance=0,
        mistakes={
            "That is all the intact intervals. Subtract the false positives.": tn + fp,
            "That is all the unflagged intervals. Subtract the false negatives.": tn + fn,
            "You subtracted the true positives twice.": tn - tp,
        },
    )


def accuracy_exercise(rng: np.random.Generator) -> Exercise:
    y, predicted, (tp, fp, fn), given = _survey(rng)
    tn, answer = len(y) - tp - fp - fn, accuracy(y, predicted)
    return exercise(
        f"{given} What is its accuracy, as a fraction?",
        answer,
        f"It is correct on {tp} fractured intervals and on ${tn + fp} - {fp} = {tn}$ intact ones: "
        f"$({tp} + {tn}) / {len(y)} = {number(answer)}$.",
        mistakes={
            "You used only the fractured intervals. That gives the recall.": tp / (tp + fn),
            "You left out the true negatives from the correct predictions.": tp / len(y),
            "That is the fraction of wrong predictions.": 1 - answer,
        },
    )


def precision_exercise(rng: np.random.Generator) -> Exercise:
    y, predicted, (tp, fp, _), given = _survey(rng)
    answer = precision(y, predicted)
    return exercise(
        f"{given} What is its precision for fractures, as a fraction?",
        answer,
        f"It flags ${tp} + {fp} = {tp + fp}$ intervals, and {tp} of them are fractured: "
        f"${tp} / {tp + fp} = {number(answer)}$.",
        mistakes={
            "You divided by the fractured intervals. That gives the recall.": recall(y, predicted),
            "You used all the intervals. That gives the accuracy.": accuracy(y, predicted),
        },
    )


def recall_exercise(rng: np.random.Generator) -> Exercise:
    y, predicted, (tp, fp, fn), _ = _survey(rng)
    answer = recall(y, predicted)
    return exercise(
        f"A classifier flags {tp + fp} of {len(y)} intervals as fractured. Core shows that {fp} of "
        f"the flags are wrong, and that {fn} unflagged intervals are fractured. "
        "What is its recall for fractures, as a fraction?",
        answer,
        f"It found ${tp + fp} - {fp} = {tp}$ of the ${tp} + {fn} = {tp + fn}$ fractured "
        f"intervals: ${tp} / {tp + fn} = {number(answer)}$.",
        mistakes={
            "You divided by the flagged intervals. That gives the precision.": precision(
                y, predicted
            ),
            "You counted the wrong flags as true positives.": (tp + fp) / (tp + fp + fn),
        },
    )


def f1_score_exercise(rng: np.random.Generator) -> Exercise:
    y, predicted, (tp, fp, fn), given = _survey(rng)
    answer = f1_score(y, predicted)
    return exercise(
        f"{given} What is its F1 score for fractures, as a fraction?",
        answer,
        f"TP = {tp}, FP = {fp} and FN = {fn}, so precision is {number(precision(y, predicted))} "
        f"and recall {number(recall(y, predicted))}. Their harmonic mean is "
        f"${2 * tp} / ({2 * tp} + {fp} + {fn}) = {number(answer)}$.",
        mistakes={
            "You took the ordinary mean of precision and recall.": (
                precision(y, predicted) + recall(y, predicted)
            )
            / 2,
            "You left out the 2 in $2PR / (P + R)$.": answer / 2,
        },
    )

"""Scoring predicted classes by counting. Labels may be numbers or names."""

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Integers, require


def confusion_matrix(y: ArrayLike, predicted: ArrayLike) -> Integers:
    """Counts with a row for each true class and a column for each predicted one, both sorted."""
    true, called = _labels(y, predicted)
    classes = sorted({*true, *called})
    counts = np.zeros((len(classes), len(classes)), dtype=np.int64)
    for a, b in zip(true, called, strict=True):
        counts[classes.index(a), classes.index(b)] += 1
    return counts


def outcomes(y: ArrayLike, predicted: ArrayLike, positive: float | str) -> tuple[int, int, int]:
    """True positives, false positives and false negatives, for one class against all the rest."""
    true, called = _labels(y, predicted)
    pairs = [(a == positive, b == positive) for a, b in zip(true, called, strict=True)]
    return pairs.count((True, True)), pairs.count((False, True)), pairs.count((True, False))


def accuracy(y: ArrayLike, predicted: ArrayLike) -> float:
    """The fraction of all samples whose predicted class is the true one."""
    counts = confusion_matrix(y, predicted)
    return float(np.trace(counts) / counts.sum())


def precision(y: ArrayLike, predicted: ArrayLike, positive: float | str = 1) -> float:
    """Of the samples predicted positive, the fraction that are positive."""
    tp, fp, _ = outcomes(y, predicted, positive)
    require(tp + fp > 0, "precision is undefined when nothing is predicted positive")
    return tp / (tp + fp)


def recall(y: ArrayLike, predicted: ArrayLike, positive: float | str = 1) -> float:
    """Of the samples that are positive, the fraction predicted positive."""
    tp, _, fn = outcomes(y, predicted, positive)
    require(tp + fn > 0, "recall is undefined when nothing is truly positive")
    return tp / (tp + fn)


def f1_score(y: ArrayLike, predicted: ArrayLike, positive: float | str = 1) -> float:
    """The harmonic mean of precision and recall, in counts, which still works when TP is 0."""
    tp, fp, fn = outcomes(y, predicted, positive)
    require(tp + fp + fn > 0, "F1 is undefined when the class never appears")
    return 2 * tp / (2 * tp + fp + fn)


def _labels(y: ArrayLike, predicted: ArrayLike) -> tuple[list[float | str], list[float | str]]:
    true, called = np.asarray(y), np.asarray(predicted)
    require(true.ndim == 1 and true.size > 0, "labels must be a list of at least one class")
    require(true.shape == called.shape, "there must be one prediction for each label")
    labels = [*true.tolist(), *called.tolist()]
    require(all(label == label for label in labels), "labels must not be missing")  # NaN ≠ NaN
    kinds = {isinstance(label, str) for label in labels}
    require(len(kinds) == 1, "labels must be all numbers or all names")
    return true.tolist(), called.tolist()

"""Judging the scores of a two-class model: how well they rank, and how well they are calibrated."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, Integers, paired, require


def _binary(y: ArrayLike, scores: ArrayLike) -> tuple[Array, Array]:
    labels, values = paired(y, scores)
    require(np.isin(labels, [0, 1]).all(), "labels must be 0 or 1")
    return labels, values


class RocCurve(NamedTuple):
    """A point for each threshold, from the highest down, and the area under the curve."""

    false_positive_rate: Array
    true_positive_rate: Array
    thresholds: Array
    area: float


def roc_curve(y: ArrayLike, scores: ArrayLike) -> RocCurve:
    """Try every threshold. A sample is predicted positive if its score is at least that."""
    labels, scores = _binary(y, scores)
    positives, negatives = scores[labels == 1], scores[labels == 0]
    require(len(positives) > 0 and len(negatives) > 0, "both classes must be present")
    thresholds = np.array([np.inf, *np.unique(scores)[::-1]])
    fpr = np.array([np.mean(negatives >= threshold) for threshold in thresholds])
    tpr = np.array([np.mean(positives >= threshold) for threshold in thresholds])
    trapezoids = np.diff(fpr) * (tpr[:-1] + tpr[1:]) / 2
    return RocCurve(fpr, tpr, thresholds, float(trapezoids.sum()))


class CalibrationCurve(NamedTuple):
    """A value for each bin that holds samples, and the expected calibration error."""

    predicted: Array
    observed: Array
    counts: Integers
    error: float


def calibration_curve(y: ArrayLike, probabilities: ArrayLike, bins: int) -> CalibrationCurve:
    """In bins of equal width, compare the mean probability with the fraction of positives."""
    labels, p = _binary(y, probabilities)
    require(((p >= 0) & (p <= 1)).all(), "probabilities must lie between 0 and 1")
    require(bins >= 1, "there must be at least one bin")
    inner_edges = np.arange(1, bins) / bins
    bin_of_sample = np.searchsorted(inner_edges, p)  # a value on an edge goes to the lower bin
    used, counts = np.unique(bin_of_sample, return_counts=True)
    predicted = np.array([p[bin_of_sample == each].mean() for each in used])
    observed = np.array([labels[bin_of_sample == each].mean() for each in used])
    error = np.average(np.abs(observed - predicted), weights=counts)
    return CalibrationCurve(predicted, observed, counts, float(error))

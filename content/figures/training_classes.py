"""Figures for the losses and scores of classification."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from figures.plots import Plot, Series, boxes, diagram, line, plot, points, text
from reference.training.classification import accuracy, f1_score, precision, recall
from reference.training.losses import loss_function
from reference.training.scores import calibration_curve, roc_curve


def cross_entropy_loss_figure() -> Plot:
    p = np.linspace(0.01, 1, 100)
    return plot(
        "The cost of a confident wrong answer has no limit",
        "probability given to the true class",
        "cost",
        line(p, loss_function("cross-entropy", np.ones_like(p), p), "cross-entropy"),
        line(p, loss_function("squared", np.ones_like(p), p), "squared error"),
    )


def hinge_loss_figure() -> Plot:
    scores = np.linspace(-2, 3, 51)
    return plot(
        "The cost reaches zero at 1, not at the boundary",
        "label × score",
        "cost",
        line([-2, 0, 0, 3], [1, 1, 0, 0], "1 for each mistake"),
        line(scores, loss_function("hinge", np.ones_like(scores), scores), "hinge"),
    )


def precision_figure() -> Plot:
    positives = np.array([1, 2, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90])

    def score(count: int) -> float:
        y = [1] * 10 * count + [0] * 10 * (100 - count)
        return precision(y, ([1] * 9 + [0]) * count + ([1] + [0] * 9) * (100 - count))

    return plot(
        "A detector right 90 % of the time is imprecise on a rare class",
        "share of cases that are positive",
        "precision",
        line(positives / 100, [score(count) for count in positives.tolist()]),
    )


def _against_threshold(score: Callable[[ArrayLike, ArrayLike], float], label: str) -> Series:
    """One overlapping pair of classes, a quarter of it positive, cut at many thresholds."""
    y = np.repeat([1, 0], [100, 300])
    scores = 2 * y + np.random.default_rng(0).normal(size=400)
    thresholds = np.linspace(-2, 3.5, 23)
    return line(thresholds, [score(y, scores > cut) for cut in thresholds], label)


def recall_figure() -> Plot:
    return plot(
        "A lower threshold gains recall and loses precision",
        "decision threshold",
        "fraction",
        _against_threshold(recall, "recall"),
        _against_threshold(precision, "precision"),
    )


def f1_score_figure() -> Plot:
    return plot(
        "F1 is high only where precision and recall both are",
        "decision threshold",
        "score",
        _against_threshold(f1_score, "F1"),
        _against_threshold(recall, "recall"),
        _against_threshold(precision, "precision"),
    )


def confusion_matrix_figure() -> Plot:
    return diagram(
        "Correct predictions are on the diagonal",
        text((1, 1.75, "predicted\nnegative"), (2, 1.75, "predicted\npositive")),
        text((0.2, 1, "truly\nnegative"), (0.2, 0, "truly\npositive")),
        boxes((1, 1, "TN\ntrue\nnegatives"), (2, 0, "TP\ntrue\npositives"), label="correct"),
        boxes((2, 1, "FP\nfalse\npositives"), (1, 0, "FN\nfalse\nnegatives"), label="wrong"),
    )


def roc_curve_figure() -> Plot:
    y = np.repeat([1, 0], 100)
    noise = np.random.default_rng(0).normal(size=200)
    curves = [roc_curve(y, separation * y + noise) for separation in (2, 0.7)]
    return plot(
        "A better ranking moves the curve towards the top left",
        "false positive rate",
        "true positive rate",
        *(line(c.false_positive_rate, c.true_positive_rate, f"area {c.area:.2f}") for c in curves),
        line([0, 1], [0, 1], "random scores"),
    )


def class_imbalance_figure() -> Plot:
    noise = np.random.default_rng(0).normal(size=2000)
    shares = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5]
    accuracies, recalls = [], []
    for share in shares:
        y = np.arange(2000) < share * 2000
        # For unit Gaussians at 0 and 1.5, the positive class is the more probable above this value.
        threshold = 0.75 + np.log((1 - share) / share) / 1.5
        predicted = 1.5 * y + noise > threshold
        accuracies.append(accuracy(y, predicted))
        recalls.append(recall(y, predicted))
    return plot(
        "The rarer a class, the higher the accuracy and the lower its recall",
        "share of samples in the positive class",
        "score",
        line(shares, accuracies, "accuracy"),
        line(shares, recalls, "recall"),
        x_scale="log",
    )


def calibration_figure() -> Plot:
    rng = np.random.default_rng(0)
    p = rng.uniform(size=4000)
    y = rng.uniform(size=4000) < p
    calibrated = calibration_curve(y, p, 8)
    overconfident = calibration_curve(y, p**3 / (p**3 + (1 - p) ** 3), 8)
    return plot(
        "An overconfident model's curve is flatter than the diagonal",
        "mean predicted probability",
        "fraction positive",
        line([0, 1], [0, 1], "diagonal"),
        points(calibrated.predicted, calibrated.observed, "calibrated"),
        line(overconfident.predicted, overconfident.observed, "overconfident"),
    )

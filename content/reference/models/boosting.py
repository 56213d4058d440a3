"""Ensembles built in sequence, each member correcting those before it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, labelled, paired, require
from reference.models.ensembles import WeightedSum
from reference.models.labels import signed
from reference.models.trees import Leaf, Split, Tree, decision_tree, refit_leaves, split_gains


def weak_learner(X: ArrayLike, y: ArrayLike, weights: ArrayLike) -> tuple[Tree, float]:
    """The one-question rule for labels of ±1 with the least weighted error, and that error."""
    rows, labels = signed(X, y)
    w, _ = paired(weights, labels)
    require((w >= 0).all() and w.any(), "weights must be non-negative and not all zero")
    rules: list[Tree] = [Leaf(1.0), Leaf(-1.0)]
    for feature, column in enumerate(rows.T):
        thresholds, _ = split_gains(column, labels)
        rules += [
            Split(feature, float(threshold), Leaf(-sign), Leaf(sign))
            for threshold in thresholds
            for sign in (1.0, -1.0)
        ]
    errors = [float(w[rule.predict(rows) != labels].sum() / w.sum()) for rule in rules]
    return rules[np.argmin(errors)], min(errors)


def boosting(X: ArrayLike, y: ArrayLike, rounds: int) -> WeightedSum:
    """AdaBoost on stumps, for labels of ±1. The class is the sign of `predict`."""
    rows, labels = signed(X, y)
    require(rounds >= 1, "there must be at least one round")
    weights = np.ones(len(rows))
    stumps, votes = [], []
    for _ in range(rounds):
        stump, error = weak_learner(rows, labels, weights)
        if error == 0:  # its vote would be infinite
            return WeightedSum([stump], [1.0])
        vote = float(np.log((1 - error) / error) / 2)
        weights *= np.exp(-vote * labels * stump.predict(rows))
        weights /= weights.sum()
        stumps.append(stump)
        votes.append(vote)
    require(not np.isclose(votes[0], 0), "no stump does better than chance")
    return WeightedSum(stumps, votes)


class Loss(NamedTuple):
    """What boosting needs of a loss, as functions of the residuals."""

    negative_gradient: Callable[[Array], Array]
    best_constant: Callable[[Array], float]


SQUARED = Loss(lambda residuals: residuals, lambda residuals: float(np.mean(residuals)))
ABSOLUTE = Loss(np.sign, lambda residuals: float(np.median(residuals)))


def huber(delta: float) -> Loss:
    """Residuals clipped at `delta`. The best constant is approximated: one step from the median."""
    require(delta > 0, "delta must be positive")

    def clipped(residuals: Array) -> Array:
        return np.clip(residuals, -delta, delta)

    def centre(residuals: Array) -> float:
        median = np.median(residuals)
        return float(median + clipped(residuals - median).mean())

    return Loss(clipped, centre)


def gradient_boosting_model(
    X: ArrayLike,
    y: ArrayLike,
    rounds: int,
    learning_rate: float,
    max_depth: int,
    loss: Loss = SQUARED,
) -> WeightedSum:
    """Start from a constant, then add trees that each step down the gradient of the loss."""
    rows, values = labelled(X, y)
    require(rounds >= 0, "rounds must not be negative")
    require(learning_rate > 0, "learning_rate must be positive")
    trees: list[Tree] = [Leaf(loss.best_constant(values))]
    residuals = values - trees[0].predict(rows)
    for _ in range(rounds):
        # The gradient decides where to split; the loss itself decides how far each leaf moves.
        tree = decision_tree(rows, loss.negative_gradient(residuals), max_depth)
        tree = refit_leaves(tree, rows, residuals, loss.best_constant)
        residuals = residuals - learning_rate * tree.predict(rows)
        trees.append(tree)
    return WeightedSum(trees, [1.0] + [learning_rate] * rounds)

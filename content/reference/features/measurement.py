"""The four scales of measurement, and the summaries that each one allows."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, require, vector
from reference.features.encoding import one_hot_encoding


class NominalSummary(NamedTuple):
    proportions: dict[str, float]
    mode: str


def nominal_feature(labels: Sequence[str]) -> NominalSummary:
    """Each class's share, and the most common class. A tie goes to the first alphabetically."""
    require(len(labels) > 0, "labels must not be empty")
    counts = Counter(sorted(labels))
    proportions = {name: count / len(labels) for name, count in counts.items()}
    return NominalSummary(proportions, mode=max(counts, key=counts.__getitem__))


class OrdinalSummary(NamedTuple):
    cumulative: Array
    median: str


def ordinal_feature(labels: Sequence[str], order: Sequence[str]) -> OrdinalSummary:
    """The share at or below each class of `order`, and the first class where it reaches a half."""
    counts = one_hot_encoding(labels, order).sum(axis=0)
    cumulative = np.cumsum(counts) / len(labels)
    return OrdinalSummary(cumulative, median=order[int(np.argmax(cumulative >= 0.5))])


class Ratios(NamedTuple):
    of_values: float
    of_differences: float


def interval_feature(values: ArrayLike, scale: float, shift: float) -> Ratios:
    """Convert three values to new units, then find x₂ / x₁ and (x₃ − x₂) / (x₂ − x₁).

    Only the ratio of differences is the same in all units.
    """
    x = vector(values)
    require(len(x) == 3, "there must be three values")
    require(scale > 0, "the scale must be positive")
    first, second, third = vector(scale * x + shift).tolist()
    require(first not in (0, second), "the first value must differ from zero and from the second")
    return Ratios(of_values=second / first, of_differences=(third - second) / (second - first))


class RelativeSpread(NamedTuple):
    largest_over_smallest: float
    coefficient_of_variation: float


def ratio_feature(values: ArrayLike) -> RelativeSpread:
    """Two measures of spread that need a true zero. The standard deviation has divisor n."""
    x = vector(values)
    require((x > 0).all(), "the values must be positive")
    return RelativeSpread(float(x.max() / x.min()), float(x.std() / x.mean()))

"""Checks on a claim: what it forbids, what was measured, and whether a second run agrees."""

import hashlib
import math
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import finite, require

T = TypeVar("T")


class Verdict(NamedTuple):
    """`distance` is in standard errors, from the measurement to the nearest allowed value."""

    falsifiable: bool
    refuted: bool
    distance: float


def potential_falsifiers(claim: Callable[[T], bool], outcomes: Iterable[T]) -> list[T]:
    """The outcomes that a claim forbids. By Popper's criterion, a scientific claim has some."""
    return [outcome for outcome in outcomes if not claim(outcome)]


def falsifiability(
    allowed: tuple[float, float], measured: float, standard_error: float, limit: float = 3
) -> Verdict:
    """Compare a theory, which allows the outcomes from low to high, with one measurement."""
    low, high = allowed
    require(low <= high, "the allowed range must run from low to high")
    finite([measured, standard_error], "the measurement and its error")
    require(standard_error > 0 and limit > 0, "the standard error and the limit must be positive")
    forbids_something = math.isfinite(low) or math.isfinite(high)
    distance = max(low - measured, measured - high, 0) / standard_error
    return Verdict(forbids_something, distance > limit, distance)


def digest(result: ArrayLike) -> str:
    """A SHA-256 fingerprint of an array's shape and every bit of its numbers."""
    array = np.asarray(result, dtype="<f8")
    return hashlib.sha256(str(array.shape).encode() + array.tobytes()).hexdigest()


def reproducibility(
    experiment: Callable[[np.random.Generator], ArrayLike], seeds: Iterable[int | None]
) -> list[str]:
    """The digest of one run for each seed. None leaves the seed to the operating system."""
    return [digest(experiment(np.random.default_rng(seed))) for seed in seeds]

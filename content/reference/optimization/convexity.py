"""Comparing a function with its chords: the straight lines between two points of its graph."""

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import paired, require
from reference.optimization.descent import Objective


def chord_gap(function: Objective, a: ArrayLike, b: ArrayLike, t: float = 0.5) -> float:
    """The height of the chord above the function, at the point t a + (1 − t) b.

    It is never negative for a convex function, so one negative gap disproves convexity.
    """
    a, b = paired(np.atleast_1d(a), np.atleast_1d(b))
    require(0 <= t <= 1, "t must lie between 0 and 1")
    chord = t * function(a) + (1 - t) * function(b)
    return float(chord - function(t * a + (1 - t) * b))

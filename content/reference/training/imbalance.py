"""Giving a rare class as much weight in training as a common one."""

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import vector


def class_weights(y: ArrayLike) -> dict[float, float]:
    """n / (C n_c) for each of the C classes, so that each class has the same total weight."""
    labels = vector(y, "labels")
    classes, counts = np.unique(labels, return_counts=True)
    weights = len(labels) / (len(classes) * counts)
    return dict(zip(classes.tolist(), weights.tolist(), strict=True))

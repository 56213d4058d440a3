"""Simulation that copies patterns from a training image, with no variogram."""

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Integers, finite, require

UNKNOWN = -1


def _codes(image: ArrayLike, name: str) -> Integers:
    cells = finite(image, name)
    require(cells.ndim == 2, f"{name} must have rows and columns")
    require((cells == cells.round()).all(), f"{name} must hold whole numbers")
    return cells.astype(np.int64)


def _matching_centres(image: Integers, offsets: Integers, codes: Integers) -> Integers:
    """The code at each cell of `image` that has these `codes` at these `offsets` from it.

    The offsets come nearest first. The search stops before one that would leave no match.
    """
    height, width = image.shape
    rows, columns = np.indices(image.shape).reshape(2, -1)
    for (down, right), code in zip(offsets, codes, strict=True):
        r, c = rows + down, columns + right
        inside = np.flatnonzero((r >= 0) & (r < height) & (c >= 0) & (c < width))
        matches = inside[image[r[inside], c[inside]] == code]
        if len(matches) == 0:
            break
        rows, columns = rows[matches], columns[matches]
    return image[rows, columns]


def multiple_point_simulation(
    training_image: ArrayLike, grid: ArrayLike, neighbours: int = 20, *, rng: np.random.Generator
) -> Integers:
    """One realization: `grid` with its data kept, and a category in each `UNKNOWN` cell."""
    image, result = _codes(training_image, "the training image"), _codes(grid, "the grid")
    require((image >= 0).all(), "categories are numbered from 0")
    require(np.isin(result, [UNKNOWN, *image.flat]).all(), "the image must show every datum's code")
    require(neighbours >= 1, "at least one neighbour is needed")

    for node in rng.permutation(np.argwhere(result == UNKNOWN)):
        known = result != UNKNOWN
        offsets = np.argwhere(known) - node
        nearest = np.argsort((offsets**2).sum(axis=1), kind="stable")[:neighbours]
        centres = _matching_centres(image, offsets[nearest], result[known][nearest])
        result[tuple(node)] = rng.choice(centres)  # a datum from now on
    return result

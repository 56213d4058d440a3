"""The properties of rock that a subsurface model describes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, finite, paired, require

MILLIDARCIES_PER_DARCY = 1000


class FaciesStatistics(NamedTuple):
    """A proportion and a mean for each code, and the share of the variance between the means."""

    codes: Array
    proportions: Array
    means: Array
    explained: float


def porosity(bulk_volume: ArrayLike, grain_volume: ArrayLike) -> Array:
    """φ = pore volume / bulk volume. The pores are whatever the grains do not fill."""
    bulk, grains = finite(bulk_volume, "the bulk volume"), finite(grain_volume, "the grain volume")
    require(((grains > 0) & (grains <= bulk)).all(), "grains must fill some or all of the volume")
    return (bulk - grains) / bulk


def permeability(
    flow_rate: float, viscosity: float, length: float, area: float, pressure_drop: float
) -> float:
    """Darcy's law solved for k, in millidarcies. Give cm³/s, centipoise, cm, cm² and atm."""
    require(flow_rate >= 0, "the flow rate must not be negative")
    conditions = finite([viscosity, length, area, pressure_drop], "the test conditions")
    require((conditions > 0).all(), "viscosity, length, area and pressure drop must be positive")
    darcies = flow_rate * viscosity * length / (area * pressure_drop)
    return MILLIDARCIES_PER_DARCY * darcies


def facies_statistics(facies: ArrayLike, values: ArrayLike) -> FaciesStatistics:
    """How well the `facies` code of each sample separates the `values` of a property."""
    labels, z = paired(facies, values)
    require(np.ptp(z) > 0, "the values must vary")
    codes = np.unique(labels)
    proportions = np.array([np.mean(labels == code) for code in codes])
    means = np.array([z[labels == code].mean() for code in codes])
    between = proportions @ (means - z.mean()) ** 2
    return FaciesStatistics(codes, proportions, means, float(between / z.var()))

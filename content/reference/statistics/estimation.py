"""From a sample to its population: an estimate, and two kinds of interval around it."""

import math
from typing import NamedTuple

from numpy.typing import ArrayLike

from reference.arrays import vector
from reference.statistics.moments import standard_deviation
from reference.statistics.tails import student_multiplier


class Estimate(NamedTuple):
    value: float
    standard_error: float


class Interval(NamedTuple):
    low: float
    high: float


def standard_error(values: ArrayLike) -> float:
    """How much the mean of this many independent values varies from sample to sample."""
    x = vector(values)
    return standard_deviation(x) / math.sqrt(len(x))


def infer_mean(values: ArrayLike) -> Estimate:
    """The population's mean as independent draws suggest it, and the typical size of the error."""
    x = vector(values)
    return Estimate(float(x.mean()), standard_error(x))


def confidence_interval(values: ArrayLike, level: float = 0.95) -> Interval:
    """Student's interval for the mean of the population."""
    x = vector(values)
    mean, error = infer_mean(x)
    reach = student_multiplier(level, len(x) - 1) * error
    return Interval(mean - reach, mean + reach)


def prediction_interval(values: ArrayLike, level: float = 0.95) -> Interval:
    """Where one more draw from the same Gaussian population will fall."""
    x = vector(values)
    mean, error = infer_mean(x)
    # The new value's own scatter and the error in the mean are independent: variances add.
    spread = math.hypot(standard_deviation(x), error)
    reach = student_multiplier(level, len(x) - 1) * spread
    return Interval(mean - reach, mean + reach)

"""ARIMA: the differences of a series, explained by their own past and by past shocks."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, require, vector
from reference.time_series.autoregression import Autoregression
from reference.time_series.tables import lagged

_MOST_STEPS = 100
_STEP_SIZES = 0.5 ** np.arange(20)


@dataclass(frozen=True)
class Arima:
    """`ar` and `ma` may be empty. The first coefficient of each is for the latest time."""

    intercept: float
    ar: ArrayLike
    differences: int
    ma: ArrayLike
    noise_variance: float

    def shocks(self, series: ArrayLike) -> Array:
        """The errors of the one-step predictions. Shocks before the first are taken as zero."""
        ar = np.asarray(self.ar)
        past, following = lagged(np.diff(vector(series), self.differences), len(ar))
        return _remove_past_shocks(following - self.intercept - past @ ar, np.asarray(self.ma))

    def extend(self, history: ArrayLike, shocks: ArrayLike) -> Array:
        """The values that follow `history`, one for each shock."""
        earlier = self.shocks(history)
        every_shock = np.concatenate([earlier, vector(shocks)])
        weighted = np.convolve(every_shock, np.append(1, self.ma))
        return self._without_differences().extend(
            history, weighted[len(earlier) : len(every_shock)]
        )

    def _without_differences(self) -> Autoregression:
        """The AR and I parts together, as one autoregression on the original series."""
        # The last zero gives even a model with p = d = 0 one coefficient.
        weights = np.concatenate([[1], np.negative(self.ar), [0]])
        for _ in range(self.differences):
            weights = np.convolve(weights, [1, -1])
        return Autoregression(self.intercept, -weights[1:], self.noise_variance)


def _remove_past_shocks(values: Array, ma: Array) -> Array:
    """Solve e[t] + θ₁ e[t − 1] + … + θ_q e[t − q] = values[t] for e, in each column."""
    q, oldest_first = len(ma), ma[::-1]
    e = np.concatenate([np.zeros((q, *values.shape[1:])), values])
    for t in range(q, len(e)):
        e[t] -= oldest_first @ e[t - q : t]
    return e[q:]


def _is_invertible(ma: Array) -> bool:
    """Whether an error in one estimated shock decreases over time, instead of growing."""
    return bool((np.abs(np.roots(np.append(1, ma))) < 1).all())


def _least_squared_shocks(design: Array, targets: Array, q: int) -> tuple[Array, Array]:
    """Gauss–Newton steps towards the coefficients of the design, and of q past shocks."""

    def shocks(b: Array, ma: Array) -> Array:
        return _remove_past_shocks(targets - design @ b, ma)

    b, ma = np.asarray(np.linalg.lstsq(design, targets)[0], dtype=np.float64), np.zeros(q)
    for _ in range(_MOST_STEPS):
        e = shocks(b, ma)
        past_shocks, _ = lagged(np.pad(e, (q, 0)), q)
        # How fast each shock falls as each coefficient rises.
        slopes = _remove_past_shocks(np.column_stack([design, past_shocks]), ma)
        b_step, ma_step = np.split(np.linalg.lstsq(slopes, e)[0], [len(b)])
        for size in _STEP_SIZES:
            new_b, new_ma = b + size * b_step, ma + size * ma_step
            if _is_invertible(new_ma) and np.sum(shocks(new_b, new_ma) ** 2) < np.sum(e**2):
                b, ma = new_b, new_ma
                break
        else:
            break  # no step reduces the squared shocks, so this is a minimum
    return b, ma


def arima(series: ArrayLike, p: int, d: int, q: int, constant: bool = True) -> Arima:
    """Fit by conditional least squares: minimize the sum of the squared one-step errors.

    The minimum may be only a local one, especially if p and q are larger than the data need.
    """
    require(min(p, d, q) >= 0, "p, d and q must not be negative")
    y = vector(series)
    require(len(y) - d - p > p + q + constant, "the series is too short for these orders")
    past, following = lagged(np.diff(y, d), p)
    design = np.insert(past, 0, 1.0, axis=1) if constant else past
    b, ma = _least_squared_shocks(design, following, q)
    intercept, ar = (float(b[0]), b[1:]) if constant else (0.0, b)
    shocks = _remove_past_shocks(following - design @ b, ma)
    return Arima(intercept, ar, d, ma, noise_variance=float(np.mean(shocks**2)))

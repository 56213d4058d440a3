"""A series explained by its own past, and carried into the future."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, require, vector
from reference.linear_models.least_squares import linear_regression
from reference.probability.gaussian import gaussian_quantile
from reference.time_series.tables import lagged
from reference.training.losses import mean_squared_error


@dataclass(frozen=True)
class Autoregression:
    """The first coefficient multiplies the latest value."""

    intercept: float
    coefficients: ArrayLike
    noise_variance: float

    def extend(self, history: ArrayLike, shocks: ArrayLike) -> Array:
        """The values that follow `history`, one for each shock."""
        phi, past = vector(self.coefficients), vector(history)
        require(len(past) >= len(phi), "the history must hold a value for each coefficient")
        values = list(past)
        for shock in vector(shocks):
            values.append(self.intercept + phi[::-1] @ values[-len(phi) :] + shock)
        return np.array(values[len(past) :])


def autoregressive_model(series: ArrayLike, order: int) -> Autoregression:
    """Regress each value on the `order` values before it."""
    require(order >= 1, "order must be at least 1")
    past, following = lagged(series, order)
    require(len(following) > order + 1, "the series is too short for this order")
    line = linear_regression(past, following)
    noise_variance = mean_squared_error(following, line.predict(past))
    return Autoregression(line.intercept, line.coefficients, noise_variance)


class LinearProcess(Protocol):
    """A model whose future values are linear in its future shocks."""

    @property
    def noise_variance(self) -> float: ...

    def extend(self, history: ArrayLike, shocks: ArrayLike) -> Array: ...


class Forecast(NamedTuple):
    mean: Array
    lower: Array
    upper: Array


def forecasting(
    model: LinearProcess, history: ArrayLike, horizon: int, level: float = 0.95
) -> Forecast:
    """The next `horizon` values, with intervals that take the model as true and shocks Gaussian."""
    require(horizon >= 1, "horizon must be at least 1")
    require(0 < level < 1, "level must be between 0 and 1")
    require(model.noise_variance >= 0, "the noise variance must not be negative")
    mean = model.extend(history, shocks=np.zeros(horizon))
    # How much a single unit shock changes each later value.
    effects = model.extend(history, shocks=np.arange(horizon) == 0) - mean
    std = np.sqrt(model.noise_variance * np.cumsum(effects**2))
    half_width = gaussian_quantile((1 + level) / 2) * std
    return Forecast(mean, mean - half_width, mean + half_width)

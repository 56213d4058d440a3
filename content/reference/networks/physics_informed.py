"""A network u(t) that is trained to fit data and to obey du/dt + k u = 0."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, paired, require, vector
from reference.networks.fitting import fit_networks
from reference.networks.layers import Gradients, Network, backpropagation, random_network

UNITS = 10


class Decline(NamedTuple):
    """The constant k, the times at which the equation is checked, and its weight λ."""

    constant: float
    collocation: ArrayLike
    weight: float = 1.0


def equation_residuals(network: Network, equation: Decline) -> Array:
    """du/dt + k u at each collocation point, for a network with one hidden layer."""
    first, last = network.layers
    hidden, output = network.forward(vector(equation.collocation, "collocation"))
    derivative = (hidden.slope * first.weights) @ last.weights  # the chain rule, so it is exact
    return np.asarray(derivative + equation.constant * output.value)


def physics_gradients(network: Network, equation: Decline) -> Gradients:
    """Of λ × the mean squared residual of the equation, for one hidden layer of tanh units."""
    t = vector(equation.collocation, "collocation")[:, None]
    w, v = network.layers[0].weights, network.layers[1].weights.T
    (h, slope), k = network.forward(t)[0], equation.constant
    curvature = -2 * h * slope  # the second derivative of tanh
    by_residual = 2 * equation.weight * equation_residuals(network, equation) / len(t)

    # The residual is Σ v (w × slope + k h) + k × bias. Differentiate it by each parameter.
    by_sum = by_residual * v * (w * curvature + k * slope)
    by_w = t.T @ by_sum + v * (by_residual.T @ slope)
    by_v = (w * slope + k * h).T @ by_residual
    by_biases = [by_sum.sum(axis=0), k * by_residual.sum(axis=0)]
    return Gradients([by_w, by_v], by_biases, by_sum @ w.T)


def physics_informed_neural_network(
    times: ArrayLike,
    values: ArrayLike,
    equation: Decline,
    learning_rate: float,
    steps: int,
    *,
    rng: np.random.Generator,
) -> Network:
    """Minimize the mean squared error on the data, plus the equation's weighted term."""
    t, u = paired(times, values)
    require(equation.weight >= 0, "the equation's weight must not be negative")

    def gradients(network: Network) -> list[Gradients]:
        data = backpropagation(network, t, 2 * (network.predict(t).ravel() - u) / len(u))
        physics = physics_gradients(network, equation)
        weights = [a + b for a, b in zip(data.weights, physics.weights, strict=True)]
        biases = [a + b for a, b in zip(data.biases, physics.biases, strict=True)]
        return [data._replace(weights=weights, biases=biases)]

    start = random_network([1, UNITS, 1], "tanh", rng=rng)
    return fit_networks([start], gradients, learning_rate, steps)[0]

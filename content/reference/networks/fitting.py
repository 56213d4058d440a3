"""Training with momentum, for models whose loss is not a plain squared error."""

from collections.abc import Callable, Sequence

import numpy as np

from reference.arrays import Array
from reference.networks.layers import Gradients, Layer, Network
from reference.optimization.descent import momentum_descent


def flatten(arrays: Sequence[Array]) -> Array:
    """All their numbers in one vector, which is what an optimizer works on."""
    return np.concatenate([array.ravel() for array in arrays])


def unflatten(theta: Array, like: Sequence[Array]) -> list[Array]:
    """Cut a vector back into arrays of the same shapes as `like`."""
    pieces = np.split(theta, np.cumsum([array.size for array in like[:-1]]))
    return [piece.reshape(array.shape) for piece, array in zip(pieces, like, strict=True)]


def fit_networks(
    networks: Sequence[Network],
    gradients: Callable[..., Sequence[Gradients]],
    learning_rate: float,
    steps: int,
) -> list[Network]:
    """Train the networks together. `gradients(*networks)` returns one result for each."""
    layers = [layer for network in networks for layer in network.layers]
    arrays = [array for layer in layers for array in (layer.weights, layer.bias)]

    def networks_at(theta: Array) -> list[Network]:
        parts = iter(unflatten(theta, arrays))
        return [
            Network([Layer(next(parts), next(parts), layer.activation) for layer in network.layers])
            for network in networks
        ]

    def gradient_at(theta: Array) -> Array:
        derivatives: list[Array] = []
        for each in gradients(*networks_at(theta)):
            for by_weights, by_bias in zip(each.weights, each.biases, strict=True):
                derivatives += [by_weights, by_bias]
        return flatten(derivatives)

    path = momentum_descent(gradient_at, flatten(arrays), learning_rate, steps)
    # Random gradients keep the weights moving around the minimum. Their average is closer to it.
    last_quarter = path[steps - steps // 4 :]
    return networks_at(last_quarter.mean(axis=0))

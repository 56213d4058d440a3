"""The parts of a transformer block, each with its forward and its backward pass.

A signal `x` is shaped (sequence, position, width). `backward` takes the loss's derivative with
respect to the output. It returns the derivatives for the layer's arrays, in order, and for `x`.
"""

from typing import NamedTuple

import numpy as np

from reference.arrays import Array
from reference.networks.attention import attention_weights
from reference.networks.training_aids import EPSILON


def positional_encoding(length: int, width: int) -> Array:
    """A row for each position: pairs of a sine and a cosine, each pair slower than the last."""
    angles = np.outer(np.arange(length), 10_000 ** (-np.arange(0, width, 2) / width))
    return np.stack([np.sin(angles), np.cos(angles)], axis=-1).reshape(length, width)


def _spread(x: Array) -> Array:
    return np.asarray(np.sqrt(x.var(axis=-1, keepdims=True) + EPSILON))


def layer_normalization(x: Array) -> Array:
    """Standardize each position's vector by its own mean and variance."""
    return np.asarray((x - x.mean(axis=-1, keepdims=True)) / _spread(x))


def layer_normalization_backward(x: Array, gradient: Array) -> Array:
    """Shifting or stretching a vector changes nothing, so those parts of the gradient go."""
    normalized = layer_normalization(x)
    shift = gradient.mean(axis=-1, keepdims=True)
    stretch = (gradient * normalized).mean(axis=-1, keepdims=True)
    return np.asarray((gradient - shift - stretch * normalized) / _spread(x))


def weight_gradient(inputs: Array, gradient: Array) -> Array:
    """For W in `inputs @ W`, summed over all sequences and positions."""
    return np.asarray((inputs.swapaxes(-1, -2) @ gradient).sum(axis=0))


class SelfAttention(NamedTuple):
    """Causal attention. Each array has a matrix for each head, and the heads' outputs add up."""

    to_query: Array
    to_key: Array
    to_value: Array
    to_output: Array

    def weights(self, x: Array) -> Array:
        """Shaped (sequence, head, query position, key position)."""
        shared = x[:, None]  # every head reads the same input
        return attention_weights(shared @ self.to_query, shared @ self.to_key, causal=True)

    def forward(self, x: Array) -> Array:
        averages = self.weights(x) @ (x[:, None] @ self.to_value)
        return np.asarray((averages @ self.to_output).sum(axis=1))

    def backward(self, x: Array, gradient: Array) -> tuple[list[Array], Array]:
        shared, by_output = x[:, None], gradient[:, None]
        projections = [self.to_query, self.to_key, self.to_value]
        Q, K, V = (shared @ projection for projection in projections)
        A = self.weights(x)

        by_averages = by_output @ self.to_output.swapaxes(-1, -2)
        by_weights = by_averages @ V.swapaxes(-1, -2)
        # Softmax's derivative: raising one score takes weight from all the others in its row.
        by_scores = A * (by_weights - (A * by_weights).sum(axis=-1, keepdims=True))
        by_products = by_scores / np.sqrt(Q.shape[-1])
        by_projected = [
            by_products @ K,
            by_products.swapaxes(-1, -2) @ Q,
            A.swapaxes(-1, -2) @ by_averages,
        ]

        by_arrays, by_x = [], np.zeros_like(x)
        for projection, derivative in zip(projections, by_projected, strict=True):
            by_arrays.append(weight_gradient(shared, derivative))
            by_x += (derivative @ projection.swapaxes(-1, -2)).sum(axis=1)
        return [*by_arrays, weight_gradient(A @ V, by_output)], by_x


class FeedForward(NamedTuple):
    """One hidden layer of ReLU units, applied to each position separately."""

    to_hidden: Array
    bias: Array
    to_output: Array

    def hidden(self, x: Array) -> Array:
        return np.asarray(np.maximum(x @ self.to_hidden + self.bias, 0))

    def forward(self, x: Array) -> Array:
        return self.hidden(x) @ self.to_output

    def backward(self, x: Array, gradient: Array) -> tuple[list[Array], Array]:
        hidden = self.hidden(x)
        delta = (gradient @ self.to_output.T) * (hidden > 0)
        by_arrays = [
            weight_gradient(x, delta),
            delta.sum(axis=(0, 1)),
            weight_gradient(hidden, gradient),
        ]
        return by_arrays, delta @ self.to_hidden.T

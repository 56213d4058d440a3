"""A decoder-only transformer that learns to predict the next token of a sequence.

Tokens are whole numbers from 0, with a row for each sequence.
"""

from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, finite, require
from reference.networks.activations import softmax
from reference.networks.fitting import flatten, unflatten
from reference.networks.transformer_layers import (
    FeedForward,
    SelfAttention,
    layer_normalization,
    layer_normalization_backward,
    positional_encoding,
    weight_gradient,
)
from reference.optimization.descent import momentum_descent


class Architecture(NamedTuple):
    """The number of different tokens, the length of each position's vector, and the counts."""

    vocabulary: int
    width: int = 16
    heads: int = 2
    blocks: int = 1


class Transformer(NamedTuple):
    """`layers` alternate between self-attention and feed-forward: two for each block."""

    embedding: Array
    layers: list[SelfAttention | FeedForward]
    readout: Array

    def one_hot(self, tokens: ArrayLike) -> Array:
        ids, known = finite(tokens, "tokens"), np.arange(len(self.embedding))
        require(ids.ndim == 2, "tokens must have a row for each sequence")
        require(np.isin(ids, known).all(), "every token must be in the vocabulary")
        return np.asarray(ids[..., None] == known, dtype=float)

    def signals(self, tokens: ArrayLike) -> list[Array]:
        """The input to each layer, and then the output of the last."""
        embedded = self.one_hot(tokens) @ self.embedding
        signals = [embedded + positional_encoding(*embedded.shape[1:])]
        for layer in self.layers:
            x = signals[-1]
            signals.append(x + layer.forward(layer_normalization(x)))
        return signals

    def predict(self, tokens: ArrayLike) -> Array:
        """The next token's probabilities, shaped (sequence, position, vocabulary)."""
        return softmax(self.signals(tokens)[-1] @ self.readout)

    def attention(self, tokens: ArrayLike) -> list[Array]:
        """Each block's weights, shaped (sequence, head, query position, key position)."""
        return [
            layer.weights(layer_normalization(x))
            for layer, x in zip(self.layers, self.signals(tokens)[:-1], strict=True)
            if isinstance(layer, SelfAttention)
        ]

    def gradient(self, sequences: ArrayLike) -> Array:
        """Of the mean cross-entropy of each token given the earlier ones, ordered as `arrays`."""
        encoded = self.one_hot(sequences)
        require(encoded.shape[1] >= 2, "a sequence needs two or more tokens")
        *inputs, output = self.signals(np.asarray(sequences)[:, :-1])
        targets = encoded[:, 1:]
        by_scores = (softmax(output @ self.readout) - targets) / targets.sum()
        derivatives = [weight_gradient(output, by_scores)]
        by_signal = by_scores @ self.readout.T
        for layer, x in zip(self.layers[::-1], inputs[::-1], strict=True):
            by_arrays, by_normalized = layer.backward(layer_normalization(x), by_signal)
            derivatives = by_arrays + derivatives
            # The residual connection also passes the gradient back unchanged.
            by_signal = by_signal + layer_normalization_backward(x, by_normalized)
        return flatten([weight_gradient(encoded[:, :-1], by_signal), *derivatives])

    def arrays(self) -> list[Array]:
        return [self.embedding, *(array for layer in self.layers for array in layer), self.readout]

    def with_parameters(self, theta: Array) -> "Transformer":
        embedding, *inner, readout = unflatten(theta, self.arrays())
        parts = iter(inner)
        layers = [type(layer)(*islice(parts, len(layer))) for layer in self.layers]
        return Transformer(embedding, layers, readout)


def random_transformer(architecture: Architecture, *, rng: np.random.Generator) -> Transformer:
    """Every weight matrix starts with variance 1 / rows."""
    vocabulary, width, heads, blocks = architecture
    require(min(architecture) >= 1, "every size must be positive")
    require(width % 2 == 0 and width % heads == 0, "the width must divide by 2 and by the heads")
    head_width, hidden = width // heads, 4 * width

    def draw(*shape: int) -> Array:
        return np.asarray(rng.normal(size=shape) / np.sqrt(shape[-2]))

    layers: list[SelfAttention | FeedForward] = []
    for _ in range(blocks):
        to_query, to_key, to_value = draw(3, heads, width, head_width)
        layers.append(SelfAttention(to_query, to_key, to_value, draw(heads, head_width, width)))
        layers.append(FeedForward(draw(width, hidden), np.zeros(hidden), draw(hidden, width)))
    return Transformer(draw(vocabulary, width), layers, draw(width, vocabulary))


def transformer(
    sequences: ArrayLike,
    architecture: Architecture,
    learning_rate: float,
    steps: int,
    *,
    rng: np.random.Generator,
) -> Transformer:
    """Draw random weights, then train them on all the sequences, with momentum."""
    start = random_transformer(architecture, rng=rng)

    def gradient(theta: Array) -> Array:
        return start.with_parameters(theta).gradient(sequences)

    path = momentum_descent(gradient, flatten(start.arrays()), learning_rate, steps)
    return start.with_parameters(path[-1])

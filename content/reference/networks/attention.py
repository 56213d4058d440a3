"""A soft look-up: queries are scored against keys, and the scores weight the values."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, finite, matrix, require, vector
from reference.networks.activations import softmax
from reference.probability.checks import distribution


class Attention(NamedTuple):
    """A row for each query. `weights` has a column for each stored item."""

    output: Array
    weights: Array


def key_scores(query: ArrayLike, keys: ArrayLike) -> Array:
    """How well each key (a row) matches one query: their dot product over √d."""
    q, rows = vector(query, "query"), matrix(keys, "keys")
    require(rows.shape[1] == len(q), "a query and a key must have the same length")
    return np.asarray(rows @ q / np.sqrt(len(q)))


def query_weights(item: ArrayLike, projection: ArrayLike, keys: ArrayLike) -> Array:
    """Turn an item into its query, and share that query's attention among the keys."""
    x, weights = vector(item, "item"), matrix(projection, "projection")
    require(len(weights) == len(x), "the projection needs a row for each feature of the item")
    query = x @ weights
    return softmax(key_scores(query, keys))


def blend_values(weights: ArrayLike, values: ArrayLike) -> Array:
    """The weighted average of the values, which have a row for each stored item."""
    shares, rows = distribution(weights, "weights", axis=-1), matrix(values, "values")
    require(shares.shape[-1:] == (len(rows),), "there must be one value for each weight")
    return shares @ rows


def attention_weights(queries: ArrayLike, keys: ArrayLike, causal: bool = False) -> Array:
    """softmax(QKᵀ / √d): a row for each query. Any axes before the last two are a batch.

    If `causal`, query i gives no weight to the keys after key i.
    """
    Q, K = finite(queries, "queries"), finite(keys, "keys")
    require(min(Q.ndim, K.ndim) >= 2, "queries and keys must have rows and columns")
    require(Q.shape[-1] == K.shape[-1], "a query and a key must have the same length")
    scores = Q @ K.swapaxes(-1, -2) / np.sqrt(Q.shape[-1])
    if causal:
        visible = np.tri(*scores.shape[-2:], dtype=np.bool_)
        scores = np.where(visible, scores, np.finfo(float).min)  # in place of −∞
    return softmax(scores)


def attention_mechanism(queries: ArrayLike, keys: ArrayLike, values: ArrayLike) -> Attention:
    """Scaled dot-product attention: softmax(QKᵀ / √d) V."""
    weights = attention_weights(matrix(queries, "queries"), matrix(keys, "keys"))
    return Attention(blend_values(weights, values), weights)

"""A recurrent layer whose gates decide what it keeps, writes and shows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, finite, matrix, require
from reference.networks.activations import sigmoid


class Gate(NamedTuple):
    """The weights have a column for each unit, and a row for each input or each unit."""

    input_weights: ArrayLike
    state_weights: ArrayLike
    bias: ArrayLike

    def weighted_sum(self, x: Array, hidden: Array) -> Array:
        W, U = matrix(self.input_weights), matrix(self.state_weights)
        require(W.shape == (len(x), len(hidden)), "input_weights must be features × units")
        require(U.shape == (len(hidden), len(hidden)), "state_weights must be units × units")
        return np.asarray(x @ W + hidden @ U + finite(self.bias, "bias"))


class Memory(NamedTuple):
    """A row for each step and a column for each unit."""

    hidden: Array
    cell: Array


def long_short_term_memory(
    sequence: ArrayLike, forget_gate: Gate, input_gate: Gate, output_gate: Gate, candidate: Gate
) -> Memory:
    """Both states after each step (a row) of the sequence, starting from zero."""
    units = matrix(candidate.input_weights).shape[1]
    hidden, cell = [np.zeros(units)], [np.zeros(units)]
    for x in matrix(sequence, "sequence"):
        kept = sigmoid(forget_gate.weighted_sum(x, hidden[-1]))
        written = sigmoid(input_gate.weighted_sum(x, hidden[-1]))
        shown = sigmoid(output_gate.weighted_sum(x, hidden[-1]))
        new_content = np.tanh(candidate.weighted_sum(x, hidden[-1]))
        cell.append(kept * cell[-1] + written * new_content)
        hidden.append(shown * np.tanh(cell[-1]))
    return Memory(np.array(hidden[1:]), np.array(cell[1:]))

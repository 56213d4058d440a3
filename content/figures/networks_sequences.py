"""Figures for the networks that read sequences."""

from itertools import product

import numpy as np

from figures import networks_diagrams as diagrams
from figures.plots import Plot, heatmap, line, plot
from reference.networks.attention import attention_mechanism, attention_weights
from reference.networks.gated_memory import Gate, long_short_term_memory
from reference.networks.transformer import Architecture, transformer
from reference.networks.weight_sharing import recurrent_neural_network


def recurrent_neural_network_figure() -> list[Plot]:
    pulse = np.zeros(25)
    pulse[2] = 1
    curves = [
        line(range(25), recurrent_neural_network(pulse, [[1]], [[w]]), f"weight {w}")
        for w in (0.5, 0.9, 1.5)
    ]
    title = "The recurrent weight decides how long one pulse is remembered"
    return [diagrams.recurrent_diagram(), plot(title, "time step", "hidden state", *curves)]


def attention_mechanism_figure() -> list[Plot]:
    months = np.arange(24)
    phase = 2 * np.pi * months / 12
    season = 2 * np.column_stack([np.cos(phase), np.sin(phase)])
    weights = attention_mechanism(season, season, months).weights
    title = "With season as query and key, a month matches itself in both years"
    cells = heatmap(months, months, weights, "weight")
    return [diagrams.attention_diagram(), plot(title, "month of key", "month of query", cells)]


def long_short_term_memory_figure() -> list[Plot]:
    pulse = np.eye(40)[2]
    always_open, candidate = Gate([0], [0], 10), Gate([1], [0], 0)
    curves = []
    for kept in (0.99, 0.9, 0.5):
        forget = Gate([0], [0], np.log(kept / (1 - kept)))
        memory = long_short_term_memory(pulse, forget, always_open, always_open, candidate)
        curves.append(line(range(40), memory.cell, f"forget gate {kept}"))
    title = "With the forget gate near 1, the cell keeps one input for many steps"
    return [diagrams.gated_memory_diagram(), plot(title, "time step", "cell state", *curves)]


def attention_weights_figure() -> Plot:
    queries, keys = np.random.default_rng(0).normal(size=(2, 8, 4))
    weights, positions = attention_weights(queries, keys, causal=True), range(1, 9)
    cells = heatmap(positions, positions, np.where(weights > 0, weights, np.nan), "weight")
    title = "Each row sums to one; masked later positions are blank"
    return plot(title, "position of key", "position of query", cells)


def transformer_figure() -> list[Plot]:
    sequences = np.tile(list(product(range(4), repeat=3)), 2)
    rng = np.random.default_rng(1)
    model = transformer(sequences, Architecture(4, heads=1), 0.05, 150, rng=rng)
    weights, positions = model.attention(sequences[:, :-1])[0].mean(axis=(0, 1)), range(1, 6)
    learned = plot(
        "Trained on patterns a b c a b c, it attends two positions back",
        "position of key",
        "position of query",
        heatmap(positions, positions, np.where(weights > 0, weights, np.nan), "mean weight"),
    )
    return [diagrams.transformer_diagram(), learned]

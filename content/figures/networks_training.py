"""Figures for the ways to train a network."""

import numpy as np

from figures import networks_diagrams as diagrams
from figures.plots import Plot, line, plot, points
from reference.networks.layers import artificial_neural_network
from reference.networks.physics_informed import Decline, physics_informed_neural_network
from reference.networks.training_aids import batch_normalization, transfer_learning


def batch_normalization_figure() -> Plot:
    rng = np.random.default_rng(0)
    plain = normalized = rng.normal(size=(64, 30))
    spreads = []
    for weights in rng.normal(0, 0.1, size=(10, 30, 30)):
        plain = np.maximum(plain @ weights, 0)
        normalized = np.maximum(batch_normalization(normalized @ weights).output, 0)
        spreads.append([plain.std(), normalized.std()])
    without, with_it = np.transpose(spreads)
    return plot(
        "With small weights, the signal shrinks unless it is normalized",
        "ReLU layer",
        "s.d. of the layer's outputs",
        line(range(1, 11), with_it, "normalized"),
        line(range(1, 11), without, "not normalized"),
        y_scale="log",
    )


def physics_informed_neural_network_figure() -> list[Plot]:
    measured, t = np.array([0, 0.25, 0.5]), np.linspace(0, 3, 31)
    rates, fits = np.exp(-measured), []
    for weight, label in [(1, "data and equation"), (0, "data only")]:
        equation, rng = Decline(1, t, weight), np.random.default_rng(0)
        network = physics_informed_neural_network(measured, rates, equation, 0.01, 500, rng=rng)
        fits.append(line(t, network.predict(t), label))
    fitted = plot(
        "The equation keeps the fit correct far beyond the three data",
        "time",
        "relative rate",
        *fits,
        points(measured, rates, "data"),
        points(t[10::5], np.exp(-t[10::5]), "exact solution"),
    )
    return [diagrams.physics_informed_diagram(), fitted]


def transfer_learning_figure() -> list[Plot]:
    rng = np.random.default_rng(0)
    x, few = np.linspace(-2, 2, 40), np.array([-1, -0.5, 0.5, 1])
    y = 0.7 * np.sin(2 * few) + 0.5
    pretrained = artificial_neural_network(x, np.sin(2 * x), [8], "tanh", 0.1, 1000, rng=rng)
    transferred = transfer_learning(pretrained, few, y, 1, 0.05, 200)
    alone = artificial_neural_network(few, y, [8], "tanh", 0.05, 1000, rng=rng)
    fitted = plot(
        "Four data give a better fit after training on a similar curve",
        "x",
        "y",
        line(x, 0.7 * np.sin(2 * x) + 0.5, "truth"),
        line(x, transferred.predict(x), "pretrained"),
        line(x, alone.predict(x), "random start"),
        points(few, y, "data"),
    )
    return [diagrams.transfer_diagram(), fitted]

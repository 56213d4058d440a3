"""Figures for the networks that encode data or generate it."""

import numpy as np

from figures import networks_diagrams as diagrams
from figures.plots import Plot, bars, line, lines, plot, points
from reference.features.projection import principal_component_analysis
from reference.networks.adversarial import generative_adversarial_network
from reference.networks.autoencoding import autoencoder
from reference.networks.diffusion import diffusion_model, reverse_process
from reference.networks.variational import variational_autoencoder


def autoencoder_figure() -> list[Plot]:
    x = np.linspace(-1, 1, 30)
    X = np.column_stack([x, x**2])
    rebuilt = autoencoder(X, 1, [8], 0.3, 350, rng=np.random.default_rng(0)).predict(X)
    flat = principal_component_analysis(X, 1)
    projected = flat.inverse(flat.transform(X))
    fits = plot(
        "A code of one number follows the curve; one component cannot",
        "feature 1",
        "feature 2",
        line(rebuilt[:, 0], rebuilt[:, 1], "autoencoder"),
        line(projected[:, 0], projected[:, 1], "principal component"),
        points(X[:, 0], X[:, 1], "data"),
    )
    return [diagrams.autoencoder_diagram(), fits]


def generative_adversarial_network_figure() -> list[Plot]:
    rng = np.random.default_rng(0)
    data = rng.normal(2, 1.5, size=100)
    history = generative_adversarial_network(data, (0.1, 0.5), 180, rng=rng)
    units = [pair.generator.layers[0] for pair in history]
    rounds, ends = np.arange(len(units)), [0, len(units) - 1]
    training = plot(
        "The generator learns the mean and spread of data that it never sees",
        "training round",
        "value",
        line(rounds, [unit.bias[0] for unit in units], "generated mean"),
        line(rounds, [abs(unit.weights[0, 0]) for unit in units], "generated s.d."),
        line(ends, [data.mean()] * 2, "data mean"),
        line(ends, [data.std()] * 2, "data s.d."),
    )
    return [diagrams.adversarial_diagram(), training]


def variational_autoencoder_figure() -> list[Plot]:
    rng = np.random.default_rng(0)
    x = rng.normal(0, 0.7, size=200)
    X = rng.normal(np.column_stack([x, x**2]), 0.15)
    new = variational_autoencoder(X, 1, [8], 0.15, 0.002, 600, rng=rng).sample(40, rng=rng)
    samples = plot(
        "Decoding random codes gives new samples like the data",
        "feature 1",
        "feature 2",
        points(X[:40, 0], X[:40, 1], "some of the data"),
        points(new[:, 0], new[:, 1], "generated"),
    )
    return [diagrams.variational_diagram(), samples]


def diffusion_model_figure() -> list[Plot]:
    rng = np.random.default_rng(1)
    data, betas = rng.normal(np.repeat([-1, 1], 250), 0.25), np.linspace(0.001, 0.1, 100)
    model = diffusion_model(data, betas, [24, 24], 0.05, 1500, rng=rng)
    path = reverse_process(rng.normal(size=1000), model.predict_noise, betas, rng=rng)[:, :, 0]
    edges = np.linspace(-2, 2, 21)
    centres = (edges[:-1] + edges[1:]) / 2
    paths = plot(
        "Each sample starts as noise and ends near one of two modes",
        "reverse steps taken",
        "value",
        lines(np.arange(0, 101, 4), path[::4, :5].T),
    )
    histograms = plot(
        "The generated samples have both of the data's modes",
        "value",
        "density",
        bars(centres, np.histogram(path[-1], edges, density=True)[0], "generated"),
        line(centres, np.histogram(data, edges, density=True)[0], "data"),
    )
    return [diagrams.diffusion_diagram(), paths, histograms]

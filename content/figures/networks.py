"""Figures for the entries on neural networks."""

import numpy as np

from figures import networks_diagrams as diagrams
from figures.plots import Plot, heatmap, line, plot, points
from reference.clustering.graphs import adjacency_matrix
from reference.networks.activations import activation_function, softmax
from reference.networks.layers import artificial_neural_network, backpropagation, random_network
from reference.networks.weight_sharing import (
    convolution,
    convolutional_neural_network,
    graph_neural_network,
)


def artificial_neural_network_figure() -> list[Plot]:
    x = np.linspace(-2, 2, 30)
    y = np.sin(2 * x)
    fits = []
    for name, label in [("relu", "8 ReLU units"), ("identity", "8 linear units")]:
        rng = np.random.default_rng(5)
        network = artificial_neural_network(x, y, [8], name, 0.1, 300, rng=rng)
        fits.append(line(x, network.predict(x), label))
    title = "The fit can curve only if the hidden units are non-linear"
    return [diagrams.layers_diagram(), plot(title, "x", "y", *fits, points(x, y, "data"))]


def activation_function_figure() -> list[Plot]:
    z = np.linspace(-3, 3, 120)
    curves = {name: activation_function(z, name.lower()) for name in ("ReLU", "tanh", "sigmoid")}
    values = [line(z, curve.value, name) for name, curve in curves.items()]
    slopes = [line(z, curve.slope, name) for name, curve in curves.items()]
    return [
        plot("Sigmoid and tanh become flat; ReLU does not", "weighted sum z", "output", *values),
        plot("Where the slope is near zero, little is learned", "weighted sum z", "slope", *slopes),
    ]


def softmax_figure() -> Plot:
    scales = np.linspace(0, 4, 60)
    scores = [2, 1, 0]
    shares = softmax(np.outer(scales, scores))
    curves = [line(scales, shares[:, i], f"score {score}") for i, score in enumerate(scores)]
    title = "As the scores are scaled up, the largest gets all the probability"
    return plot(title, "factor multiplying the scores", "probability", *curves)


def backpropagation_figure() -> Plot:
    X = np.random.default_rng(0).normal(size=(50, 20))
    curves = []
    for name in ("sigmoid", "tanh"):
        network = random_network([20] * 10 + [1], name, rng=np.random.default_rng(1))
        gradients = backpropagation(network, X, np.full(len(X), 1 / len(X)))
        curves.append(line(range(1, 11), [np.linalg.norm(b) for b in gradients.biases], name))
    title = "Through sigmoid layers the gradient shrinks towards the input"
    return plot(title, "layer (10 is the output)", "size of bias gradient", *curves, y_scale="log")


def convolution_figure() -> Plot:
    depth = np.arange(100)
    log = np.random.default_rng(0).normal(np.repeat([40, 110, 40], [35, 30, 35]), 8)
    return plot(
        "An averaging kernel reduces noise and blurs the bed's edges",
        "depth (samples)",
        "gamma ray (API)",
        points(depth, log, "log"),
        line(depth[4:-4], convolution(log, np.full(9, 1 / 9)), "9-sample kernel"),
    )


def convolutional_neural_network_figure() -> list[Plot]:
    image = np.zeros((16, 16))
    image[2:7, 3:7] = image[9:14, 9:14] = 1
    rising_edge = np.tile([-1, 0, 1], (1, 1, 3, 1))
    feature_map = convolutional_neural_network([image], [(rising_edge, [0])], pool=1)[0]
    cells, inner = np.arange(16), np.arange(1, 15)
    panels = [
        plot(title, "column", "row", series, equal_axes=True)
        for title, series in [
            ("An image of two blocks", heatmap(cells, cells, image, "pixel")),
            ("One filter finds both left edges", heatmap(inner, inner, feature_map, "response")),
        ]
    ]
    return [diagrams.convolutional_diagram(), *panels]


def graph_neural_network_figure() -> Plot:
    chain = adjacency_matrix(9, [(i, i + 1) for i in range(8)])
    states = [np.eye(9)[:, [4]]]
    for _ in range(3):
        states.append(graph_neural_network(chain, states[-1], [[0.5]], [[0.5]]))
    table = np.hstack(states).T
    # The signal's front is so faint that it shows only if unreached nodes are left blank.
    cells = heatmap(range(9), range(4), np.where(table > 0, table, np.nan), "state (blank if 0)")
    title = "A signal at node 4 travels one edge with each layer"
    return plot(title, "node along a chain", "layers applied", cells)

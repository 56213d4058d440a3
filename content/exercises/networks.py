"""Calculations for the entries on neural networks."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.clustering.graphs import adjacency_matrix
from reference.networks.activations import activation_function, softmax
from reference.networks.layers import Layer, Network, backpropagation, random_network
from reference.networks.weight_sharing import (
    convolution,
    convolutional_neural_network,
    graph_neural_network,
)


def artificial_neural_network_exercise(rng: np.random.Generator) -> Exercise:
    widths = [int(rng.integers(low, high)) for low, high in [(3, 14), (8, 21), (3, 9), (2, 4)]]
    layers = random_network(widths, "relu", rng=rng).layers
    counts = [layer.weights.size + layer.bias.size for layer in layers]
    weights = sum(layer.weights.size for layer in layers)
    terms = " + ".join(f"({len(w)} + 1) \\times {len(bias)}" for w, bias, _ in layers)
    return exercise(
        f"A fully connected network has {widths[0]} inputs, hidden layers of {widths[1]} and "
        f"{widths[2]} units, and {widths[3]} outputs. Every hidden and output unit has a bias. "
        "How many parameters does training adjust?",
        sum(counts),
        "Each unit has a weight for every unit in the layer before, and a bias: "
        f"${terms} = {listed(counts, ' + ')} = {number(sum(counts))}$.",
        tolerance=0,
        mistakes={
            "You counted the weights, but not the biases.": weights,
            "You counted one bias for each layer. Each unit has its own.": weights + len(layers),
            "You also gave each input a bias. Inputs have none.": sum(counts) + widths[0],
        },
    )


def activation_function_exercise(rng: np.random.Generator) -> Exercise:
    inputs, weights = rng.integers(1, 4, size=2), rng.integers([2, -6], [9, -1]) / 10
    bias = rng.choice([-0.5, 0.5, 1])
    z = inputs @ weights + bias
    answer = activation_function([z], "sigmoid").value[0]
    return exercise(
        f"A sigmoid unit has weights ${listed(weights)}$ and a bias of ${number(bias)}$. What is "
        f"its output for the inputs ${listed(inputs)}$?",
        answer,
        f"The weights times the inputs are ${listed(weights * inputs)}$, and adding the bias to "
        f"their sum gives $z = {number(z)}$. The output is $1 / (1 + e^{{-z}}) = "
        f"1 / {number(1 / answer)} = {number(answer)}$.",
        mistakes={
            "That is the weighted sum $z$. Apply the sigmoid to it.": z,
            "You left out the bias.": 1 / (1 + np.exp(bias - z)),
            "You used $e^{z}$ in the denominator, not $e^{-z}$.": 1 - answer,
        },
    )


def softmax_exercise(rng: np.random.Generator) -> Exercise:
    scores = rng.choice(np.arange(1, 8) / 2, size=3, replace=False)
    exponentials, answer = np.exp(scores), softmax(scores)[0]
    return exercise(
        f"A classifier gives sandstone, shale and limestone the scores {listed(scores)}. What "
        "probability, as a fraction, does softmax give to sandstone?",
        answer,
        f"The exponentials are {listed(exponentials)}. Sandstone's share of their sum is "
        f"${number(exponentials[0])} / {number(exponentials.sum())} = {number(answer)}$.",
        mistakes={
            "You divided the score by the sum of the scores. Take their exponentials first.": (
                scores[0] / scores.sum()
            ),
            "You applied the sigmoid to one score. Softmax uses all three.": (
                1 / (1 + np.exp(-scores[0]))
            ),
        },
    )


def backpropagation_exercise(rng: np.random.Generator) -> Exercise:
    x, y = rng.integers(2, 5), rng.integers(1, 9)
    first, second = rng.choice([0.5, 1.5, 2, 3], size=2, replace=False)
    hidden = first * x
    predicted = second * hidden
    y += int(y == predicted)
    network = Network(
        [
            Layer(np.array([[first]]), np.zeros(1), "relu"),
            Layer(np.array([[second]]), np.zeros(1), "identity"),
        ]
    )
    error = 2 * (predicted - y)
    answer = backpropagation(network, [x], [error]).weights[0].item()
    return exercise(
        "A network computes $h = \\max(0, w_1 x)$ and $\\hat{y} = w_2 h$, with loss "
        f"$L = (\\hat{{y}} - y)^2$. For $x = {x}$, $y = {y}$, $w_1 = {number(first)}$ and "
        f"$w_2 = {number(second)}$, what is $\\partial L / \\partial w_1$?",
        answer,
        f"Forwards, $h = {number(hidden)}$ and $\\hat{{y}} = {number(predicted)}$. Backwards, "
        f"$\\partial L / \\partial \\hat{{y}} = 2(\\hat{{y}} - y) = {number(error)}$. Multiply "
        "by $w_2$, by the ReLU's slope of 1, and by $x$: "
        f"${number(error)} \\times {number(second)} \\times 1 \\times {x} = {number(answer)}$.",
        mistakes={
            "That is the derivative with respect to $w_2$, not $w_1$.": error * hidden,
            "You did not multiply by $w_2$ on the way back.": error * x,
            "You left out the factor 2 in the derivative of the square.": answer / 2,
        },
    )


def convolution_exercise(rng: np.random.Generator) -> Exercise:
    signal = rng.choice(np.arange(1, 10), size=5, replace=False)
    kernel = rng.choice([-2, -1, 1, 2, 3], size=3, replace=False)
    answer = convolution(signal, kernel)[1]
    terms = " + ".join(f"({w})({x})" for w, x in zip(kernel, signal[3:0:-1], strict=True))
    return exercise(
        f"A signal has $x_0, \\dots, x_4 = {listed(signal)}$ and a kernel has $w_0, w_1, w_2 = "
        f"{listed(kernel)}$. What is their convolution $\\sum_k w_k x_{{t-k}}$ at $t = 3$?",
        answer,
        f"$(x * w)_3 = w_0 x_3 + w_1 x_2 + w_2 x_1 = {terms} = {number(answer)}$.",
        tolerance=0,
        mistakes={
            "You did not reverse the kernel: $w_0$ multiplies $x_3$, not $x_1$.": (
                kernel @ signal[1:4]
            ),
            "You centred the kernel on $x_3$, which gives $t = 4$.": kernel @ signal[4:1:-1],
        },
    )


def convolutional_neural_network_exercise(rng: np.random.Generator) -> Exercise:
    side, width, count = 2 * rng.integers(5, 13), rng.choice([3, 5]), rng.integers(2, 9)
    layer = np.ones((count, 1, width, width)), np.zeros(count)
    maps = convolutional_neural_network(np.ones((1, side, side)), [layer], pool=2)
    filtered, pooled = side - width + 1, maps.shape[1]
    return exercise(
        f"A {side} × {side} one-channel image passes through {count} filters of {width} × {width} "
        "(stride 1, no padding), then 2 × 2 max pooling with stride 2. How many numbers come out?",
        maps.size,
        f"Each feature map has side ${side} - {width} + 1 = {filtered}$, which pooling halves to "
        f"{pooled}. There is a map for each filter: ${count} \\times {pooled}^2 = "
        f"{number(maps.size)}$.",
        tolerance=0,
        mistakes={
            "You left out the pooling.": count * filtered**2,
            "You counted one feature map. Each filter makes its own.": pooled**2,
            "You kept the image's size after filtering. Without padding, it shrinks.": (
                int(count * (side // 2) ** 2)
            ),
        },
    )


def graph_neural_network_exercise(rng: np.random.Generator) -> Exercise:
    states, own, message = rng.integers(1, 10, size=5), rng.integers(2, 4), rng.choice([0.5, 1.5])
    adjacency = adjacency_matrix(5, [(0, 1), (0, 2), (0, 3), (3, 4)])
    answer = graph_neural_network(adjacency, states, [[own]], [[message]])[0, 0]
    mean = number(states[1:4].mean())
    return exercise(
        f"Nodes A to E hold {listed(states)}, and the edges are AB, AC, AD and DE. A layer gives "
        f"each node {own} times its own state plus {message} times the mean of its neighbours', "
        "then applies a ReLU. What is A's new state?",
        answer,
        f"A's neighbours are B, C and D, with mean {mean}; E is two edges away and has no effect. "
        f"So A gets $\\max(0, {own} \\times {states[0]} + {message} \\times {mean}) = "
        f"{number(answer)}$.",
        tolerance=0.05,
        mistakes={
            "You used the sum of the neighbours' states, not their mean.": (
                own * states[0] + message * states[1:4].sum()
            ),
            "You included E in the mean, but E has no edge to A.": (
                own * states[0] + message * states[1:].mean()
            ),
        },
    )

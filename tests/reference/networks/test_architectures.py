import networkx as nx
import numpy as np
import pytest
from scipy import signal, special

from reference.networks.attention import (
    attention_mechanism,
    blend_values,
    key_scores,
    query_weights,
)
from reference.networks.gated_memory import Gate, long_short_term_memory
from reference.networks.weight_sharing import (
    convolution,
    convolutional_neural_network,
    graph_neural_network,
    recurrent_neural_network,
)


def draw(*shapes):
    rng = np.random.default_rng(0)
    return [rng.normal(size=shape) for shape in shapes]


def test_attention_is_the_published_formula():
    Q, K, V = draw((3, 4), (5, 4), (5, 2))
    output, weights = attention_mechanism(Q, K, V)
    expected = special.softmax(Q @ K.T / 2, axis=1)
    assert weights == pytest.approx(expected)
    assert weights.sum(axis=1) == pytest.approx(1)
    assert output == pytest.approx(expected @ V)
    assert attention_mechanism(Q, K[::-1], V[::-1]).output == pytest.approx(output)


def test_scaling_keeps_the_variance_of_scores_at_one():
    (keys,) = draw((5000, 64))
    assert key_scores(np.ones(64), keys).var() == pytest.approx(1, rel=0.05)
    assert key_scores([1, 2, 0, 2], [[3, 1, 9, -1]]).tolist() == [1.5]


def test_a_query_is_a_projection_of_its_item():
    item, projection, keys = draw(3, (3, 4), (5, 4))
    expected = special.softmax(np.einsum("i,ij,kj->k", item, projection, keys) / 2)
    assert query_weights(item, projection, keys) == pytest.approx(expected)


def test_values_are_averaged():
    (values,) = draw((3, 2))
    weights = [0.25, 0, 0.75]
    assert blend_values(weights, values) == pytest.approx(np.average(values, 0, weights))


@pytest.mark.parametrize("shapes", [(9, 4), (3, 3), ((6, 7), (2, 3))])
def test_convolution_matches_scipy(shapes):
    x, kernel = draw(*shapes)
    assert convolution(x, kernel) == pytest.approx(signal.convolve(x, kernel, mode="valid"))


@pytest.mark.parametrize("pool", [1, 2])
def test_convolutional_layers_match_scipy(pool):
    image, *arrays = draw((2, 9, 15), (3, 2, 3, 2), 3, (4, 3, 2, 2), 4)
    layers = [arrays[:2], arrays[2:]]
    maps = image
    for filters, biases in layers:
        sums = [signal.correlate(maps, kernel, mode="valid")[0] for kernel in filters]
        active = np.clip(sums + biases[:, None, None], 0, None)
        count, rows, columns = np.array(active.shape) // [1, pool, pool]
        whole = active[:, : rows * pool, : columns * pool]
        maps = whole.reshape(count, rows, pool, columns, pool).max(axis=(2, 4))
    assert convolutional_neural_network(image, layers, pool) == pytest.approx(maps)


def test_a_linear_recurrent_network_is_a_state_space_system():
    x, W, U = draw((8, 2), (2, 3), (3, 3))
    _, expected, _ = signal.dlsim((U.T, W.T, U.T, W.T, 1), x)
    assert recurrent_neural_network(x, W, U, activation="identity") == pytest.approx(expected)


def test_a_recurrent_unit_squashes_its_sum():
    first = np.tanh(2 * 0.3 + 0.1)
    states = recurrent_neural_network([0.3, -0.2], [[2]], [[0.5]], bias=0.1)
    assert states.ravel() == pytest.approx([first, np.tanh(-0.4 + 0.5 * first + 0.1)])


def test_with_constant_gates_the_cell_is_a_linear_filter():
    (x,) = draw(12)
    gates = [Gate([0], [0], special.logit(share)) for share in (0.9, 0.3, 0.6)]
    hidden, cell = long_short_term_memory(x, *gates, Gate([2], [0], 0))
    expected = signal.lfilter([0.3], [1, -0.9], np.tanh(2 * x))
    assert cell.ravel() == pytest.approx(expected)
    assert hidden.ravel() == pytest.approx(0.6 * np.tanh(expected))


def test_gated_memory_matches_the_form_with_one_stacked_matrix():
    x, W, b = draw((6, 2), (4, 5, 3), (4, 3))
    memory = long_short_term_memory(x, *(Gate(W[g, :2], W[g, 2:], b[g]) for g in range(4)))
    h = c = np.zeros(3)
    for t in range(6):
        sums = np.r_[x[t], h] @ W + b
        f, i, o = special.expit(sums[:3])
        c = f * c + i * np.tanh(sums[3])
        h = o * np.tanh(c)
        assert np.r_[memory.hidden[t], memory.cell[t]] == pytest.approx(np.r_[h, c])


def test_message_passing_node_by_node_and_under_renumbering():
    network = nx.empty_graph(5)
    network.add_weighted_edges_from([(0, 1, 2), (0, 2, 0.5), (1, 3, 0.25)])
    A = nx.to_numpy_array(network)
    H, own, message = draw((5, 3), (3, 4), (3, 4))
    output = graph_neural_network(A, H, own, message)
    for node, edges in network.adjacency():
        weights = [edge["weight"] for edge in edges.values()]
        mean = np.average(H[list(edges)], axis=0, weights=weights) if edges else np.zeros(3)
        assert output[node] == pytest.approx(np.clip(H[node] @ own + mean @ message, 0, None))
    order = [3, 0, 4, 2, 1]
    renumbered = graph_neural_network(A[order][:, order], H[order], own, message)
    assert renumbered == pytest.approx(output[order])


IMAGE = np.ones((2, 3, 4))
FILTER = [(np.ones((1, 2, 1, 1)), [0])]


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (key_scores, ([1, 2], [[1, 2, 3]]), "same length"),
        (query_weights, ([1, 2], [[1]], [[1]]), "each feature"),
        (blend_values, ([1], [1, 2]), "each weight"),
        (blend_values, ([0.5, 0.6], [1, 2]), "sum to one"),
        (blend_values, ([1.5, -0.5], [1, 2]), "not be negative"),
        (convolution, ([1, 2], [[1]]), "dimensions"),
        (convolution, ([1, 2], [1, 2, 3]), "fit inside"),
        (convolutional_neural_network, (IMAGE[0], FILTER, 1), "channels, rows"),
        (convolutional_neural_network, (np.ones((3, 3, 3)), FILTER, 1), "span"),
        (convolutional_neural_network, (IMAGE, FILTER, 4), "pooling"),
        (convolutional_neural_network, (IMAGE, FILTER, 0), "pooling"),
        (convolutional_neural_network, (IMAGE, [(FILTER[0][0], [0, 0])], 1), "longer"),
        (recurrent_neural_network, ([[1, 2]], [[1]], [[1]]), "each feature"),
        (recurrent_neural_network, ([1], [[1, 2]], [[1]]), "units"),
        (long_short_term_memory, ([[1, 2]], *[Gate([1], [1], 0)] * 4), "features × units"),
        (long_short_term_memory, ([1], *[Gate([1], [1, 2], 0)] * 4), "units × units"),
        (graph_neural_network, ([[0]], [1, 2], [[1]], [[1]]), "each node"),
        (graph_neural_network, ([[0]], [1], [[1, 2]], [[1]]), "one shape"),
    ],
)
def test_refusals(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)

import itertools

import numpy as np
import pytest
from scipy import special, stats
from scipy.optimize import approx_fprime

from reference.networks.attention import attention_weights
from reference.networks.fitting import flatten
from reference.networks.transformer import Architecture, random_transformer, transformer
from reference.networks.transformer_layers import layer_normalization, positional_encoding

rng = np.random.default_rng
TOKENS = rng(0).integers(3, size=(2, 5))


def small_model():
    """Two blocks of three heads, with no parameter left at zero."""
    model = random_transformer(Architecture(3, 6, 3, 2), rng=rng(1))
    theta = flatten(model.arrays())
    return model.with_parameters(rng(2).normal(theta, 0.1))


def cross_entropy(model, sequences):
    probabilities = model.predict(sequences[:, :-1])
    return -np.log(np.take_along_axis(probabilities, sequences[:, 1:, None], axis=2)).mean()


def test_attention_weights_match_scipy_with_and_without_the_mask():
    Q, K = rng(0).normal(size=(2, 3, 4)), rng(1).normal(size=(2, 5, 4))
    scores = np.einsum("bid,bjd->bij", Q, K) / 2
    assert attention_weights(Q, K) == pytest.approx(special.softmax(scores, axis=-1))
    masked = scores + np.triu(np.full((3, 5), -np.inf), 1)
    assert attention_weights(Q, K, causal=True) == pytest.approx(special.softmax(masked, axis=-1))


def test_positions_are_the_published_sinusoids():
    t = np.arange(7)
    expected = np.column_stack([np.sin(t), np.cos(t), np.sin(t / 100), np.cos(t / 100)])
    assert positional_encoding(7, 4) == pytest.approx(expected, abs=1e-12)


def test_layer_normalization_is_a_z_score_of_each_position():
    x = rng(0).normal(3, 2, size=(2, 3, 8))
    assert layer_normalization(x) == pytest.approx(stats.zscore(x, axis=-1), rel=1e-4)


def test_the_forward_pass_matches_a_loop_over_positions_and_heads():
    model, tokens = small_model(), TOKENS[1]
    x = model.embedding[tokens] + positional_encoding(5, 6)
    weights = np.zeros((2, 3, 5, 5))
    for block in range(2):
        attention, (first, bias, second) = model.layers[2 * block : 2 * block + 2]
        z = stats.zscore(x, axis=1)
        for head, i in itertools.product(range(3), range(5)):
            query, key, value, output = (array[head] for array in attention)
            scores = [(z[i] @ query) @ (z[j] @ key) / np.sqrt(2) for j in range(i + 1)]
            weights[block, head, i, : i + 1] = special.softmax(scores)
            x[i] += weights[block, head, i] @ z @ value @ output
        x += np.clip(stats.zscore(x, axis=1) @ first + bias, 0, None) @ second
    expected = special.softmax(x @ model.readout, axis=1)
    assert model.predict(TOKENS)[1] == pytest.approx(expected, abs=1e-4)
    assert np.array(model.attention(TOKENS))[:, 1] == pytest.approx(weights, abs=1e-4)


def test_the_gradient_of_every_parameter_matches_finite_differences():
    model = small_model()
    numerical = approx_fprime(
        flatten(model.arrays()), lambda theta: cross_entropy(model.with_parameters(theta), TOKENS)
    )
    assert model.gradient(TOKENS) == pytest.approx(numerical, abs=2e-6)


def test_the_first_step_of_training_is_against_the_gradient():
    start = random_transformer(Architecture(3), rng=rng(0))
    stepped = transformer(TOKENS, Architecture(3), 0.1, 1, rng=rng(0))
    change = flatten(stepped.arrays()) - flatten(start.arrays())
    assert change == pytest.approx(-0.1 * start.gradient(TOKENS))


def test_a_later_token_never_changes_an_earlier_prediction():
    first, second = small_model().predict([[0, 1, 2, 0], [0, 1, 1, 2]])
    assert first[:2] == pytest.approx(second[:2], abs=1e-12)
    assert abs(first[2:] - second[2:]).max() > 0.01


def test_starting_weights_have_variance_one_over_their_rows():
    model = random_transformer(Architecture(50, 40, 4), rng=rng(0))
    attention, feed_forward = model.layers
    assert attention.to_query.var() == pytest.approx(1 / 40, rel=0.1)
    assert attention.to_output.var() == pytest.approx(1 / 10, rel=0.1)
    assert feed_forward.bias.tolist() == [0] * 160
    assert random_transformer(Architecture(1), rng=rng(0)).layers[0].to_key.shape == (2, 16, 8)


def test_it_learns_to_repeat_unseen_patterns_by_attending_to_them():
    sequences = np.tile(rng(0).permutation(list(itertools.product(range(4), repeat=3))), 2)
    seen, unseen = sequences[:48], sequences[48:]
    model = transformer(seen, Architecture(4, heads=1), 0.05, 300, rng=rng(1))
    assert (model.predict(unseen[:, :-1]).argmax(axis=2)[:, 2:] == unseen[:, 3:]).all()
    (weights,) = model.attention(unseen[:, :-1])
    assert weights.mean(axis=(0, 1)).argmax(axis=1)[2:].tolist() == [0, 1, 2]


def test_it_learns_the_transition_frequencies_of_its_data():
    pairs = [[0, 0], [0, 1], [0, 1], [0, 1], [1, 0], [1, 1]]
    model = transformer(pairs, Architecture(2, 4), 0.03, 200, rng=rng(0))
    expected = np.array([[0.25, 0.75], [0.5, 0.5]])
    assert model.predict([[0], [1]])[:, 0] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: attention_weights([1, 2], [[1, 2]]), "rows and columns"),
        (lambda: attention_weights([[1, 2]], [[1, 2, 3]]), "same length"),
        (lambda: small_model().predict([0, 1]), "each sequence"),
        (lambda: small_model().predict([[0, 3]]), "vocabulary"),
        (lambda: small_model().predict([[0.5]]), "vocabulary"),
        (lambda: small_model().gradient([[0]]), "two or more"),
        (lambda: random_transformer(Architecture(3, blocks=0), rng=rng(0)), "positive"),
        (lambda: random_transformer(Architecture(3, 3, 1), rng=rng(0)), "divide"),
        (lambda: random_transformer(Architecture(3, 4, 3), rng=rng(0)), "divide"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()

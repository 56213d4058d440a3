import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler

from reference.networks.fitting import fit_networks, flatten, unflatten
from reference.networks.layers import Gradients, Layer, Network, random_network, train
from reference.networks.physics_informed import (
    Decline,
    equation_residuals,
    physics_gradients,
    physics_informed_neural_network,
)
from reference.networks.training_aids import batch_normalization, dropout, transfer_learning

rng = np.random.default_rng
X = rng(0).normal(size=(30, 3))
y = rng(1).normal(size=30)
NETWORK = random_network([3, 4, 2, 1], "tanh", rng=rng(2))
TIMES = np.linspace(0, 3, 31)


def test_dropout_keeps_the_mean_and_drops_at_its_rate():
    dropped = dropout(np.full(100_000, 3), 0.25, rng=rng(0))
    assert set(dropped) == {0, 4}
    assert (dropped == 0).mean() == pytest.approx(0.25, abs=0.005)
    assert np.array_equal(dropout(X, 0.25, training=False, rng=rng(0)), X)
    assert np.array_equal(dropout(X, 0, rng=rng(0)), X)


def test_dropout_on_a_linear_model_is_a_ridge_penalty():
    b = np.array([1, -2, 0.5])
    errors = dropout(np.tile(X, (5000, 1, 1)), 0.2, rng=rng(3)) @ b - y
    penalty = 0.2 / 0.8 * np.mean(X**2, axis=0) @ b**2
    assert np.mean(errors**2) == pytest.approx(np.mean((X @ b - y) ** 2) + penalty, rel=0.01)


def test_batch_normalization_matches_scikit_learn_in_training_and_prediction():
    batch, scale, shift = 3 * X + 5, np.array([1, 2, 3]), np.array([0, -1, 4])
    scaler = StandardScaler().fit(batch)
    output, statistics = batch_normalization(batch, scale, shift)
    assert output == pytest.approx(scale * scaler.transform(batch) + shift, abs=1e-4)
    alone = batch_normalization(X[:1], stored=statistics).output
    assert alone == pytest.approx(scaler.transform(X[:1]), abs=1e-4)


def test_a_constant_unit_gives_its_shift():
    assert batch_normalization([7, 7], 2, 3).output.tolist() == [[3], [3]]


def test_training_only_the_last_layer_is_regression_on_the_frozen_features():
    features = NETWORK.forward(X)[1].value
    tuned = transfer_learning(NETWORK, X, y, 2, 0.5, 2000)
    expected = LinearRegression().fit(features, y).predict(features)
    assert tuned.predict(X).ravel() == pytest.approx(expected, abs=1e-4)
    assert np.array_equal(tuned.forward(X)[1].value, features)


def test_freezing_nothing_is_ordinary_training_from_the_old_weights():
    tuned = transfer_learning(NETWORK, X, y, 0, 0.1, 5)
    assert np.array_equal(tuned.predict(X), train(NETWORK, X, y, 0.1, 5).predict(X))


def test_fitting_averages_the_last_quarter_of_the_path():
    start = Network([Layer(np.zeros((1, 1)), np.zeros(1), "identity")])
    constant = Gradients([np.array([[1.0]])], [np.array([-2.0])], np.zeros(1))
    (fitted,) = fit_networks([start], lambda network: [constant], 0.1, 20)
    # Under a constant gradient, the velocity is a geometric series in the momentum of 0.9.
    distances = np.cumsum(1 - 0.9 ** np.arange(21))
    weights, bias, _ = fitted.layers[0]
    assert [weights.item(), bias.item()] == pytest.approx(distances[15:].mean() * np.r_[-1, 2])


def one_hidden_layer(theta):
    w, v, b, c = unflatten(theta, [np.ones(shape) for shape in [(1, 10), (10, 1), 10, 1]])
    return Network([Layer(w, b, "tanh"), Layer(v, c, "identity")])


def parameters(network):
    weights, biases, _ = zip(*network.layers, strict=True)
    return flatten(weights + biases)


def test_the_residual_uses_the_true_derivative():
    network = one_hidden_layer(rng(0).normal(size=31))
    slope = (network.predict(TIMES + 1e-5) - network.predict(TIMES - 1e-5)) / 2e-5
    expected = slope + 0.7 * network.predict(TIMES)
    assert equation_residuals(network, Decline(0.7, TIMES)) == pytest.approx(expected, abs=1e-7)


def test_the_physics_gradient_by_the_collocation_points_matches_finite_differences():
    network = one_hidden_layer(rng(0).normal(size=31))
    numerical = approx_fprime(
        TIMES, lambda t: np.mean(equation_residuals(network, Decline(0.7, t)) ** 2)
    )
    by_time = physics_gradients(network, Decline(0.7, TIMES)).inputs
    assert by_time.ravel() == pytest.approx(numerical, abs=1e-5)


def test_a_physics_informed_step_descends_the_whole_objective():
    times, values, equation = [0.2, 0.5, 1], np.array([1, 0.7, 0.6]), Decline(0.7, TIMES, 3)
    before, after = (
        parameters(physics_informed_neural_network(times, values, equation, 0.01, n, rng=rng(0)))
        for n in (0, 1)
    )

    def objective(theta):
        network = one_hidden_layer(theta)
        error = network.predict(times).ravel() - values
        return np.mean(error**2) + 3 * np.mean(equation_residuals(network, equation) ** 2)

    assert (before - after) / 0.01 == pytest.approx(approx_fprime(before, objective), abs=1e-5)


def test_one_datum_and_the_equation_give_the_exact_solution():
    def largest_error(weight):
        equation = Decline(0.8, TIMES, weight)
        network = physics_informed_neural_network([0], [1.5], equation, 0.02, 1000, rng=rng(0))
        return abs(network.predict(TIMES).ravel() - 1.5 * np.exp(-0.8 * TIMES)).max()

    assert largest_error(1) < 0.01
    assert largest_error(0) > 0.3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: dropout(X, 1, rng=rng(0)), "below 1"),
        (lambda: dropout(X, -0.1, rng=rng(0)), "at least 0"),
        (lambda: batch_normalization(X[:1]), "two or more"),
        (lambda: batch_normalization(y, stored=batch_normalization(X).statistics), "each unit"),
        (lambda: transfer_learning(NETWORK, X, y, 3, 0.1, 1), "freeze"),
        (lambda: transfer_learning(NETWORK, X, y, -1, 0.1, 1), "freeze"),
        (
            lambda: physics_informed_neural_network([0], [1], Decline(1, y, -1), 1, 1, rng=rng(0)),
            "negative",
        ),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.neural_network import MLPRegressor

from reference.optimization.descent import adam

rng = np.random.default_rng(0)
X = rng.normal(size=(40, 2)) * [1, 10]
Y = 1 + X @ [2, -0.3] + rng.normal(size=40)
DESIGN = np.column_stack([np.ones(40), X])


def gradient(b):
    return DESIGN.T @ (DESIGN @ b - Y) / len(Y)


@pytest.mark.parametrize("betas", [{}, {"beta_1": 0.5, "beta_2": 0.8}, {"beta_1": 0, "beta_2": 0}])
def test_the_path_matches_scikit_learn(betas):
    network = MLPRegressor(hidden_layer_sizes=(), alpha=0, learning_rate_init=0.05, **betas)
    # One step creates the weights. The warm start then trains them with a new optimizer.
    network.set_params(random_state=0, max_iter=15, epsilon=1e-12, warm_start=True)
    network.partial_fit(X, Y)
    start = np.append(network.intercepts_[0], network.coefs_[0])
    with pytest.warns(UserWarning, match="Maximum iterations"):
        network.set_params(n_iter_no_change=99).fit(X, Y)
    expected = np.append(network.intercepts_[0], network.coefs_[0])
    assert_allclose(adam(gradient, start, 0.05, 15, **betas)[-1], expected, atol=1e-6)


def test_a_constant_gradient_of_any_size_gives_steps_of_the_learning_rate():
    path = adam(lambda _: [1000, -0.1, 0], [0, 0, 0], 0.2, 3)
    assert_allclose(np.diff(path, axis=0), [[-0.2, 0.2, 0]] * 3, rtol=1e-6)


def test_epsilon_is_added_outside_the_square_root():
    assert_allclose(adam(lambda _: [3], [0], 1, 1, epsilon=2)[-1], [-3 / 5])


@pytest.mark.parametrize(
    "setting", [{"beta_1": 1}, {"beta_1": -0.1}, {"beta_2": 1}, {"beta_2": -0.1}, {"epsilon": 0}]
)
def test_impossible_settings_are_refused(setting):
    with pytest.raises(ValueError, match=r"beta|epsilon"):
        adam(gradient, np.zeros(3), 0.1, 1, **setting)

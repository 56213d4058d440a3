import numpy as np
import pytest
from scipy import optimize, special
from sklearn import metrics

from reference.training import gradients
from reference.training.losses import (
    cross_entropy_loss,
    hinge_loss,
    huber_loss,
    loss_function,
    mean_absolute_error,
    mean_squared_error,
    residuals,
    root_mean_squared_error,
    sum_of_squared_errors,
)

rng = np.random.default_rng(0)
Y, PREDICTED = rng.normal(scale=2, size=(2, 30))
BINARY, CHANCES = rng.integers(2, size=30), rng.uniform(0.05, 0.95, size=30)
CLASSES, TABLE = rng.integers(3, size=30), rng.dirichlet([1, 1, 1], size=30)
SIGNS = 2 * BINARY - 1


def test_a_residual_is_positive_when_the_prediction_is_too_low():
    assert residuals([5, 1], [3, 4]).tolist() == [2, -3]


def test_root_mean_squared_error_matches_scikit_learn():
    expected = metrics.root_mean_squared_error(Y, PREDICTED)
    assert root_mean_squared_error(Y, PREDICTED) == pytest.approx(expected)


def test_squared_and_absolute_errors_match_scikit_learn():
    squared = metrics.mean_squared_error(Y, PREDICTED)
    assert mean_squared_error(Y, PREDICTED) == pytest.approx(squared)
    assert sum_of_squared_errors(Y, PREDICTED) == pytest.approx(30 * squared)
    absolute = metrics.mean_absolute_error(Y, PREDICTED)
    assert mean_absolute_error(Y, PREDICTED) == pytest.approx(absolute)


@pytest.mark.parametrize("delta", [0.3, 2.5])
def test_huber_loss_matches_scipy(delta):
    expected = special.huber(delta, Y - PREDICTED).mean()
    assert huber_loss(Y, PREDICTED, delta) == pytest.approx(expected)


def test_the_huber_threshold_defaults_to_one():
    assert huber_loss([4], [0]) == 3.5
    assert gradients.huber_loss_gradient([4], [0]).tolist() == [-1]


@pytest.mark.parametrize(("y", "probabilities"), [(BINARY, CHANCES), (CLASSES, TABLE)])
def test_cross_entropy_matches_scikit_learn(y, probabilities):
    assert cross_entropy_loss(y, probabilities) == pytest.approx(metrics.log_loss(y, probabilities))


def test_certainty_costs_nothing_or_everything():
    assert str(cross_entropy_loss([1, 0], [1, 0])) == "0.0"
    assert cross_entropy_loss([1, 0], [0, 0]) == np.inf


def test_hinge_loss_matches_scikit_learn():
    assert hinge_loss(SIGNS, PREDICTED) == pytest.approx(metrics.hinge_loss(SIGNS, PREDICTED))


@pytest.mark.parametrize(
    ("name", "y", "predicted", "expected"),
    [
        ("squared", [1, 5], [3, 2], [4, 9]),
        ("absolute", [1, 5], [3, 2], [2, 3]),
        ("huber", [1, 5], [1.5, 2], [0.125, 2.5]),
        ("cross-entropy", [1, 0], [0.5, 0.75], np.log([2, 4])),
        ("cross-entropy", [2, 0], [[0.5, 0.3, 0.2], [0.1, 0.2, 0.7]], np.log([5, 10])),
        ("hinge", [1, -1], [3, 2], [0, 3]),
    ],
)
def test_loss_function_prices_each_sample(name, y, predicted, expected):
    assert loss_function(name, y, predicted) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("loss", "gradient", "y", "predicted", "settings"),
    [
        (mean_squared_error, gradients.mean_squared_error_gradient, Y, PREDICTED, ()),
        (mean_absolute_error, gradients.mean_absolute_error_gradient, Y, PREDICTED, ()),
        (huber_loss, gradients.huber_loss_gradient, Y, PREDICTED, (0.7,)),
        (cross_entropy_loss, gradients.cross_entropy_loss_gradient, BINARY, CHANCES, ()),
        (hinge_loss, gradients.hinge_loss_gradient, SIGNS, PREDICTED, ()),
    ],
)
def test_gradients_match_finite_differences(loss, gradient, y, predicted, settings):
    expected = optimize.approx_fprime(predicted, lambda p: loss(y, p, *settings))
    assert gradient(y, predicted, *settings) == pytest.approx(expected, abs=1e-5)


def test_a_sample_at_a_kink_does_not_pull():
    assert gradients.mean_absolute_error_gradient([2], [2]).tolist() == [0]
    assert gradients.hinge_loss_gradient([-1], [-1]).tolist() == [0]


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (mean_squared_error, ([1, 2], [1]), "same length"),
        (huber_loss, ([1], [1], 0), "delta"),
        (huber_loss, ([1], [1], np.inf), "delta"),
        (gradients.huber_loss_gradient, ([1], [1], 0), "delta"),
        (cross_entropy_loss, ([1], [1.2]), "between 0 and 1"),
        (cross_entropy_loss, ([1], [[0.5, 0.6]]), "sum to one"),
        (cross_entropy_loss, ([2], [0.5]), "class numbers"),
        (cross_entropy_loss, ([-1], [0.5]), "class numbers"),
        (cross_entropy_loss, ([0.5], [0.5]), "class numbers"),
        (gradients.cross_entropy_loss_gradient, ([1], [0]), "infinite"),
        (hinge_loss, ([0, 1], [1, 1]), "-1 or"),
        (loss_function, ("cubic", [1], [1]), "squared, absolute"),
    ],
)
def test_meaningless_input_is_refused(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)

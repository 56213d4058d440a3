import numpy as np
import pytest

from reference.optimization.convexity import chord_gap


@pytest.mark.parametrize("t", [0, 0.2, 0.5, 1])
def test_the_gap_of_a_quadratic_is_set_by_its_hessian(t):
    hessian = np.array([[3, 1], [1, 2]])
    a, b = np.array([1, -2]), np.array([4, 0.5])
    gap = chord_gap(lambda theta: theta @ hessian @ theta / 2 + theta.sum(), a, b, t)
    assert gap == pytest.approx(t * (1 - t) * (a - b) @ hessian @ (a - b) / 2)


def test_t_is_the_weight_of_the_first_point():
    assert chord_gap(lambda theta: theta[0] ** 3, 4, 0, 0.25) == pytest.approx(16 - 1)


def test_the_gap_between_two_minima_is_negative():
    assert chord_gap(lambda theta: (theta[0] ** 2 - 1) ** 2, -1, 1) == -1


@pytest.mark.parametrize("t", [-0.1, 1.1])
def test_a_point_outside_the_chord_is_refused(t):
    with pytest.raises(ValueError, match="between 0 and 1"):
        chord_gap(np.sum, 0, 1, t)

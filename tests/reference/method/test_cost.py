import numpy as np
import pytest
from scipy import linalg, stats

from reference.method.cost import growth_exponent, solve_and_count, streaming_moments


@pytest.mark.parametrize("n", [1, 2, 7, 30])
def test_elimination_matches_scipy_and_the_known_count(n):
    rng = np.random.default_rng(n)
    A, b = rng.normal(size=(n, n)), rng.normal(size=n)
    solution, operations = solve_and_count(A, b)
    assert solution == pytest.approx(linalg.solve(A, b))
    assert operations == (n**3 + 3 * n**2 - n) // 3


def test_elimination_does_not_divide_by_a_tiny_number():
    assert solve_and_count([[1e-20, 1], [-1, 1]], [1, 1.5]).solution == pytest.approx([-0.5, 1])


def test_the_exponent_is_the_slope_on_logarithmic_axes():
    sizes, costs = np.array([0.5, 20, 50, 400]), [0.3, 9, 80, 7000]
    assert growth_exponent(sizes, 7 * sizes**2.5) == pytest.approx(2.5)
    slope = stats.linregress(np.log(sizes), np.log(costs)).slope
    assert growth_exponent(sizes, costs) == pytest.approx(slope)


@pytest.mark.parametrize("offset", [0, 1e9])
def test_unequal_chunks_give_the_moments_of_the_whole(offset):
    values = offset + np.random.default_rng(0).normal(size=200).cumsum()
    n, mean, variance = streaming_moments(iter(np.split(values, [1, 8, 150])))
    assert n == 200
    assert mean == pytest.approx(values.mean(), abs=1e-5)
    assert variance == pytest.approx(values.var(ddof=1))


def test_two_values_are_enough_for_a_variance():
    assert streaming_moments([[1], [5]]) == (2, 3, 8)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: solve_and_count([[1, 2], [2, 4]], [1, 1]), "invertible"),
        (lambda: solve_and_count([[1, 2, 3], [2, 5, 1]], [1, 1]), "square"),
        (lambda: growth_exponent([0, 1], [1, 2]), "positive"),
        (lambda: growth_exponent([1, 2], [0, 2]), "positive"),
        (lambda: growth_exponent([2, 2], [1, 2]), "not unique"),
        (lambda: streaming_moments([[1]]), "two values"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()

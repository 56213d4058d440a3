import numpy as np
import pytest
from scipy import linalg

from reference.linear_models.norms import norm

V = np.array([3, -7, 0, 0.5])


@pytest.mark.parametrize("p", [1, 1.5, 2, 3, np.inf])
def test_norms_match_scipy(p):
    assert norm(V, p) == pytest.approx(linalg.norm(V, p))
    assert norm([1, -1], p) == pytest.approx(linalg.norm([1, -1], p))
    assert norm([0, 0], p) == 0


def test_the_default_is_the_straight_line_length():
    assert norm([3, -4]) == pytest.approx(5)


def test_a_high_order_does_not_overflow():
    assert norm(1e200 * V, 500) == pytest.approx(7e200)


@pytest.mark.parametrize("p", [0.99, np.nan])
def test_an_order_that_gives_no_norm_is_refused(p):
    with pytest.raises(ValueError, match="at least 1"):
        norm(V, p)

import math

import numpy as np
import pytest
from scipy import optimize, stats

from reference.probability.lognormal import lognormal_pdf, lognormal_summary

PARAMETERS = [(0, 1), (4.6, 0.8), (-1, 0.3)]


@pytest.mark.parametrize(("mu", "sigma"), PARAMETERS)
def test_density_matches_scipy_on_both_sides_of_zero(mu, sigma):
    x = np.array([-2, 0, 0.3, 1, 2.5, 120])
    expected = stats.lognorm(sigma, scale=math.exp(mu)).pdf(x)
    assert lognormal_pdf(x, mu, sigma) == pytest.approx(expected)
    assert lognormal_pdf(2.5, mu, sigma) == pytest.approx(expected[4])


@pytest.mark.parametrize(("mu", "sigma"), PARAMETERS)
def test_summary_matches_scipy(mu, sigma):
    theirs = stats.lognorm(sigma, scale=math.exp(mu))
    peak = optimize.minimize_scalar(lambda x: -theirs.pdf(x), bounds=(0, theirs.median())).x
    expected = peak, theirs.median(), theirs.mean(), theirs.std()
    assert lognormal_summary(mu, sigma) == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lognormal_summary(0, 0), "positive"),
        (lambda: lognormal_summary(math.nan, 1), "finite"),
        (lambda: lognormal_pdf(1, 0, 0), "positive"),
        (lambda: lognormal_pdf(math.nan, 0, 1), "finite"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()

import numpy as np
import pytest
from numpy.testing import assert_allclose
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.diagnostic import het_breuschpagan

from reference.linear_models.diagnostics import breusch_pagan_test, regression_residuals

X = np.random.default_rng(0).uniform(1, 5, (40, 2))
DESIGN = np.column_stack([np.ones(40), X])
NOISE = np.random.default_rng(1).normal(size=40)


def test_residuals_match_statsmodels():
    y = 4 + X @ [2, -1] + NOISE
    assert_allclose(regression_residuals(X, y), OLS(y, DESIGN).fit().resid)


@pytest.mark.parametrize("unit", [1e-15, 1, 1e15])
@pytest.mark.parametrize("spread", [1, X[:, 0] ** 2], ids=["constant", "growing"])
def test_breusch_pagan_matches_statsmodels_in_any_unit(spread, unit):
    y = 4 + X @ [2, -1] + spread * NOISE
    expected = het_breuschpagan(OLS(y, DESIGN).fit().resid, DESIGN)[:2]
    assert breusch_pagan_test(X, unit * y) == pytest.approx(expected)


@pytest.mark.parametrize("y", [[0.1, 0.4, 0.7, 1.0], [1, -1, -1, 1], [0, 0, 0, 0]])
def test_residuals_of_one_size_are_refused(y):
    with pytest.raises(ValueError, match="differ in size"):
        breusch_pagan_test([1, 2, 3, 4], y)

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import binned_statistic_2d

from reference.geostatistics.continuity import Variogram, spherical
from reference.geostatistics.grids import Grid
from reference.geostatistics.kriging import cokriging, kriging_variance, simple_kriging
from reference.geostatistics.sources import (
    location_map,
    primary_data_on_grid,
    update_with_secondary,
)

GRID = Grid((5, 5), (10, 10), (3, 2))


def test_primary_data_on_a_grid_match_scipys_binned_means():
    rng = np.random.default_rng(0)
    wells, values = rng.uniform(0, [30, 20], (7, 2)), rng.normal(size=7)
    expected = binned_statistic_2d(*wells.T, values, bins=(3, 2), range=[(0, 30), (0, 20)])
    assert np.isnan(expected.statistic).any()
    assert_allclose(primary_data_on_grid(wells, values, GRID), expected.statistic.T.ravel())


def test_a_location_map_has_north_at_the_top_and_east_on_the_right():
    wells, values = [[1, 1], [12, 3], [25, 15], [28, 18]], [10, 12, 18, 30]
    assert location_map(wells, values, GRID, [10, 20]) == ". . 2\n0 1 ."
    assert location_map(wells, values, GRID, range(9)) == ". . 9\n9 9 ."
    with pytest.raises(ValueError, match="nine"):
        location_map(wells, values, GRID, range(10))
    with pytest.raises(ValueError, match="two coordinates"):
        location_map([1], [1], Grid((0,), (1,), (3,)), [0])


@pytest.mark.parametrize("target", [0, 12, 500])
def test_the_update_equals_cokriging_with_the_collocated_value(target):
    wells, values, model = [0, 30, 45], [1.2, -0.4, 0.3], Variogram(spherical, 50)
    estimate = simple_kriging(wells, values, [target], model, 0).estimates[0]
    variance = kriging_variance(wells, [target], model, simple=True)[0]
    expected = cokriging(wells, values, [target], [0.9], [target], model, -0.7)
    found = update_with_secondary(estimate, variance, 0.9, -0.7)
    assert_allclose(found, np.ravel(expected), atol=1e-12)


@pytest.mark.parametrize(("variance", "correlation"), [(-0.1, 0), (1.1, 0), (1, 1), (1, -1)])
def test_the_update_refuses_what_is_not_standardized(variance, correlation):
    with pytest.raises(ValueError, match="between"):
        update_with_secondary(0, variance, 1, correlation)

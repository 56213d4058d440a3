import gstools
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import curve_fit

from reference.geostatistics.continuity import anisotropic_distance, exponential, spherical
from reference.geostatistics.variography import sill, variogram_range

LAGS = np.arange(2.0, 41, 2)


def test_the_sill_is_the_mean_of_gstools_variogram_at_long_lags():
    rng = np.random.default_rng(0)
    x, z = rng.uniform(0, 50, 80), rng.normal(0, 3, 80)
    _, gamma = gstools.vario_estimate([x], z, [9.5, 10.5, 11.5, 12.5])
    assert sill(x, z, [10, 11, 12]) == pytest.approx(gamma.mean())


def test_over_all_pairs_the_sill_is_the_sample_variance():
    z = np.random.default_rng(1).normal(size=20)
    assert sill(range(20), z, [10], tolerance=10) == pytest.approx(z.var(ddof=1))


def test_the_range_matches_scipys_least_squares_fit():
    def oracle(h, a):
        return gstools.Spherical(dim=1, var=3, len_scale=a, nugget=1).variogram(h)

    gamma = oracle(LAGS, 22) + np.random.default_rng(2).normal(0, 0.2, len(LAGS))
    (expected,), _ = curve_fit(oracle, LAGS, gamma, p0=[20])
    assert variogram_range(LAGS, gamma, spherical, 4, 1) == pytest.approx(expected, abs=0.02)


def test_the_practical_range_is_three_times_the_exponential_scale():
    gamma = gstools.Exponential(dim=1, len_scale=5).variogram(LAGS)
    assert variogram_range(LAGS, gamma, exponential) == pytest.approx(15, abs=0.02)


@pytest.mark.parametrize("gamma", [LAGS / 100, np.ones(len(LAGS))])
def test_a_range_outside_the_lags_is_refused(gamma):
    with pytest.raises(ValueError, match="shortest and longest"):
        variogram_range(LAGS, gamma, spherical)


def test_anisotropic_distance_matches_gstools():
    lags = np.random.default_rng(3).normal(size=(10, 2))
    # GSTools measures its angle anticlockwise from east.
    oracle = gstools.Spherical(dim=2, len_scale=[2, 0.5], angles=np.radians(90 - 30))
    expected = np.linalg.norm(oracle.isometrize(lags.T), axis=0) / 2
    assert_allclose(anisotropic_distance(lags, 2, 0.5, 30), expected)
    assert_allclose(anisotropic_distance([[3, 4]], 10, 10, 70), [0.5])


@pytest.mark.parametrize("minor", [0, 11])
def test_the_minor_range_must_be_the_shorter(minor):
    with pytest.raises(ValueError, match="minor"):
        anisotropic_distance([[3, 4]], 10, minor, 0)

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import constants, signal, stats
from scipy.ndimage import uniform_filter1d

from reference.geostatistics.measurements import (
    core_depth_shift,
    density_porosity,
    reflection_coefficients,
    ricker_wavelet,
    seismic_trace,
    well_log,
)
from reference.geostatistics.rocks import facies_statistics, permeability, porosity


def test_spheres_in_a_cubic_packing_leave_the_same_porosity_at_any_size():
    radii = np.array([0.1, 3])
    assert_allclose(porosity((2 * radii) ** 3, 4 / 3 * np.pi * radii**3), 0.4764, atol=1e-4)
    assert porosity(5, 5) == 0


@pytest.mark.parametrize("grains", [0, 10.5])
def test_porosity_refuses_impossible_volumes(grains):
    with pytest.raises(ValueError, match="grains"):
        porosity(10, grains)


def test_a_tube_has_the_permeability_of_poiseuille_flow():
    radius, viscosity, length, drop, square_metres_per_md = 2e-5, 3e-4, 0.05, 4e4, 9.869233e-16
    rate = np.pi * radius**4 * drop / (8 * viscosity * length)
    area = np.pi * radius**2
    found = permeability(
        rate * 1e6, viscosity * 1e3, length * 100, area * 1e4, drop / constants.atm
    )
    assert found == pytest.approx(radius**2 / 8 / square_metres_per_md)
    assert permeability(0, 1, 1, 1, 1) == 0


@pytest.mark.parametrize("test", [(-1, 1, 1, 1, 1), (1, 0, 1, 1, 1), (1, 1, 1, 1, 0)])
def test_permeability_refuses_an_impossible_test(test):
    with pytest.raises(ValueError, match="must"):
        permeability(*test)


def test_facies_explain_what_an_analysis_of_variance_says():
    rng = np.random.default_rng(0)
    facies = rng.permutation(np.repeat([1, 4, 7], [10, 15, 25]))
    values = rng.normal(facies, 2) / 100
    groups = [values[facies == code] for code in (1, 4, 7)]
    f = stats.f_oneway(*groups).statistic
    found = facies_statistics(facies, values)
    assert found.codes.tolist() == [1, 4, 7]
    assert_allclose(found.proportions, [0.2, 0.3, 0.5])
    assert_allclose(found.means, [group.mean() for group in groups])
    assert found.explained == pytest.approx(2 * f / (2 * f + 47))
    with pytest.raises(ValueError, match="vary"):
        facies_statistics([0, 1], [3, 3])


def test_the_depth_shift_is_the_peak_of_the_cross_correlation():
    rng = np.random.default_rng(1)
    log, depths = rng.normal(size=60), 0.5 * np.arange(60)
    plugs = 3 * log[26:46] + rng.normal(0, 0.5, 20)
    start = signal.correlate(log, plugs, mode="valid").argmax()
    shift = core_depth_shift(depths[20:40], plugs, depths, log, np.arange(-10, 10.5, 0.5))
    assert shift == depths[start] - depths[20] == 3


def test_the_depth_shift_refuses_a_log_that_cannot_be_read():
    for shift in (-0.5, 0.5):
        with pytest.raises(ValueError, match="within the log"):
            core_depth_shift([0, 2], [1, 2], [0, 1, 2], [1, 2, 3], [shift])
    with pytest.raises(ValueError, match="increase"):
        core_depth_shift([0, 1], [1, 2], [0, 1, 1], [1, 2, 3], [0])


@pytest.mark.parametrize("reach", [0, 1, 3])
def test_a_log_is_a_uniform_filter_of_the_rock(reach):
    rock = np.random.default_rng(2).normal(size=20)
    assert_allclose(well_log(rock, reach), uniform_filter1d(rock, 2 * reach + 1, mode="nearest"))


def test_density_porosity_undoes_the_mixing_of_grains_and_fluid():
    phi = np.array([0, 0.12, 0.3])
    assert_allclose(density_porosity(2.65 * (1 - phi) + phi), phi)
    assert_allclose(density_porosity(2.71 * (1 - phi) + 0.8 * phi, 2.71, 0.8), phi)


def test_reflected_and_transmitted_energy_add_up():
    above, below = np.array([0.5, 9]), np.array([9, 6])
    reflected = reflection_coefficients([0.5, 9, 6])
    assert_allclose(reflected**2 + 4 * above * below / (above + below) ** 2, 1)
    assert np.sign(reflected).tolist() == [1, -1]


def test_the_wavelet_is_the_second_derivative_of_a_gaussian():
    times, step = np.linspace(-0.05, 0.05, 41), 1e-6
    bell = stats.norm(scale=1 / (np.sqrt(2) * np.pi * 30)).pdf
    curvature = bell(times + step) - 2 * bell(times) + bell(times - step)
    assert_allclose(ricker_wavelet(times, 30), curvature / curvature[20], atol=1e-6)


@pytest.mark.parametrize(("frequency", "step"), [(30, 0.002), (0.5, 0.1)])
def test_a_trace_is_the_reflections_convolved_with_the_wavelet(frequency, step):
    impedance = np.random.default_rng(3).uniform(5, 9, 40)
    wavelet = ricker_wavelet(step * np.arange(-40, 41), frequency)
    expected = signal.convolve(reflection_coefficients(impedance), wavelet, mode="same")
    assert_allclose(seismic_trace(impedance, frequency, step), expected, atol=1e-12)


@pytest.mark.parametrize(
    ("function", "arguments", "words"),
    [
        (well_log, ([1, 2], -1), "reach"),
        (density_porosity, ([2], 1, 1), "denser"),
        (seismic_trace, ([5, 0], 30, 0.002), "impedance"),
        (seismic_trace, ([5, 6], 0, 0.002), "frequency"),
        (seismic_trace, ([5, 6], 30, 0), "time step"),
    ],
)
def test_impossible_measurements_are_refused(function, arguments, words):
    with pytest.raises(ValueError, match=words):
        function(*arguments)

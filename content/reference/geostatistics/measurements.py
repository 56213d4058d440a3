"""How the subsurface is measured: by cores, well logs and seismic surveys."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from reference.arrays import Array, finite, paired, require, vector
from reference.statistics.correlation import pearson_correlation


def core_depth_shift(
    core_depths: ArrayLike,
    core_values: ArrayLike,
    log_depths: ArrayLike,
    log_values: ArrayLike,
    shifts: ArrayLike,
) -> float:
    """Which of the `shifts`, added to the core depths, best correlates the core with the log."""
    plug_depths, plugs = paired(core_depths, core_values)
    depths, readings = paired(log_depths, log_values)
    require((np.diff(depths) > 0).all(), "the log depths must increase")

    def correlation(shift: float) -> float:
        moved = plug_depths + shift
        logged = (depths[0] <= moved) & (moved <= depths[-1])
        require(logged.all(), "every shifted plug must lie within the log")
        return pearson_correlation(plugs, np.interp(moved, depths, readings))

    return float(max(vector(shifts, "shifts"), key=correlation))


def well_log(rock: ArrayLike, reach: int) -> Array:
    """What a tool reads at each depth: the mean of the `rock` within `reach` steps up and down."""
    require(reach >= 0, "the reach must not be negative")
    extended = np.pad(vector(rock, "the rock"), reach, mode="edge")  # the end beds continue
    return np.asarray(sliding_window_view(extended, 2 * reach + 1).mean(axis=1))


def density_porosity(
    bulk_density: ArrayLike, grain_density: float = 2.65, fluid_density: float = 1.0
) -> Array:
    """Porosity from a density log. The defaults are quartz and fresh water, in g/cm³."""
    require(grain_density > fluid_density, "the grains must be denser than the fluid")
    return (grain_density - finite(bulk_density, "densities")) / (grain_density - fluid_density)


def reflection_coefficients(impedance: ArrayLike) -> Array:
    """The reflected share of a vertical wave's amplitude at each boundary, from the top down."""
    layers = vector(impedance, "impedance")
    require((layers > 0).all(), "impedance must be positive")
    above, below = layers[:-1], layers[1:]
    return (below - above) / (below + above)


def ricker_wavelet(times: Array, frequency: float) -> Array:
    """A short pulse that is 1 at time zero, and strongest at `frequency`."""
    phase = (np.pi * frequency * times) ** 2
    return np.asarray((1 - 2 * phase) * np.exp(-phase))


def seismic_trace(impedance: ArrayLike, frequency: float, time_step: float) -> Array:
    """The amplitude at each boundary between layers that are each `time_step` seconds thick.

    Every boundary returns a copy of the wavelet, scaled by its reflection coefficient.
    """
    require(frequency > 0 and time_step > 0, "the frequency and the time step must be positive")
    reflections = reflection_coefficients(impedance)
    times = time_step * np.arange(len(reflections), dtype=np.float64)
    return ricker_wavelet(np.subtract.outer(times, times), frequency) @ reflections

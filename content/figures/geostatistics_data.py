"""Figures on rock properties, and on the data that measure them."""

import numpy as np

from figures.geostatistics_continuity import transect
from figures.plots import Plot, bars, diagram, line, lines, plot, points, text
from reference.geostatistics.continuity import Variogram, spherical
from reference.geostatistics.kriging import kriging_variance
from reference.geostatistics.measurements import core_depth_shift, seismic_trace, well_log
from reference.geostatistics.rocks import porosity
from reference.geostatistics.sources import update_with_secondary


def porosity_figure() -> Plot:
    angles = np.linspace(0, 2 * np.pi, 41)
    outlines, labels = [], []
    for left, across in ((0, 2), (1.2, 3)):
        radius = 0.5 / across
        columns, rows = radius * (2 * np.indices((across, across)).reshape(2, -1, 1) + 1)
        x, y = left + columns + radius * np.cos(angles), rows + radius * np.sin(angles)
        outlines.append(np.array([x, y]))
        fraction = porosity(1, across**2 * np.pi * radius**2)
        labels.append((left + 0.5, -0.15, f"{100 * fraction:.0f} % pores"))
    x, y = np.concatenate(outlines, axis=1)
    return diagram(
        "Smaller circles, same packing: the porosity is the same",
        lines(x, y),
        text(*labels),
        equal_axes=True,
    )


def permeability_figure() -> Plot:
    rng = np.random.default_rng(0)
    percent = rng.uniform(6, 28, 70)
    millidarcies = 10 ** (0.18 * percent - 1.8 + rng.normal(0, 0.4, 70))
    return plot(
        "Synthetic plugs: permeability covers several powers of ten",
        "porosity (%)",
        "permeability (mD)",
        points(percent, millidarcies),
        y_scale="log",
    )


def facies_figure() -> Plot:
    rng, edges = np.random.default_rng(0), np.arange(0, 33, 2)
    samples = {"shale": rng.normal(6, 1.8, 120), "sand": rng.normal(22, 2.8, 180)}
    histograms = []
    for name, values in samples.items():
        counts, _ = np.histogram(values, edges)
        histograms.append(bars(edges[:-1][counts > 0] + 1, counts[counts > 0], name))
    return plot("Each facies has its own histogram", "porosity (%)", "samples", *histograms)


def core_data_figure() -> list[Plot]:
    steps, scores = transect(100, Variogram(spherical, 12), seed=1)
    depths, rock = 0.2 * steps, 16 + 4 * scores
    log, cored = well_log(rock, 1), slice(30, 80, 2)
    recorded, plugs = depths[cored] - 2, rock[cored]
    shift = core_depth_shift(recorded, plugs, depths, log, np.arange(-3, 3.1, 0.2))
    cases = {
        "As recorded, the plugs do not match the log": recorded,
        f"Moved down by {shift:.0f} m, the plugs match the log": recorded + shift,
    }
    return [
        plot(
            title, "depth (m)", "porosity (%)", line(depths, log, "log"), points(at, plugs, "plugs")
        )
        for title, at in cases.items()
    ]


def well_log_figure() -> Plot:
    rock = np.repeat([5, 25, 5, 25, 5], [15, 30, 25, 3, 17])
    depths = 0.1 * np.arange(len(rock))
    return plot(
        "The log shows the true value only in the thick bed",
        "depth (m)",
        "porosity (%)",
        line(depths, rock, "rock"),
        line(depths, well_log(rock, 4), "log"),
    )


def seismic_data_figure() -> list[Plot]:
    impedance = np.repeat([9, 6, 9, 6, 9], [35, 60, 55, 2, 38])
    milliseconds = np.arange(len(impedance))
    return [
        plot(
            "A thick sand and a thin sand, both of low impedance",
            "two-way time (ms)",
            "impedance (km/s × g/cm³)",
            line(milliseconds, impedance),
        ),
        plot(
            "The trace shows boundaries; the thin sand gives a weak signal",
            "two-way time (ms)",
            "amplitude",
            line(milliseconds[1:] - 0.5, seismic_trace(impedance, 30, 0.001)),
        ),
    ]


def secondary_data_figure() -> Plot:
    distances = np.arange(0, 151, 5)
    kriged = kriging_variance([0], distances, Variogram(spherical, 100), simple=True)
    curves = [
        line(
            distances,
            [update_with_secondary(0, variance, 0, correlation).variance for variance in kriged],
            f"correlation {correlation}",
        )
        for correlation in (0, 0.5, 0.9)
    ]
    title = "A secondary variable helps most far from the primary data"
    return plot(title, "distance from the well (m)", "error variance", *curves)


def location_map_figure() -> Plot:
    rng = np.random.default_rng(0)
    regular = 125 + 250 * np.indices((4, 4)).reshape(2, -1).T + rng.normal(0, 25, (16, 2))
    wells = np.vstack([regular, rng.normal(750, 80, (12, 2))])
    percent = 24 - np.linalg.norm(wells - 750, axis=1) / 45
    classes = np.digitize(percent, [14, 19])
    names = ["below 14 %", "14 to 19 %", "above 19 %"]
    symbols = [
        points(wells[classes == k, 0], wells[classes == k, 1], name) for k, name in enumerate(names)
    ]
    title = "The wells are crowded where porosity is high"
    return plot(title, "east (m)", "north (m)", *symbols, equal_axes=True)

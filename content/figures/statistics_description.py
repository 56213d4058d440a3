"""Figures for the statistics that describe one variable."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from figures.plots import Plot, bars, line, lines, plot, points
from reference.statistics.information import entropy
from reference.statistics.means import power_law_average
from reference.statistics.moments import standard_deviation
from reference.statistics.summaries import histogram, outliers, quantile, tukey_fences


def histogram_figure() -> list[Plot]:
    rng = np.random.default_rng(4)
    porosity = np.concatenate([rng.normal(10, 2, 80), rng.normal(20, 2.5, 120)])
    titles = {
        2: "2 bins hide the peaks",
        12: "12 bins show both peaks",
        60: "60 bins add false peaks",
    }
    panels = []
    for bins, title in titles.items():
        edges, _, density = histogram(porosity, bins)
        centres = (edges[:-1] + edges[1:]) / 2
        # A few bars are drawn apart, as categories are, which would show a gap in the data.
        outline = lines(sliding_window_view(edges, 2).repeat(2, 1), np.outer(density, [0, 1, 1, 0]))
        series = outline if bins == 2 else bars(centres, density)
        panels.append(plot(title, "porosity (%)", "density", series))
    return panels


def standard_deviation_figure() -> Plot:
    thickness = np.random.default_rng(0).normal(20, 4, 40)
    mean, s = thickness.mean(), standard_deviation(thickness)
    within = np.sum(np.abs(thickness - mean) <= s)
    low, high = mean - s, mean + s
    return plot(
        f"{within} of 40 values lie within s = {s:.1f} m of the mean",
        "well",
        "sand thickness (m)",
        line([0, 41], [mean, mean], "mean"),
        lines([0, 41], [[low], [high]], "mean ± s"),
        points(range(1, 41), thickness, "wells"),
    )


def quantile_figure() -> Plot:
    permeability = np.random.default_rng(1).lognormal(np.log(50), 0.6, 101)
    shares = np.linspace(0, 1, 101)
    guides = []
    for p in (0.1, 0.5, 0.9):
        value = quantile(permeability, p)
        guides.append(line([0, value, value], [p, p, 0], f"p = {p}: {value:.0f} mD"))
    return plot(
        "Go across from p to the curve, then down to the value",
        "permeability (mD)",
        "cumulative fraction p",
        line([quantile(permeability, p) for p in shares], shares, "sorted data"),
        *guides,
    )


def outlier_figure() -> Plot:
    density = np.random.default_rng(5).normal(2.45, 0.05, 60)
    density[[17, 18, 44]] = 2.05, 2.12, 2.85
    depth = 1500 + np.arange(60) / 2
    flagged = outliers(density)
    low, high = tukey_fences(density)
    top, base = depth[0], depth[-1]
    return plot(
        "Three readings lie beyond the fences of Tukey's rule",
        "depth (m)",
        "bulk density (g/cm³)",
        points(depth[~flagged], density[~flagged], "inside"),
        points(depth[flagged], density[flagged], "flagged"),
        lines([top, base], [[low], [high]], "fences"),
    )


def power_law_average_figure() -> Plot:
    beds = [1, 10, 100, 1000]
    powers = np.linspace(-4, 4, 81)
    named = {-1: "harmonic", 0: "geometric", 1: "arithmetic"}
    return plot(
        "A higher power moves the average from 1 mD towards 1000 mD",
        "power ω",
        "average (mD)",
        line(powers, [power_law_average(beds, w) for w in powers], "beds of 1, 10, 100, 1000"),
        *(points([w], [power_law_average(beds, w)], name) for w, name in named.items()),
        y_scale="log",
    )


def entropy_figure() -> Plot:
    sand = np.linspace(0, 1, 101)
    return plot(
        "Two outcomes are most uncertain when equally likely",
        "probability of sand rather than shale",
        "entropy (bits)",
        line(sand, [entropy([p, 1 - p]) for p in sand]),
    )

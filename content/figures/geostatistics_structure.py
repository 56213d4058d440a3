"""Figures on the parts of a variogram, the forms of kriging, and training images."""

import numpy as np

from figures.geostatistics_continuity import transect
from figures.geostatistics_mapping import DATA, LINE, MODEL, POROSITY, WELLS
from figures.plots import Plot, heatmap, line, plot, points
from reference.geostatistics.continuity import Variogram, exponential, gaussian, spherical
from reference.geostatistics.fields import random_function, realization
from reference.geostatistics.grids import Grid
from reference.geostatistics.kriging import ordinary_kriging, simple_kriging
from reference.geostatistics.patterns import UNKNOWN, multiple_point_simulation


def sill_figure() -> Plot:
    model, h = Variogram(spherical, 60, sill=4, nugget=1), np.linspace(0.01, 100, 101)
    return plot(
        "A nugget of 1 and a partial sill of 3 make a sill of 4",
        "lag h (m)",
        "γ(h)",
        line([0, 60], [model.sill] * 2, "sill"),
        line([0, np.nan, *h], [0, np.nan, *model(h)], "variogram"),
        points([0], [model.nugget], "nugget"),
    )


def variogram_range_figure() -> list[Plot]:
    h = np.linspace(0, 60, 61)
    models = {"spherical": Variogram(spherical, 30), "exponential": Variogram(exponential, 30)}
    patches = {3: "A range of 3 gives narrow patches", 30: "A range of 30 gives wide patches"}
    return [
        plot(
            "At the range of 30, one model reaches 1 and the other 0.95",
            "lag h",
            "γ(h)",
            *(line(h, model(h), name) for name, model in models.items()),
            line([30, 30], [0, 1], "range"),
        ),
        *(
            plot(title, "location", "z", line(*transect(150, Variogram(gaussian, a), seed=1)))
            for a, title in patches.items()
        ),
    ]


def anisotropy_figure() -> list[Plot]:
    model = Variogram(spherical, 20, minor_range=4, azimuth=90)
    nodes = Grid((0, 0), (1, 1), (30, 14)).centres()
    z = realization(random_function(nodes, model), rng=np.random.default_rng(0))
    h = np.linspace(0, 25, 51)
    return [
        plot(
            "The patches are long from east to west",
            "east",
            "north",
            heatmap(np.arange(30), np.arange(14), z.reshape(14, 30), "z"),
            equal_axes=True,
        ),
        plot(
            "One sill, but a range of 20 to the east and 4 to the north",
            "lag h",
            "γ(h)",
            line(h, model(np.outer(h, [1, 0])), "east"),
            line(h, model(np.outer(h, [0, 1])), "north"),
        ),
    ]


def simple_kriging_figure() -> Plot:
    curves = [
        line(LINE, simple_kriging(WELLS, POROSITY, LINE, MODEL, mean).estimates, f"mean {mean}")
        for mean in (10, 18)
    ]
    title = "Far from the data, the estimate is the mean that was given"
    return plot(title, "location", "porosity (%)", *curves, DATA)


def ordinary_kriging_figure() -> Plot:
    ordinary = ordinary_kriging(WELLS, POROSITY, LINE, MODEL).weights
    simple = simple_kriging(WELLS, POROSITY, LINE, MODEL, POROSITY.mean()).weights
    return plot(
        "Ordinary kriging weights sum to one, even far from the data",
        "location of the target",
        "sum of the weights",
        line(LINE, simple.sum(axis=1), "simple"),
        line(LINE, ordinary.sum(axis=1), "ordinary"),
        points(WELLS, np.ones(len(WELLS)), "data"),
    )


def multiple_point_simulation_figure() -> list[Plot]:
    north, east = np.indices((48, 64))
    channels = np.zeros(north.shape, dtype=bool)
    for number, middle in enumerate(range(4, 48, 8)):
        centre = middle + 2 * np.sin(2 * np.pi * east / (20 + 2 * number) + 2 * number)
        channels |= abs(north - centre) < 1.5
    grid = np.full((16, 32), UNKNOWN)
    drawn = multiple_point_simulation(channels, grid, 30, rng=np.random.default_rng(0))
    maps = {
        "Part of a training image: sand channels (1) in shale (0)": channels[:16, :32].astype(int),
        "A realization has similar channels in new places": drawn,
    }
    return [
        plot(title, "east", "north", heatmap(range(32), range(16), z, "facies"), equal_axes=True)
        for title, z in maps.items()
    ]

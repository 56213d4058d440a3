"""Calculations on grids, sampling and declustering."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.geostatistics.declustering import (
    cell_declustering,
    declustering,
    polygonal_declustering,
)
from reference.geostatistics.grids import Grid
from reference.geostatistics.sources import hard_data_coverage


def gridded_data_exercise(rng: np.random.Generator) -> Exercise:
    columns, size = int(rng.integers(12, 40)), int(rng.choice([20, 50, 100]))
    i, j = map(int, rng.choice(np.arange(2, 10), 2, replace=False))
    x, y = 1000 + i * size, 2000 + j * size
    answer = Grid((1000, 2000), (size, size), (columns, 10)).indices([[x, y]])[0]
    return exercise(
        f"A grid has {columns} cells along x and 10 along y, each {size} m square. Cells are "
        "numbered from 0 with x running fastest, and cell 0 is centred on (1000, 2000). What is "
        f"the number of the cell centred on ({x}, {y})?",
        answer,
        f"The cell is $({x} - 1000)/{size} = {i}$ steps along x and $({y} - 2000)/{size} = {j}$ "
        f"along y. Its number is ${i} + {columns} \\times {j}$ = {number(answer)}.",
        tolerance=0,
        mistakes={
            "You counted with y running fastest.": j + 10 * i,
            "You numbered the cells from 1, not from 0.": answer + 1,
        },
    )


def hard_data_exercise(rng: np.random.Generator) -> Exercise:
    millimetres, spacing = int(rng.choice([50, 60, 80, 100])), int(rng.choice([100, 200, 400]))
    percent = int(rng.choice([10, 20, 40, 50]))
    answer = 1e-6 / hard_data_coverage(millimetres / 1000, spacing, percent / 100)
    area = np.pi * (millimetres / 2000) ** 2
    return exercise(
        f"Vertical wells lie on a square pattern {spacing} m apart. In each, {percent} % of the "
        f"reservoir's thickness is cored, at a diameter of {millimetres} mm. The core is one part "
        "in how many million of the reservoir?",
        answer,
        f"The core's cross-section is $\\pi \\times {number(millimetres / 2000)}^2 = "
        f"{number(area)}$ m², and each well represents {spacing**2} m². In millions, the ratio is "
        f"${spacing**2} / ({number(percent / 100)} \\times {number(area)}) / 10^6$ = "
        f"{number(answer)}.",
        mistakes={
            "You used the diameter as the radius.": answer / 4,
            "You treated the whole thickness as cored.": answer * percent / 100,
        },
    )


def declustering_exercise(rng: np.random.Generator) -> Exercise:
    z = np.concatenate([rng.integers(18, 25, 3), rng.integers(8, 14, 2)])
    areas = np.concatenate([rng.integers(1, 4, 3), rng.integers(6, 12, 2)])
    answer = declustering(z, areas).mean
    return exercise(
        f"Five wells have porosities of {listed(z)} % and represent {listed(areas)} km², in that "
        "order. What is the declustered mean porosity, in per cent?",
        answer,
        f"The naive mean is {number(z.mean())}. Porosity times area sums to {areas @ z}, and "
        f"dividing by the total area of {areas.sum()} gives {number(answer)}.",
        mistakes={
            "You took the plain mean, with no weights.": z.mean(),
            "You divided by the number of wells, not by the total area.": float(areas @ z) / 5,
        },
    )


def cell_declustering_exercise(rng: np.random.Generator) -> Exercise:
    counts = np.concatenate([[rng.integers(4, 9)], rng.integers(1, 4, rng.integers(2, 5))])
    answer = cell_declustering(np.repeat(np.arange(len(counts)), counts), 1)[0]
    n = counts.sum()
    return exercise(
        f"The cells of a declustering grid hold {listed(counts)} and 0 data. The weights must "
        "sum to the number of data. What is the weight of one datum in the fullest cell?",
        answer,
        f"There are {n} data in {len(counts)} occupied cells; the empty cell does not count. The "
        f"weight is ${n} / ({len(counts)} \\times {counts[0]})$ = {number(answer)}.",
        mistakes={
            "You counted the empty cell. Only occupied cells get weight.": n
            / ((len(counts) + 1) * counts[0]),
            "Your weights sum to 1, not to the number of data.": answer / n,
            "You gave the weight of the whole cell. Divide it among the cell's data.": n
            / len(counts),
        },
    )


def polygonal_declustering_exercise(rng: np.random.Generator) -> Exercise:
    x = np.sort(rng.choice(np.arange(8, 100, 8), 4, replace=False))
    weights = polygonal_declustering(x, np.arange(100) + 0.5)
    # Equal weights must not pass, so ask about a sample whose weight is far from 1.
    which = int(np.abs(weights - 1).argmax())
    answer = weights[which]
    edges = np.concatenate([[0], (x[:-1] + x[1:]) / 2, [100]])
    start, end = edges[which : which + 2]
    before, _, after = np.concatenate([[0], x, [100]])[which : which + 3]
    mistakes = {
        "You gave every sample the same weight.": 1,
        "Your weights sum to 1, not to 4.": answer / 4,
        "You went all the way to the next sample, not halfway.": 4 * (after - before) / 100,
    }
    if which in (0, 3):
        halfway = 4 * (after - before) / 2 / 100
        mistakes["You stopped halfway to the end of the line. Go all the way to the end."] = halfway
    return exercise(
        f"A line from 0 to 100 m is sampled at {listed(x)} m. The polygonal declustering weights "
        f"must sum to 4. What is the weight of the sample at {x[which]} m?",
        answer,
        "Each sample's segment ends halfway to its neighbour, or at the end of the line. This one "
        f"runs from {number(start)} to {number(end)} m, so its weight is "
        f"$4 \\times {number(end - start)} / 100$ = {number(answer)}.",
        mistakes=mistakes,
    )

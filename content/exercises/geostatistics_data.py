"""Calculations on rock properties, and on the data that measure them."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.geostatistics.measurements import density_porosity, reflection_coefficients
from reference.geostatistics.rocks import facies_statistics, permeability, porosity
from reference.geostatistics.sources import update_with_secondary


def porosity_exercise(rng: np.random.Generator) -> Exercise:
    bulk = int(rng.choice([20, 25, 40, 50]))
    grains = bulk * int(rng.integers(70, 91)) / 100
    answer = 100 * float(porosity(bulk, grains))
    return exercise(
        f"A core plug has a bulk volume of {bulk} cm³. Its grains have a volume of "
        f"{number(grains)} cm³. What is its porosity, in per cent?",
        answer,
        f"The pore volume is ${bulk} - {number(grains)} = {number(bulk - grains)}$ cm³. Divide by "
        f"the bulk volume and multiply by 100 to get {number(answer)}.",
        mistakes={
            "You divided by the grain volume, not by the bulk volume.": 100 * (bulk / grains - 1),
            "You found the share of the grains, not of the pores.": 100 - answer,
        },
    )


def permeability_exercise(rng: np.random.Generator) -> Exercise:
    rate, viscosity = int(rng.integers(1, 10)) / 10, int(rng.integers(2, 5))
    length, area, drop = (
        int(rng.choice([3, 4, 6])),
        int(rng.choice([5, 10])),
        int(rng.integers(2, 6)),
    )
    answer = permeability(rate, viscosity, length, area, drop)
    return exercise(
        f"Oil of viscosity {viscosity} centipoise flows at {number(rate)} cm³/s through a plug "
        f"{length} cm long, with a cross-section of {area} cm². The pressure drop is {drop} atm. "
        "In these units, Darcy's law gives darcies. What is the permeability, in millidarcies?",
        answer,
        f"$k = q \\mu L / (A \\, \\Delta p) = {number(rate)} \\times {viscosity} \\times {length} "
        f"/ ({area} \\times {drop}) = {number(answer / 1000)}$ darcies. Multiply by 1000 to get "
        f"{number(answer)} mD.",
        mistakes={
            "You gave darcies. Multiply by 1000 for millidarcies.": answer / 1000,
            "You left out the viscosity.": answer / viscosity,
            "You exchanged the length and the area.": answer * (area / length) ** 2,
        },
    )


def facies_exercise(rng: np.random.Generator) -> Exercise:
    tenths = rng.permutation([[1, 3, 6], [1, 2, 7], [2, 3, 5]][rng.integers(3)])
    means = rng.integers([3, 10, 20], [7, 15, 28])
    facies = facies_statistics(np.repeat(range(3), tenths), np.repeat(means, tenths))
    answer = float(facies.proportions @ facies.means)
    return exercise(
        f"Shale, silt and sand make up {listed(10 * tenths)} % of a reservoir, in that order. "
        f"Their mean porosities are {listed(means)} %. What is the mean porosity of the reservoir, "
        "in per cent?",
        answer,
        f"Multiply each mean by its proportion to get {listed(facies.proportions * means)}. These "
        f"sum to {number(answer)}.",
        mistakes={"You gave the facies equal weights, not their proportions.": means.mean()},
    )


def well_log_exercise(rng: np.random.Generator) -> Exercise:
    bulk, grain = int(rng.integers(215, 251)) / 100, float(rng.choice([2.65, 2.71]))
    answer = 100 * float(density_porosity(bulk, grain))
    return exercise(
        f"A density log reads {number(bulk)} g/cm³. The grains have a density of {grain} g/cm³, "
        "and the pores hold water of 1 g/cm³. What is the porosity, in per cent?",
        answer,
        f"The reading is a weighted mean of the two densities. So the porosity is $100 \\times "
        f"({grain} - {number(bulk)}) / ({grain} - 1)$ = {number(answer)}.",
        mistakes={
            "You left out the density of the water in the pores.": 100 * (grain - bulk) / grain,
            "You found the share of the grains, not of the pores.": 100 - answer,
        },
    )


def seismic_data_exercise(rng: np.random.Generator) -> Exercise:
    speeds = rng.permutation([rng.integers(24, 30), rng.integers(36, 46)]) / 10
    densities = rng.choice(np.arange(21, 27), 2, replace=False) / 10
    above, below = speeds * densities
    answer = reflection_coefficients([above, below])[0]
    return exercise(
        f"A wave travels straight down from one layer into another. The upper layer has a speed of "
        f"{number(speeds[0])} km/s and a density of {number(densities[0])} g/cm³. The lower has "
        f"{number(speeds[1])} km/s and {number(densities[1])} g/cm³. What is the reflection "
        "coefficient, to three decimals? It is positive if the impedance increases downward.",
        answer,
        f"Impedance is speed times density: {number(above)} above and {number(below)} below. The "
        f"coefficient is $({number(below)} - {number(above)}) / ({number(below)} + "
        f"{number(above)})$ = {number(answer)}.",
        tolerance=0.002,
        mistakes={
            "You subtracted in the wrong order. Take the lower layer minus the upper.": -answer,
            "You used the speeds alone, not speed times density.": reflection_coefficients(speeds)[
                0
            ],
            "You divided by the upper impedance, not by the sum of both.": below / above - 1,
        },
    )


def secondary_data_exercise(rng: np.random.Generator) -> Exercise:
    mean, spread = int(rng.integers(14, 20)), int(rng.integers(3, 6))
    correlation, score = -int(rng.integers(5, 9)) / 10, float(rng.choice([-2, -1.5, -1, 1, 1.5, 2]))
    standardized = update_with_secondary(0, 1, score, correlation).estimate
    answer = mean + spread * standardized
    return exercise(
        f"Porosity has a mean of {mean} % and a standard deviation of {spread} %. Impedance has a "
        f"mean of 7 and a standard deviation of 0.5. Their correlation is {number(correlation)}. "
        f"Far from every well, the impedance is {number(7 + 0.5 * score)}. What is the best linear "
        "estimate of porosity there from this value, in per cent?",
        answer,
        f"The standardized impedance is {number(score)}. Multiply by the correlation to get the "
        f"standardized porosity, {number(standardized)}. The estimate is ${mean} + {spread} "
        f"\\times ({number(standardized)})$ = {number(answer)}.",
        mistakes={
            "You treated the correlation as exactly −1.": mean - spread * score,
            "You left out the minus sign of the correlation.": mean - spread * standardized,
            "You did not divide by the standard deviation of impedance.": (
                mean + spread * 0.5 * standardized
            ),
        },
    )

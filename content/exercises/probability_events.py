"""Calculations with unions, intersections and complements of events."""

import numpy as np

from exercises.wording import Exercise, exercise, number
from reference.probability.events import addition_rule, complement, probability, venn_regions

AS_FRACTION = "Give a decimal fraction, not a percentage."


def addition_rule_exercise(rng: np.random.Generator) -> Exercise:
    oil, gas, both = rng.integers([25, 25, 15], [46, 46, 25]).tolist()
    wells = dict.fromkeys(range(100), 0.01)
    answer = addition_rule([set(range(oil)), set(range(oil - both, oil - both + gas))], wells)
    a, b, overlap = oil / 100, gas / 100, both / 100
    return exercise(
        f"A well finds oil with probability {a}, gas with probability {b}, and both with "
        f"probability {overlap}. What is the probability that it finds at least one of them? "
        f"{AS_FRACTION}",
        answer,
        "Wells with both are counted in each of the first two probabilities, so subtract them "
        f"once: ${a} + {b} - {overlap} = {number(answer)}$.",
        mistakes={
            "You did not subtract the probability of both, so it is counted twice.": a + b,
            "You subtracted the product, which is the overlap only for independent events.": (
                a + b - a * b
            ),
            "You subtracted the overlap twice, which gives the probability of exactly one.": (
                a + b - 2 * overlap
            ),
        },
    )


def venn_exercise(rng: np.random.Generator) -> Exercise:
    sand, fractured, both = rng.integers([30, 25, 5], [51, 46, 21]).tolist()
    cores = dict.fromkeys(range(100), 0.01)
    regions = venn_regions(
        set(range(sand)), set(range(sand - both, sand - both + fractured)), cores
    )
    answer = round(100 * regions.neither)
    return exercise(
        f"Of 100 cores, {sand} are sand and {fractured} are fractured. These counts include the "
        f"{both} cores that are both. Draw a Venn diagram. How many cores are neither sand nor "
        "fractured?",
        answer,
        f"The overlap holds {both}. So {sand - both} are only sand, and {fractured - both} are "
        "only fractured. Outside the circles are "
        f"$100 - {both} - {sand - both} - {fractured - both} = {answer}$.",
        tolerance=0.1,
        mistakes={
            "You subtracted both whole circles, which removes the overlap twice.": (
                100 - sand - fractured
            ),
            "You counted the cores inside the circles, not those outside.": 100 - answer,
            "You counted all the cores outside the overlap.": 100 - both,
        },
    )


def complementary_events_exercise(rng: np.random.Generator) -> Exercise:
    n, p = int(rng.integers(3, 7)), int(rng.integers(2, 8)) / 20
    # Outcomes are ordered patterns of discoveries, one bit for each well.
    space = {k: p ** k.bit_count() * (1 - p) ** (n - k.bit_count()) for k in range(2**n)}
    answer = probability(complement({0}, space), space)
    return exercise(
        f"Each of {n} wells makes a discovery with probability {p}, independently of the others. "
        f"What is the probability of at least one discovery? {AS_FRACTION}",
        answer,
        f"The only alternative is that all fail, with probability ${number(1 - p)}^{n} = "
        f"{number(space[0])}$. Subtracting that from 1 leaves ${number(answer)}$.",
        mistakes={
            "You added the probabilities, but more than one well can make a discovery.": n * p,
            "That is the probability of no discovery. Subtract it from 1.": space[0],
            "That is the probability of exactly one discovery.": n * p * (1 - p) ** (n - 1),
        },
    )

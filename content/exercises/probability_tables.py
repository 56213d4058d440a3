"""Calculations with joint, marginal and conditional probabilities."""

import numpy as np

from exercises.probability_events import AS_FRACTION
from exercises.wording import Exercise, exercise, number
from reference.probability.bayes import bayes_theorem
from reference.probability.tables import (
    conditional_probability,
    joint_probability,
    marginal_probability,
    multiplication_rule,
)


def _core_counts(rng: np.random.Generator) -> tuple[list[int], str]:
    """Fractured sand, fractured shale, intact sand and intact shale, and a sentence on them."""
    counts = rng.choice(np.arange(4, 41), 4, replace=False).tolist()
    return counts, (
        f"A store holds {counts[0]} fractured sand cores, {counts[1]} fractured shale cores, "
        f"{counts[2]} intact sand cores and {counts[3]} intact shale cores. "
        "One is picked at random."
    )


def joint_probability_exercise(rng: np.random.Generator) -> Exercise:
    counts, story = _core_counts(rng)
    state = np.repeat(["fractured", "fractured", "intact", "intact"], counts)
    rock = np.repeat(["sand", "shale", "sand", "shale"], counts)
    answer = joint_probability(state, rock)[0, 1]
    fractured, shale = counts[0] + counts[1], counts[1] + counts[3]
    return exercise(
        f"{story} What is the probability that it is both fractured and shale? {AS_FRACTION}",
        answer,
        f"Nothing is known about the core, so divide by all {sum(counts)} of them: "
        f"${counts[1]} / {sum(counts)} = {number(answer)}$.",
        mistakes={
            "You multiplied the two separate probabilities, which assumes independence.": (
                fractured * shale / sum(counts) ** 2
            ),
            "You divided by the shale cores only, which gives P(fractured | shale).": (
                counts[1] / shale
            ),
            "You divided by the fractured cores only, which gives P(shale | fractured).": (
                counts[1] / fractured
            ),
        },
    )


def conditional_probability_exercise(rng: np.random.Generator) -> Exercise:
    counts, story = _core_counts(rng)
    answer = conditional_probability(np.reshape(counts, (2, 2)) / sum(counts))[0, 0]
    sand = counts[0] + counts[2]
    return exercise(
        f"{story} It is sand. What is the probability that it is fractured? {AS_FRACTION}",
        answer,
        f"Only the ${counts[0]} + {counts[2]} = {sand}$ sand cores remain possible. "
        f"The fractured share of them is ${counts[0]} / {sand} = {number(answer)}$.",
        mistakes={
            "You divided by all the cores, which gives the joint probability.": (
                counts[0] / sum(counts)
            ),
            "You divided by the fractured cores, which gives P(sand | fractured).": (
                counts[0] / (counts[0] + counts[1])
            ),
            "You used all the fractured cores, and ignored that this one is sand.": (
                (counts[0] + counts[1]) / sum(counts)
            ),
        },
    )


def marginal_probability_exercise(rng: np.random.Generator) -> Exercise:
    sand, in_sand, in_shale = (rng.integers([3, 10, 1], [10, 19, 7]) / 20).tolist()
    conditional = [[in_sand, in_shale], [1 - in_sand, 1 - in_shale]]
    joint = multiplication_rule(conditional, [sand, 1 - sand])
    answer = marginal_probability(joint).rows[0]
    return exercise(
        f"A core is sand with probability {sand}, and otherwise shale. Sand is fractured with "
        f"probability {in_sand} and shale with probability {in_shale}. What is the probability "
        f"that a core is fractured? {AS_FRACTION}",
        answer,
        rf"Sum over both rocks: ${in_sand} \times {sand} + {in_shale} \times {number(1 - sand)} "
        f"= {number(joint[0, 0])} + {number(joint[0, 1])} = {number(answer)}$.",
        mistakes={
            "You averaged the two rates without weighting them by how common each rock is.": (
                (in_sand + in_shale) / 2
            ),
            "You counted only the fractured sand, and left out the fractured shale.": joint[0, 0],
            "You added the two conditional probabilities without weights.": in_sand + in_shale,
        },
    )


def multiplication_rule_exercise(rng: np.random.Generator) -> Exercise:
    boxes, sand = int(rng.integers(9, 16)), int(rng.integers(3, 8))
    first = np.array([sand, boxes - sand]) / boxes
    second = np.array([sand - 1, sand]) / (boxes - 1)
    answer = multiplication_rule([second, 1 - second], first)[0, 0]
    return exercise(
        f"Of {boxes} unlabelled boxes, {sand} hold sand. You open two different boxes at random. "
        f"What is the probability that both hold sand? {AS_FRACTION}",
        answer,
        f"The first holds sand with probability {sand}/{boxes}. Given that it does, {sand - 1} of "
        rf"the other {boxes - 1} do. So the answer is $\frac{{{sand}}}{{{boxes}}} \times "
        rf"\frac{{{sand - 1}}}{{{boxes - 1}}} = {number(answer)}$.",
        mistakes={
            "You used the same probability twice, but the first box cannot be opened again.": (
                (sand / boxes) ** 2
            ),
            "For the second box, you reduced the number with sand but not the total.": (
                sand * (sand - 1) / boxes**2
            ),
            "That is only the probability for the second box, given the first.": second[0],
        },
    )


def bayes_theorem_exercise(rng: np.random.Generator) -> Exercise:
    prior, hit, false_alarm = (rng.integers([1, 80, 2], [11, 100, 16]) / 100).tolist()
    posterior, evidence = bayes_theorem([prior, 1 - prior], [hit, false_alarm])
    return exercise(
        f"A pipe is cracked with probability {prior}. A test raises an alarm with probability "
        f"{hit} on a cracked pipe and {false_alarm} on an uncracked one. The test raises an "
        f"alarm. What is the probability that the pipe is cracked? {AS_FRACTION}",
        posterior[0],
        rf"The evidence is ${hit} \times {prior} + {false_alarm} \times {number(1 - prior)} = "
        f"{number(evidence)}$. The first term comes from cracked pipes, so the posterior is "
        f"${number(hit * prior)} / {number(evidence)} = {number(posterior[0])}$.",
        mistakes={
            "That is P(alarm | cracked). The question asks for P(cracked | alarm).": hit,
            "You did not divide by the evidence, which is the total probability of an alarm.": (
                hit * prior
            ),
            "You ignored the prior, as if half of all pipes were cracked.": (
                hit / (hit + false_alarm)
            ),
        },
    )

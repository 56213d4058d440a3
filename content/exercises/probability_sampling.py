"""Calculations with averages of draws, and with Markov chains."""

import math

import numpy as np

from exercises.probability_distributions import GAUSSIAN_TABLE, Z_SCORES
from exercises.wording import Exercise, exercise, listed, number
from reference.probability.chains import acceptance_probability, state_probabilities
from reference.probability.gaussian import gaussian_cdf


def central_limit_exercise(rng: np.random.Generator) -> Exercise:
    root, error, mean = rng.integers([6, 2, 90], [11, 6, 151]).tolist()
    z = float(rng.choice(Z_SCORES))
    limit = mean + z * error
    answer = 1 - float(gaussian_cdf(limit, mean, error))
    return exercise(
        f"Permeability has mean {mean} mD and standard deviation {root * error} mD. By the "
        "central limit theorem, what is the probability, as a decimal fraction, that the average "
        f"of {root**2} independent samples exceeds {number(limit)} mD? {GAUSSIAN_TABLE}.",
        answer,
        rf"The average has standard deviation ${root * error}/\sqrt{{{root**2}}} = {error}$, so "
        f"$z = ({number(limit)} - {mean})/{error} = {number(z)}$. The upper tail is "
        rf"$1 - G({number(z)}) \approx {number(answer)}$.",
        tolerance=0.001,
        mistakes={
            r"You divided by $\sigma$, not by the standard error $\sigma/\sqrt{n}$.": (
                1 - float(gaussian_cdf(z / root))
            ),
            "That is the probability that the average is below the limit.": 1 - answer,
            "You counted both tails, but the question asks only for the upper one.": 2 * answer,
        },
    )


def markov_chain_exercise(rng: np.random.Generator) -> Exercise:
    leave, enter = (rng.choice(np.arange(1, 13), 2, replace=False) / 20).tolist()
    answer = state_probabilities([[1 - leave, leave], [enter, 1 - enter]], 0, 1000)[0]
    return exercise(
        f"At each step a two-state chain moves from A to B with probability {leave}, or from B to "
        f"A with probability {enter}; otherwise it stays. In the long run, what decimal fraction "
        "of its steps does it spend in A?",
        answer,
        "In the long run, moves from A to B are as frequent as moves from B to A: "
        rf"${leave}\,\pi_A = {enter}\,(1 - \pi_A)$. So "
        rf"$\pi_A = {enter}/({leave} + {enter}) = {number(answer)}$.",
        mistakes={
            "That is the share of steps in B.": 1 - answer,
            "That is the probability of staying in A for one step.": 1 - leave,
        },
    )


def acceptance_exercise(rng: np.random.Generator) -> Exercise:
    here, there = rng.integers([10, 2], [21, 7]).tolist()
    forward, backward = rng.choice(np.arange(2, 9), 2, replace=False).tolist()
    answer = acceptance_probability(math.log(there / here), math.log(backward / forward))
    return exercise(
        f"An unnormalized target has the value {here} at the current state and {there} at the "
        f"proposed one. This move is proposed with probability {forward / 10}, and the reverse "
        f"move with probability {backward / 10}. With what probability, as a decimal fraction, "
        "does Metropolis–Hastings accept it?",
        answer,
        "Multiply the target ratio, new over old, by the proposal ratio, reverse over forward: "
        rf"$\min\left(1, \frac{{{there}}}{{{here}}} \times "
        rf"\frac{{{backward / 10}}}{{{forward / 10}}}\right) = {number(answer)}$.",
        mistakes={
            "You left out the proposal ratio, but this proposal is not symmetric.": there / here,
            "You inverted the proposal ratio. It is reverse over forward.": (
                min(1, there * forward / (here * backward))
            ),
            "You inverted both ratios, which gives the result for the reverse move.": (
                min(1, here * forward / (there * backward))
            ),
        },
    )


def metropolis_hastings_exercise(rng: np.random.Generator) -> Exercise:
    start = int(rng.integers(8, 10))
    proposals = rng.choice(np.arange(1, 8), 4, replace=False).tolist()
    # No ratio of two states equals one of these, so no step is a tie. The first always accepts.
    uniforms = rng.permutation([0.07, 0.47, 0.83, 0.93]).tolist()
    state, recorded, accepted, steps = start, [], [], []
    for proposed, u in zip(proposals, uniforms, strict=True):
        alpha = acceptance_probability(math.log(proposed / state), 0)
        comparison = rf"$\alpha = \min(1, {proposed}/{state}) = {number(alpha)}$ and $u = {u}$"
        if u < alpha:
            state = proposed
            accepted.append(state)
        recorded.append(state)
        steps.append(f"- {comparison}: {'move to' if u < alpha else 'stay at'} {state}.")
    answer = sum(recorded) / 4
    only_increases = np.maximum.accumulate([start, *proposals])[1:]
    return exercise(
        r"A target on the states 1 to 9 has $\pi(x)$ proportional to $x$. A Metropolis–Hastings "
        f"chain with a symmetric proposal starts at {start}. Its next four proposals are "
        f"{listed(proposals)}, and the uniform numbers $u$ are {listed(uniforms)}. It accepts when "
        r"$u < \alpha$. What is the mean of the states after steps 1, 2, 3 and 4?",
        answer,
        "\n".join(steps) + f"\n\nThe mean of {listed(recorded)} is {number(answer)}.",
        mistakes={
            "You accepted every proposal.": sum(proposals) / 4,
            "You rejected every move to a less probable state.": only_increases.mean(),
            "You averaged only the accepted states. A rejection records the old state again.": (
                float(np.mean(accepted))
            ),
        },
    )

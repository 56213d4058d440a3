"""A simple model of one error in human judgement."""

from collections.abc import Iterable

from reference.arrays import Array, require
from reference.probability.bayes import degrees_of_belief


def confirmation_bias(
    belief: float, observations: Iterable[tuple[float, float]], weight_against: float
) -> Array:
    """Belief in a favourite claim, at the start and after each observation.

    An observation is its probability if the claim is true, and if it is false. One that is against
    the claim has its likelihood ratio raised to `weight_against`: 1 is unbiased, and 0 ignores it.
    """
    require(0 <= weight_against <= 1, "weight_against must be from 0 to 1")
    as_perceived = []
    for if_true, if_false in observations:
        require(min(if_true, if_false) >= 0, "a likelihood must not be negative")
        weight = weight_against if if_true < if_false else 1
        as_perceived.append((if_true**weight, if_false**weight))
    return degrees_of_belief(belief, as_perceived)

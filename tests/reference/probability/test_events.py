from itertools import product

import numpy as np
import pytest
from scipy import stats

from reference.probability.events import (
    addition_rule,
    broken_axioms,
    complement,
    intersection_of_events,
    mutually_exclusive,
    probability,
    sample_space,
    union_of_events,
    venn_regions,
)

DICE = sample_space(range(1, 7), range(1, 7))
FIRST_SIX = {roll for roll in DICE if roll[0] == 6}
HIGH = {roll for roll in DICE if sum(roll) >= 10}


def test_counting_heads_in_the_sample_space_gives_the_binomial():
    space = sample_space(*["HT"] * 5)
    shares = [probability({o for o in space if o.count("H") == k}, space) for k in range(6)]
    assert shares == pytest.approx(stats.binom.pmf(range(6), 5, 0.5))
    assert sample_space("a", "b") == {("a", "b"): 1}


def test_union_and_intersection_obey_inclusion_exclusion():
    both, either = intersection_of_events(FIRST_SIX, HIGH), union_of_events(FIRST_SIX, HIGH)
    assert both == {(6, 4), (6, 5), (6, 6)}
    assert either == FIRST_SIX | HIGH
    assert probability(either, DICE) + probability(both, DICE) == pytest.approx(12 / 36)


def test_complement_obeys_de_morgan():
    neither = complement(FIRST_SIX | HIGH, DICE)
    assert neither == complement(FIRST_SIX, DICE) & complement(HIGH, DICE)
    assert probability(neither, DICE) == pytest.approx(27 / 36)
    assert complement(set(DICE), DICE) == set()


@pytest.mark.parametrize("count", range(6))
def test_addition_rule_gives_the_probability_of_the_union(count):
    rng = np.random.default_rng(count)
    weights = rng.dirichlet(np.ones(12))
    member = rng.random((count, 12)) < 0.5
    events = [set(np.flatnonzero(row).tolist()) for row in member]
    total = addition_rule(events, dict(enumerate(weights)))
    assert total == pytest.approx(weights[member.any(axis=0)].sum())


def test_venn_regions_are_the_cells_of_the_two_way_table():
    rng = np.random.default_rng(0)
    weights, (in_a, in_b) = rng.dirichlet(np.ones(30)), rng.random((2, 30)) < 0.5
    table = np.histogram2d(in_a * 1, in_b * 1, bins=2, weights=weights)[0]
    a, b = set(np.flatnonzero(in_a).tolist()), set(np.flatnonzero(in_b).tolist())
    regions = venn_regions(a, b, dict(enumerate(weights)))
    assert regions == pytest.approx((table[1, 0], table[1, 1], table[0, 1], table[0, 0]))


def test_exclusion_is_judged_pair_by_pair():
    assert mutually_exclusive({1}, {2, 3}, {4})
    assert not mutually_exclusive({1, 2}, {3}, {2, 4})


@pytest.mark.parametrize(
    ("weights", "broken"),
    [
        ([0.1, 0.2, 0.7], []),
        ([0, 0, 1], []),
        ([-0.1, 0.4, 0.7], ["non-negativity"]),
        ([0.3, 0.3, 0.3], ["normalization"]),
        ([0.5, 0.5, 1e-7], ["normalization"]),
        ([-1, 0, 0], ["non-negativity", "normalization"]),
    ],
)
def test_axioms_of_a_sum_of_weights(weights, broken):
    assert broken_axioms(lambda event: sum(weights[i] for i in event), {0, 1, 2}) == broken


def test_additivity_agrees_with_its_definition_on_every_small_function():
    events = [frozenset(e) for e in ([], [0], [1], [0, 1])]
    for values in product([0, 0.5, 1], repeat=4):
        p = dict(zip(events, values, strict=True))
        additive = all(p[a | b] == p[a] + p[b] for a, b in product(events, events) if not a & b)
        assert ("additivity" not in broken_axioms(p.get, {0, 1})) == additive


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sample_space("HT", ""), "possible result"),
        (lambda: sample_space("HH"), "distinct"),
        (lambda: probability({(7, 7)}, DICE), "only outcomes"),
        (lambda: complement({(7, 7)}, DICE), "only outcomes"),
        (lambda: probability({1}, {1: 0.5}), "sum to one"),
        (lambda: broken_axioms(len, set(range(17))), "too many"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()

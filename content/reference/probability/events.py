"""Events on a finite space. A space maps outcomes to probabilities; an event is a set of them."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Set
from functools import partial, reduce
from itertools import combinations, product
from typing import NamedTuple, TypeVar

from reference.arrays import require
from reference.probability.checks import distribution

T = TypeVar("T")


class Regions(NamedTuple):
    """The probabilities of the four parts of a Venn diagram of two events."""

    only_a: float
    both: float
    only_b: float
    neither: float


def sample_space(*stages: Collection[T]) -> dict[tuple[T, ...], float]:
    """Every way that an experiment in several stages can end, all equally likely."""
    outcomes = list(product(*stages))
    require(len(outcomes) > 0, "every stage must have a possible result")
    require(len(set(outcomes)) == len(outcomes), "the results of a stage must be distinct")
    return dict.fromkeys(outcomes, 1 / len(outcomes))


def _require_within(event: Set[T], space: Collection[T]) -> None:
    require(event <= set(space), "an event may hold only outcomes of the sample space")


def probability(event: Set[T], space: Mapping[T, float]) -> float:
    """The total probability of the outcomes in an event."""
    distribution(list(space.values()))
    _require_within(event, space)
    return math.fsum(space[outcome] for outcome in event)


def _subsets(items: Collection[T]) -> Iterator[tuple[T, ...]]:
    require(len(items) <= 16, "there are too many subsets to list beyond 16 items")
    for size in range(len(items) + 1):
        yield from combinations(items, size)


def broken_axioms(measure: Callable[[frozenset[T]], float], outcomes: Set[T]) -> list[str]:
    """Which of Kolmogorov's axioms a function of events breaks: none, if it is a probability."""
    value = {frozenset(event): measure(frozenset(event)) for event in _subsets(outcomes)}
    close = partial(math.isclose, abs_tol=1e-9)
    holds = {
        "non-negativity": all(p >= 0 for p in value.values()),
        "normalization": close(value[frozenset(outcomes)], 1),
        # On a finite space, disjoint events add exactly when each is the sum of its outcomes.
        "additivity": all(
            close(p, sum(value[frozenset([outcome])] for outcome in event))
            for event, p in value.items()
        ),
    }
    return [axiom for axiom, held in holds.items() if not held]


def intersection_of_events(a: Set[T], b: Set[T]) -> Set[T]:
    """The outcomes for which both events occur."""
    return {outcome for outcome in a if outcome in b}


def union_of_events(a: Set[T], b: Set[T]) -> Set[T]:
    """The outcomes for which at least one of the events occurs."""
    return {*a, *b}


def complement(event: Set[T], space: Collection[T]) -> Set[T]:
    """The outcomes for which the event fails to occur."""
    _require_within(event, space)
    return {outcome for outcome in space if outcome not in event}


def mutually_exclusive(*events: Set[T]) -> bool:
    """Whether no two of the events share an outcome."""
    return not any(intersection_of_events(a, b) for a, b in combinations(events, 2))


def venn_regions(a: Set[T], b: Set[T], space: Mapping[T, float]) -> Regions:
    """Split the sample space by whether each of two events occurs."""
    not_a, not_b = complement(a, space), complement(b, space)
    return Regions(
        only_a=probability(intersection_of_events(a, not_b), space),
        both=probability(intersection_of_events(a, b), space),
        only_b=probability(intersection_of_events(not_a, b), space),
        neither=probability(intersection_of_events(not_a, not_b), space),
    )


def addition_rule(events: Collection[Set[T]], space: Mapping[T, float]) -> float:
    """The probability of at least one event: add singles, subtract pairs, add triples, ..."""
    total = 0.0
    for group in _subsets(events):
        if group:
            overlap = probability(reduce(intersection_of_events, group), space)
            total += overlap if len(group) % 2 else -overlap
    return total

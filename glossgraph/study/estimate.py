"""One estimate for each concept: the chance of answering an unseen question on it.

How likely a student is to have known a concept is judged in steps: from their whole record, from
their record in its topic, from its prerequisites, and last from their answers on it.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from glossgraph.study.memory import retention
from glossgraph.study.records import IF_KNOWN, IF_UNKNOWN, PACES, Record, chance_if_unknown

# The levels that a student or a topic may be at: the odds of knowing a concept, as logarithms.
LEVELS = [step / 2 for step in range(-10, 11)]
# Where students are before any answer, and how far they and one student's topics spread.
USUAL_LEVEL, STUDENTS_SPREAD, TOPICS_SPREAD = 0.6, 1.5, 1.0
# How far the level moves between knowing none of a concept's prerequisites and knowing all.
PREREQUISITES_COUNT = 2.0
# Saying “I know this” counts as much as one right answer to a hard question.
SKIPPING_COUNTS = 2.0
# What was known before the course fades too, but as a memory of this many days' stability does.
OLD_KNOWLEDGE_LASTS = 365.0
# Real students differ less from concept to concept than a few answers suggest. So each chance is
# drawn towards its topic's: by this much at first, and by half as much after this many answers.
HEDGE, HEDGE_HALVES_AT = 0.75, 60
# A figure is shown once this many answers are behind it.
ENOUGH_ANSWERS = 5
# The chance of the slowest pace is at least this, and rises as the share known falls below that.
_LEAST_STUCK, _STUCK_BELOW = 0.05, 0.15
# Of the doubt about its topic, the share that still bears on a concept once it has been asked.
_DOUBT_LEFT_IF_ASKED = 0.4
# How far the model may be wrong about what was learned, as a share of that.
_LEARNING_ERROR = 0.2
_DEVIATIONS_FOR_90_PERCENT = 1.645


class Concept(NamedTuple):
    id: str
    topic: str
    requires: Sequence[str]


class Belief(NamedTuple):
    """What is believed of one concept."""

    knew: float
    # If it was not known: the share that had been learned by `day`, and how long that lasts.
    learned: float = 0.0
    stability: float = 0.0
    day: int = 0

    def left(self, day: int) -> float:
        """The share that was learned and is not yet forgotten."""
        return self.learned * retention(self.stability, day - self.day)

    def chance(self, day: int) -> float:
        if not self.stability:
            return IF_UNKNOWN + self.knew * (IF_KNOWN - IF_UNKNOWN)
        if_known = IF_KNOWN * retention(OLD_KNOWLEDGE_LASTS + self.stability, day - self.day)
        if_unknown = chance_if_unknown(self.left(day))
        return self.knew * max(if_known, if_unknown) + (1 - self.knew) * if_unknown


class Estimate(NamedTuple):
    beliefs: dict[str, Belief]
    # How much a question teaches this student, as a share of the usual.
    pace: float
    # For each topic, the variance of the share of it that was known.
    doubts: dict[str, float]
    answers: int
    # For each concept, the mean chance in its topic.
    usual: dict[str, float]

    def chance(self, entry_id: str, day: int) -> float:
        hedge = HEDGE * HEDGE_HALVES_AT / (HEDGE_HALVES_AT + self.answers)
        return (1 - hedge) * self.beliefs[entry_id].chance(day) + hedge * self.usual[entry_id]


def estimate(concepts: Sequence[Concept], records: Mapping[str, Record]) -> Estimate:
    """Each of the `concepts` must come after its prerequisites."""
    answered = [(each, records[each.id]) for each in concepts if each.id in records]
    answered = [(each, record) for each, record in answered if record.counted]
    pace_weights = weigh_paces([record for _, record in answered])
    ratios = {each.id: evidence_ratio(record, pace_weights) for each, record in answered}
    by_topic: dict[str, list[float]] = {each.topic: [] for each in concepts}
    for each, _ in answered:
        by_topic[each.topic].append(ratios[each.id])
    levels = topic_levels(by_topic)
    shares = {topic: _mean(_SHARES, weights) for topic, weights in levels.items()}

    beliefs: dict[str, Belief] = {}
    # How much better each concept is known than its topic would suggest.
    surprises: dict[str, float] = defaultdict(float)
    for concept in concepts:
        expected = shares[concept.topic]
        odds = expected / (1 - expected)
        if concept.requires:
            surprise = sum(map(surprises.__getitem__, concept.requires)) / len(concept.requires)
            odds *= math.exp(PREREQUISITES_COUNT * surprise)
        record = records.get(concept.id)
        belief = beliefs[concept.id] = _belief(
            odds, record, ratios.get(concept.id, 1), pace_weights
        )
        surprises[concept.id] = belief.knew - expected
    doubts = {
        topic: _mean([(share - shares[topic]) ** 2 for share in _SHARES], weights)
        for topic, weights in levels.items()
    }
    answers = sum(record.counted for _, record in answered)
    return Estimate(beliefs, _mean(PACES, pace_weights), doubts, answers, _usual(concepts, beliefs))


def weigh_paces(records: Sequence[Record]) -> list[float]:
    """How likely each pace is: second answers show whether first ones taught anything."""
    first_known = sum(record.evidence[-1] > 0 for record in records)
    share_known = (first_known + 1) / (len(records) + 2)
    # Someone who has had almost nothing right is not taken to be learning until they show it.
    stuck = max(_LEAST_STUCK, 1 - share_known / _STUCK_BELOW)
    weights = [math.log(each) for each in (stuck, (1 - stuck) / 2, (1 - stuck) / 2)]
    for record in records:
        if record.counted > 1:
            for index, evidence in enumerate(record.evidence):
                if_unknown = math.exp(-max(evidence, -300))  # Bounded, or it would overflow.
                weights[index] += math.log(share_known + (1 - share_known) * if_unknown)
    return _from_logs(weights)


def evidence_ratio(record: Record, pace_weights: Sequence[float]) -> float:
    """How much likelier the answers are if the concept was known."""
    return math.exp(max(_mean(record.evidence, pace_weights), -30))


def topic_levels(ratios: Mapping[str, Sequence[float]]) -> dict[str, list[float]]:
    """For each topic, how likely each level is, given its own evidence and all the rest."""
    fits = {topic: _fit_of_levels(each) for topic, each in ratios.items()}
    # For each level of the student, how well each topic's answers fit.
    seen_from_student = {topic: [_mean(fit, near) for near in _NEAR] for topic, fit in fits.items()}
    student = [math.log(_bell(level - USUAL_LEVEL, STUDENTS_SPREAD)) for level in LEVELS]
    for fit in seen_from_student.values():
        student = [total + math.log(each) for total, each in zip(student, fit, strict=True)]
    levels = {}
    for topic, fit in fits.items():
        own = seen_from_student[topic]
        others = _from_logs(
            [total - math.log(each) for total, each in zip(student, own, strict=True)]
        )
        expected = [_mean(column, others) for column in zip(*_NEAR, strict=True)]
        levels[topic] = _normalized(
            [each * prior for each, prior in zip(fit, expected, strict=True)]
        )
    return levels


def margin(found: Estimate, topics: Mapping[str, str]) -> float:
    """How far the mean chance over some concepts, given with their topics, may be from the truth.

    This is about a 90 % interval, if the model holds.
    """
    unsettled: dict[str, float] = defaultdict(float)
    variance = 0.0
    for entry_id, topic in topics.items():
        belief = found.beliefs[entry_id]
        # Whether it was known matters less, the more of it has been learned since.
        at_stake = (IF_KNOWN - IF_UNKNOWN) * (1 - belief.learned)
        variance += belief.knew * (1 - belief.knew) * at_stake**2
        unsettled[topic] += at_stake * (_DOUBT_LEFT_IF_ASKED if belief.stability else 1)
    shifts = [math.sqrt(found.doubts[topic]) * stake for topic, stake in unsettled.items()]
    # While few topics have been asked, they are all wrong in the same direction.
    together = 1 / (1 + found.answers / max(len(found.doubts), 1))
    variance += together * sum(shifts) ** 2 + (1 - together) * sum(each**2 for each in shifts)
    learned = sum(found.beliefs[each].learned * (1 - found.beliefs[each].knew) for each in topics)
    variance += (_LEARNING_ERROR * learned) ** 2
    return _DEVIATIONS_FOR_90_PERCENT * math.sqrt(variance) / max(len(topics), 1)


def _usual(concepts: Sequence[Concept], beliefs: Mapping[str, Belief]) -> dict[str, float]:
    latest_day = max((belief.day for belief in beliefs.values()), default=0)
    chances: dict[str, list[float]] = defaultdict(list)
    for concept in concepts:
        chances[concept.topic].append(beliefs[concept.id].chance(latest_day))
    means = {topic: sum(each) / len(each) for topic, each in chances.items()}
    return {concept.id: means[concept.topic] for concept in concepts}


def _belief(
    odds: float, record: Record | None, ratio: float, pace_weights: Sequence[float]
) -> Belief:
    if record is None:
        return Belief(odds / (1 + odds))
    odds *= ratio * (math.exp(SKIPPING_COUNTS) if record.is_skipped else 1)
    return Belief(
        odds / (1 + odds), _mean(record.learned, pace_weights), record.stability, record.day
    )


def _fit_of_levels(ratios: Sequence[float]) -> list[float]:
    logs = [sum([math.log(share * ratio + 1 - share) for ratio in ratios]) for share in _SHARES]
    return [max(each, 1e-200) for each in _from_logs(logs)]


def _bell(distance: float, spread: float) -> float:
    return math.exp(-((distance / spread) ** 2) / 2)


def _mean(values: Iterable[float], weights: Iterable[float]) -> float:
    return sum([value * weight for value, weight in zip(values, weights, strict=True)])


def _normalized(weights: Sequence[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]


def _from_logs(logs: Sequence[float]) -> list[float]:
    highest = max(logs)
    return _normalized([math.exp(each - highest) for each in logs])


# The share of a topic that is known at each level; and, for a student at each level, how likely
# one of their topics is to be at each.
_SHARES = [1 / (1 + math.exp(-level)) for level in LEVELS]
_NEAR = [_normalized([_bell(topic - own, TOPICS_SPREAD) for topic in LEVELS]) for own in LEVELS]

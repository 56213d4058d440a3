"""Which concept to ask about next, and with which of its questions."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from glossgraph.model import WEAK
from glossgraph.quiz.kinds import KINDS
from glossgraph.study.estimate import Belief
from glossgraph.study.memory import retention
from glossgraph.study.records import SAME_DAY_TEACHES, TAUGHT_BY_WORK, Record

# How much more a concept matters for being starred, and less for being only a prerequisite.
STARRED_MATTERS, INCIDENTAL_MATTERS = 2.0, 0.5
# And more, each time that the number of entries which build on it doubles.
DEPENDANTS_MATTER = 0.02
# A question also shows whether more are needed, which is worth most where that is least clear.
FINDING_OUT = 0.6
# About the stability that a first question gives, and how each later day multiplies it.
_FIRST_STABILITY, _GROWTH = 0.3, 2.5
# With no exam, recall is planned for this many days ahead.
DAYS_AHEAD = 7
# No kind of question is wanted beyond this share of a day.
MOST_OF_A_KIND = 0.42
# A question with no options shows more, and one with two shows least.
_OPEN_ADDS, _APPEAL_OF_A_PAIR = 0.03, 0.7
# Naming is easiest: its appeal at first, after harder questions were missed, and once one was not.
_NAMING_AT_FIRST, _NAMING_AFTER_A_MISS, _NAMING_RETIRED = 0.5, 0.75, -1.0
# What a question loses for having been asked before. A calculation has new numbers each time.
_COST_IF_CALCULATED, _COST_IF_MISSED, _COST_IF_RIGHT = 0.1, 0.25, 0.5
_COST_IF_SHOWN_TODAY, _COST_OF_TOO_MANY = 1.5, 2.0
# With no exam: what a review gains for each unit of chance that has faded, and for a weak concept.
_FADING_COUNTS, _WEAKNESS_ADDS = 3, 0.3
# Time is short if the plan has room for fewer questions than this on each concept.
_AMPLE_QUESTIONS = 6


class Option(NamedTuple):
    """A question that an entry may have."""

    kind: str
    card: str
    # It has no options to guess among.
    is_open: bool

    @property
    def name(self) -> str:
        return f"{self.kind} {self.card}"


def importance(dependants: int, is_starred: bool, is_incidental: bool) -> float:
    weight = 1 + DEPENDANTS_MATTER * math.log2(1 + dependants)
    if is_starred:
        return weight * STARRED_MATTERS
    return weight * (INCIDENTAL_MATTERS if is_incidental else 1)


def taught(belief: Belief, day: int, pace: float = 1.0) -> Belief:
    """What would be believed after one more question, if it were not known."""
    held = belief.learned * retention(belief.stability, day - belief.day)
    learned = held + pace * TAUGHT_BY_WORK * (1 - held)
    return Belief(belief.knew, learned, max(belief.stability * _GROWTH, _FIRST_STABILITY), day)


def to_gain(belief: Belief, today: int, target_day: int) -> float:
    """What a question today would add on the target day, as a share of what a first one adds."""
    if not belief.stability:
        return 1 - belief.knew
    gain = taught(belief, today).left(target_day) - belief.left(target_day)
    return (1 - belief.knew) * gain / taught(Belief(0), today).left(target_day)


def worth(belief: Belief, today: int, target_day: int) -> float:
    """What one more question today would gain on the target day, but for a constant factor."""
    unclear = belief.knew * (1 - belief.knew) * (1 - belief.learned)
    is_fresh = belief.stability and belief.day >= today
    value = to_gain(belief, today, target_day) + FINDING_OUT * unclear
    return value * SAME_DAY_TEACHES if is_fresh else value


def worth_to_review(belief: Belief, today: int) -> float:
    """With no exam there is time, so what has been begun is secured before more is begun."""
    value = worth(belief, today, today + DAYS_AHEAD)
    if not belief.stability:
        return value
    # Whatever has faded is due, though it was once known.
    faded = belief.chance(belief.day) - belief.chance(today)
    is_left_weak = belief.chance(today) < WEAK and belief.day < today
    return value + _FADING_COUNTS * faded + (_WEAKNESS_ADDS if is_left_weak else 0)


def worth_to_place(belief: Belief, dependants: int, share_of_topic_asked: float) -> float:
    """What a question would tell of the rest: most in a topic that has had few."""
    unclear = belief.knew * (1 - belief.knew)
    reach = 1 + 0.1 * math.log2(1 + dependants)
    # The small terms keep a settled concept above nothing, and an unasked topic below infinity.
    return (0.1 + unclear) * reach / (0.02 + share_of_topic_asked)


def appeal(option: Option, record: Record, today: int, kinds_today: Mapping[str, int]) -> float:
    """How good a question is for a concept now. The best that can be made is asked."""
    kind = KINDS[option.kind]
    if kind.only_names:
        score = _appeal_of_naming(record)
    elif kind.usual_options:
        score = _APPEAL_OF_A_PAIR
    else:
        score = 1.0 + _OPEN_ADDS * option.is_open
    # An unseen question tells more than one that may be remembered.
    if last_try := record.last_try(option.name):
        if kind.runs_code:
            score -= _COST_IF_CALCULATED
        else:
            score -= _COST_IF_RIGHT if last_try.was_right else _COST_IF_MISSED
    if _was_shown_today(option.card, record, today):
        score -= _COST_IF_SHOWN_TODAY
    asked, of_kind = sum(kinds_today.values()), kinds_today.get(option.kind, 0)
    share = (of_kind + 1) / (asked + 2)
    score -= share
    if of_kind and share > MOST_OF_A_KIND:
        score -= _COST_OF_TOO_MANY
    return score


def _was_shown_today(card: str, record: Record, today: int) -> bool:
    """By a question of any kind."""
    return any(
        name.partition(" ")[2] == card and day >= today for name, (day, _) in record.asked.items()
    )


def _appeal_of_naming(record: Record) -> float:
    """Naming is a step back after a miss. One right answer to a harder question retires it."""
    harder = [was_right for name, (_, was_right) in record.asked.items() if not _only_names(name)]
    if any(harder):
        return _NAMING_RETIRED
    return _NAMING_AFTER_A_MISS if harder else _NAMING_AT_FIRST


def _only_names(question: str) -> bool:
    kind = KINDS.get(question.partition(" ")[0])
    return bool(kind and kind.only_names)


def is_time_short(concepts: int, days: int, budget: int) -> bool:
    """Whether a miss should wait for tomorrow: there is room for few questions on each concept."""
    return days * budget < _AMPLE_QUESTIONS * concepts

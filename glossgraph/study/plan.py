"""What score to expect on exam day, if the plan is followed until then."""

import heapq
from collections.abc import Sequence
from typing import NamedTuple

from glossgraph.study.choosing import taught, to_gain
from glossgraph.study.estimate import Belief
from glossgraph.study.events import Exam

# Work that is further from the exam than this is not counted on.
_LONGEST_DAYS = 45
# A concept with less than this to gain needs no question.
_WORTH_A_QUESTION = 0.02
# Of the concepts that a student knew, the share that is still asked again because of a slip.
_ASKED_IN_VAIN = 0.3


class Readiness(NamedTuple):
    """The mean chance over some concepts, which is likely to be within `margin` of the truth."""

    value: float
    margin: float
    is_measured: bool


class Workload(NamedTuple):
    days: int
    # The questions that the plan will ask, and those that the budget has room for.
    needed: int
    available: int
    # On exam day: with no more study, by following the plan, and with ten more questions a day.
    readiness: float
    expected: float
    with_ten_more: float
    margin: float
    measured: bool
    # Always true, since the plan asks no more than the budget allows.
    fits: bool = True


class ExamPlan(NamedTuple):
    exam: Exam
    entries: int
    done_today: int
    work: Workload
    # What has happened to the exam's tags or selection since it was set.
    notes: Sequence[str]

    def as_json(self) -> dict[str, object]:
        exam = {key: getattr(self.exam, key) for key in ("tags", "terms", "where", "budget")}
        sizes = {"entries": self.entries, "done_today": self.done_today}
        return {"date": self.exam.date.isoformat(), **exam, **sizes, **self.work._asdict()}


class Projection(NamedTuple):
    score: float
    questions: int


class _Waiting(NamedTuple):
    """A concept in the queue. A heap gives its least item first, so the value is negated."""

    negated_value: float
    place: int

    @property
    def value(self) -> float:
        return -self.negated_value


def project(
    beliefs: Sequence[Belief], pace: float, budgets: Sequence[int], exam_day: int
) -> Projection:
    """Follow the plan on paper. `budgets` has the questions for each day up to the exam's eve."""
    beliefs, budgets = list(beliefs), budgets[-_LONGEST_DAYS:]
    first_day = exam_day - len(budgets)

    def waiting(place: int, day: int) -> _Waiting:
        return _Waiting(-_value(beliefs[place], day, exam_day), place)

    queue = [waiting(place, first_day) for place in range(len(beliefs))]
    heapq.heapify(queue)
    questions = 0.0
    for day, budget in enumerate(budgets, first_day):
        asked, spent = [], 0.0
        while queue and spent < budget and queue[0].value > _WORTH_A_QUESTION:
            place = heapq.heappop(queue).place
            spent += _cost(beliefs[place])
            beliefs[place] = taught(beliefs[place], day, pace)
            asked.append(place)
        # They rejoin only now, so that no concept is asked twice in a day.
        for place in asked:
            heapq.heappush(queue, waiting(place, day + 1))
        questions += min(spent, budget)
    score = sum(belief.chance(exam_day) for belief in beliefs) / max(len(beliefs), 1)
    return Projection(score, round(questions))


def _cost(belief: Belief) -> float:
    """A first question shows whether a concept was known; later ones are needed only if not."""
    return 1 - belief.knew * (1 - _ASKED_IN_VAIN) if belief.stability else 1.0


def _value(belief: Belief, day: int, exam_day: int) -> float:
    """What a concept gains for each question that is spent on it."""
    return to_gain(belief, day, exam_day) / _cost(belief)

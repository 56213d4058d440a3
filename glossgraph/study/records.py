"""What the events on one concept add up to.

A student either knew the concept already, or did not and learns some of it from each question.
A record has how well the answers fit each of those. `estimate.py` weighs them.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from glossgraph.model import WRITTEN
from glossgraph.quiz.answers import AGAIN
from glossgraph.quiz.kinds import KINDS
from glossgraph.study.events import (
    ACCEPT,
    CLEAR,
    FLAG,
    NOTE,
    OFF,
    SKIP,
    STAR,
    Event,
    in_order,
    settled,
)
from glossgraph.study.memory import retention, reviewed

# The chance of a right answer, with no options, on a concept that is known and on one that is not.
IF_KNOWN, IF_UNKNOWN = 0.9, 0.12
# And on one that has been learned as well as it can be.
_BEST_LEARNED = 0.97
# How much students differ in what a question teaches them: from almost nothing to more than usual.
PACES = (0.1, 0.9, 1.4)
# The share of what was not yet learned that is learned from a question, and from its feedback.
TAUGHT_BY_NAMING, TAUGHT_BY_WORK = 0.3, 0.5
SAME_DAY_TEACHES = 0.2
# A miss shows that some of what seemed learned was not.
LEFT_BY_A_MISS = 0.9

# How much an answer counts as evidence.
_SELF_RATED_COUNTS, _NAMING_COUNTS, _SAME_DAY_COUNTS = 0.9, 0.7, 0.5
# However many answers were right, a few misses must be able to undo them.
_SUREST = 4.0
# An answer that was shown this recently may be remembered without being understood.
_JUST_SEEN_SECONDS = 4 * 3600
# A written question that is this much like a former one, out of 100, is that one reworded.
_REWORDED = 80


class Try(NamedTuple):
    day: int
    # At the first attempt; a repeat of a miss does not make it right.
    was_right: bool


class Record(NamedTuple):
    # For each pace: how much likelier the answers are if it was known than if not, as a logarithm;
    # and the share of it that had been learned by `day`, if it was not known.
    evidence: Sequence[float] = (0.0,) * len(PACES)
    learned: Sequence[float] = (0.0,) * len(PACES)
    stability: float = 0.0
    difficulty: float = 0.0
    day: int = 0
    answers: int = 0
    # The answers that were evidence; and whether the last of them was wrong.
    counted: int = 0
    is_missed: bool = False
    # For each kind and card, joined by a space: its last `Try`, which the cache holds as a list.
    asked: Mapping[str, Sequence[int]] = {}
    is_starred: bool = False
    is_skipped: bool = False
    note: str = ""
    flagged: Sequence[str] = ()
    accepted: Sequence[str] = ()

    def last_try(self, question: str) -> Try | None:
        if question not in self.asked:
            return None
        day, was_right = self.asked[question]
        return Try(day, bool(was_right))


def record_of(events: Iterable[Event], written: Sequence[str]) -> Record:
    """`written` has the cards of the entry's written questions, as they are worded today."""
    events = [each._replace(card=current_wording(each.card, written)) for each in in_order(events)]
    record = Record()
    last_shown: dict[str, Event] = {}
    for answer in settled(events):
        record = after_answer(record, answer, _is_just_after(last_shown.get(answer.card), answer))
        last_shown[answer.card] = answer
    for event in events:
        record = after_mark(record, event)
    return record


def after_answer(record: Record, answer: Event, is_repeat: bool) -> Record:
    day, is_right = max(answer.day, record.day), answer.rating != AGAIN
    is_same_day = record.answers > 0 and day == record.day
    only_names = answer.kind in KINDS and KINDS[answer.kind].only_names
    question = f"{answer.kind} {answer.card}"
    # A repeat says nothing new, unless it shows that a right answer was luck.
    is_news = not is_repeat or not (is_right or record.is_missed)
    weight = _weight(answer, only_names, is_same_day) if is_news else 0.0
    taught = TAUGHT_BY_NAMING if only_names else TAUGHT_BY_WORK
    taught *= SAME_DAY_TEACHES if is_same_day else 1
    kept = retention(record.stability, day - record.day)
    evidence, learned = [], []
    for pace, so_far, earlier in zip(PACES, record.evidence, record.learned, strict=True):
        held = earlier * kept
        fit = _likelihood(IF_KNOWN, answer) / _likelihood(chance_if_unknown(held), answer)
        evidence.append(min(so_far + weight * math.log(fit), _SUREST))
        held *= 1 if is_right else LEFT_BY_A_MISS
        learned.append(held + (0 if is_repeat else pace * taught * (1 - held)))
    stability, difficulty = record.stability, record.difficulty
    if not is_same_day:
        stability, difficulty = reviewed(stability, difficulty, day - record.day, answer.rating)
    was_right = is_right
    if is_repeat and is_right:
        last_try = record.last_try(question)
        was_right = last_try is not None and last_try.was_right
    return record._replace(
        evidence=evidence,
        learned=learned,
        stability=stability,
        difficulty=difficulty,
        day=day,
        answers=record.answers + 1,
        counted=record.counted + (weight > 0),
        is_missed=not is_right if weight else record.is_missed,
        asked={**record.asked, question: Try(day, was_right)},
    )


def after_mark(record: Record, event: Event) -> Record:
    if event.rating or event.overrules:
        return record
    if event.kind in (STAR, SKIP):
        kind = "" if event.answer == OFF else event.kind
        return record._replace(is_starred=kind == STAR, is_skipped=kind == SKIP)
    if event.kind == CLEAR:
        return record._replace(is_starred=False, is_skipped=False, flagged=(), accepted=())
    if event.kind == NOTE:
        return record._replace(note=event.answer)
    if event.kind == FLAG:
        return record._replace(flagged=[*record.flagged, f"{event.answer} {event.card}"])
    if event.kind == ACCEPT:
        return record._replace(accepted=[*record.accepted, event.answer])
    return record


def chance_if_unknown(learned: float) -> float:
    return IF_UNKNOWN + (_BEST_LEARNED - IF_UNKNOWN) * learned


def _likelihood(chance: float, answer: Event) -> float:
    """Of this answer, from a student who has that chance of knowing it and otherwise guesses."""
    options = answer.options
    if options is None:  # Version 0.1.0 did not record how many there were.
        options = KINDS[answer.kind].usual_options if answer.kind in KINDS else 0
    of_right = chance + (1 - chance) / options if options else chance
    return 1 - of_right if answer.rating == AGAIN else of_right


def _weight(answer: Event, only_names: bool, is_same_day: bool) -> float:
    weight = _SAME_DAY_COUNTS if is_same_day else 1.0
    if only_names:
        return weight * _NAMING_COUNTS
    is_marked = answer.options or (answer.kind in KINDS and KINDS[answer.kind].runs_code)
    return weight if is_marked else weight * _SELF_RATED_COUNTS


def _is_just_after(earlier: Event | None, answer: Event) -> bool:
    if earlier is None:
        return False
    gap = datetime.fromisoformat(answer.at) - datetime.fromisoformat(earlier.at)
    return earlier.day == answer.day or gap.total_seconds() < _JUST_SEEN_SECONDS


def current_wording(card: str, written: Sequence[str]) -> str:
    """A written question is the same one through a small edit."""
    if card in written or not card.startswith(WRITTEN):
        return card
    from rapidfuzz import fuzz, process

    match = process.extractOne(card, written, scorer=fuzz.ratio, score_cutoff=_REWORDED)
    return match[0] if match else card

"""What the history says about a student's progress."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime
from typing import NamedTuple

from glossgraph.glossary import Glossary
from glossgraph.model import KNOWN, Term
from glossgraph.quiz.answers import AGAIN
from glossgraph.source.identity import Known
from glossgraph.study.estimate import ENOUGH_ANSWERS, Estimate, margin
from glossgraph.study.events import Event, Telling, settled, timestamp
from glossgraph.study.plan import Readiness
from glossgraph.study.records import Record

_CHARTED_DAYS = 14
_MOST_LISTED = 8


class EntryStats(NamedTuple):
    reviews: int
    # The chance, today, of answering an unseen question on it.
    recall: float


class TopicStats(NamedTuple):
    topic: str
    readiness: float
    margin: float
    measured: bool
    # How many of its entries have been asked about.
    seen: int
    entries: int


class Confusion(NamedTuple):
    first: str
    second: str
    times: int


class Day(NamedTuple):
    date: date
    right: int
    answers: int


class Stats(NamedTuple):
    reviews: int
    readiness: float
    margin: float
    measured: bool
    entries: dict[str, EntryStats]
    topics: list[TopicStats]
    weakest: list[str]
    confusions: list[Confusion]
    days: list[Day]
    # Answers on entries that the glossary no longer has. They are kept.
    orphaned: int

    def as_json(self) -> dict[str, object]:
        return self._asdict() | {
            "entries": {entry_id: each._asdict() for entry_id, each in self.entries.items()},
            "topics": [each._asdict() for each in self.topics],
            "confusions": [each._asdict() for each in self.confusions],
            "days": [each._asdict() | {"date": each.date.isoformat()} for each in self.days],
        }


def readiness(found: Estimate, terms: Sequence[Term], day: int) -> Readiness:
    total = sum(found.chance(term.id, day) for term in terms)
    spread = margin(found, {term.id: term.topic for term in terms})
    return Readiness(total / max(len(terms), 1), spread, found.answers >= ENOUGH_ANSWERS)


def charted_since(today: int) -> str:
    """A time before the first day of the chart, in every time zone."""
    return timestamp(datetime.fromordinal(today - _CHARTED_DAYS - 1).replace(tzinfo=UTC))


def gather(
    glossary: Glossary,
    scope: Sequence[Term],
    found: Estimate,
    records: Mapping[str, Record],
    history: Telling,
    today: int,
    horizon: int,
) -> Stats:
    """Readiness is over the `scope`, for the study day `horizon`."""
    answers = settled(history.events)
    reviews = len(answers) + history.other_answers
    entries = {
        entry_id: EntryStats(record.answers, round(found.chance(entry_id, today), 4))
        for entry_id, record in records.items()
        if record.answers
    }
    by_topic: dict[str, list[Term]] = defaultdict(list)
    for term in scope:
        by_topic[term.topic].append(term)
    topics = []
    for topic, terms in sorted(by_topic.items()):
        value, spread, is_measured = readiness(found, terms, horizon)
        seen = sum(term.id in entries for term in terms)
        topics.append(
            TopicStats(
                topic, round(value, 4), round(spread, 4), is_measured and seen > 0, seen, len(terms)
            )
        )
    unsure = [term.id for term in scope if term.id in entries and entries[term.id].recall < KNOWN]
    whole = readiness(found, scope, horizon)
    return Stats(
        reviews=reviews,
        readiness=round(whole.value, 4),
        margin=round(whole.margin, 4),
        measured=whole.is_measured,
        entries=entries,
        topics=topics,
        weakest=sorted(unsure, key=lambda each: (entries[each].recall, each))[:_MOST_LISTED],
        confusions=confusions(glossary, answers)[:_MOST_LISTED],
        days=_days(answers, today, has_older=history.other_answers > 0),
        orphaned=reviews - sum(each.reviews for each in entries.values()),
    )


def confusions(glossary: Glossary, answers: Sequence[Event]) -> list[Confusion]:
    """The commonest first."""
    logged = Counter(
        (each.known, Known(each.confused_with, each.answer))
        for each in answers
        if each.confused_with and each.rating == AGAIN
    )
    pairs: Counter[tuple[str, ...]] = Counter()
    for both, times in logged.items():
        if len(found := set(filter(None, map(glossary.identities.owner, both)))) == 2:
            pairs[tuple(sorted(found))] += times
    return [Confusion(first, second, times) for (first, second), times in pairs.most_common()]


def _days(answers: list[Event], today: int, has_older: bool) -> list[Day]:
    """Only the first answer to each question on a day: the rest repeat what was just shown."""
    firsts: dict[tuple[int, str, str], Event] = {}
    for answer in answers:
        firsts.setdefault((answer.day, answer.entry_id, answer.card), answer)
    asked = Counter(day for day, _, _ in firsts)
    right = Counter(day for (day, _, _), answer in firsts.items() if answer.rating != AGAIN)
    if not (asked or has_older):
        return []
    earliest = today - _CHARTED_DAYS + 1
    first_day = earliest if has_older else max(min(asked), earliest)
    return [
        Day(date.fromordinal(day), right[day], asked[day]) for day in range(first_day, today + 1)
    ]

"""What the history records."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from glossgraph.source.identity import Known

# A late night belongs to the day before.
DAY_TURNS_AT = timedelta(hours=4)

# The kinds of event that are not answers. They have no rating, and any text is in `answer`.
MARKS = STAR, SKIP, CLEAR, NOTE, FLAG, ACCEPT = "star", "skip", "clear", "note", "flag", "accept"
UNDO = "undo"
# What a student hands in has none of these.
PRIVATE = (STAR, SKIP, CLEAR, NOTE, ACCEPT)
UNRATED = 0
# As the text of a star or a skip, this takes it off.
OFF = "off"

# The file of events. Version 2 added those that have no rating; one without any is written as 1.
FORMAT, VERSIONS = "glossgraph-history", (1, 2)


class Event(NamedTuple):
    """An answer or a mark; or, if it `overrules` the UUID of an answer, a new rating for that."""

    uuid: str
    at: str
    # Minutes ahead of UTC where it was given, so that travel does not move past study days.
    utc_offset: int
    entry_id: str
    entry_title: str
    card: str
    kind: str
    answer: str
    rating: int
    confused_with: str | None = None
    overrules: str | None = None
    # These two are missing from what version 0.1.0 recorded.
    trace: str = ""
    options: int | None = None

    @property
    def day(self) -> int:
        return study_day(datetime.fromisoformat(self.at) + timedelta(minutes=self.utc_offset))

    @property
    def known(self) -> Known:
        return Known(self.entry_id, self.entry_title, self.trace)


class Telling(NamedTuple):
    """The events that tell of progress, and how many older answers there are besides."""

    events: list[Event]
    other_answers: int


class Exam(NamedTuple):
    date: date
    tags: list[str]
    terms: list[str]
    budget: int
    where: str = ""
    # What each tag, term and selection picked, in the glossary of that `revision`.
    members: Mapping[str, Sequence[Known]] = {}
    revision: str = ""


def study_day(local: datetime) -> int:
    """The ordinal of the study day that a local time falls in."""
    return (local - DAY_TURNS_AT).toordinal()


def timestamp(moment: datetime) -> str:
    """UTC, at a fixed width, so that text sorts as time does."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def in_order(events: Iterable[Event]) -> list[Event]:
    return sorted(events, key=lambda event: (event.at, event.uuid))


def settled(events: Iterable[Event]) -> list[Event]:
    """The answers in order of time, each with its final rating, and without those undone."""
    events = in_order(events)
    ratings = {event.overrules: event.rating for event in events if event.overrules}
    rated = (
        event._replace(rating=ratings[event.uuid]) if event.uuid in ratings else event
        for event in events
        if not event.overrules
    )
    return [event for event in rated if event.rating != UNRATED]

"""The history as a sitting uses it: answers and marks in, records out, by the student's clock."""

from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Any
from uuid import uuid4

from glossgraph import limits
from glossgraph.glossary import Glossary
from glossgraph.markup.tree import printable
from glossgraph.quiz.answers import Verdict
from glossgraph.quiz.question import Question
from glossgraph.study.estimate import Concept, Estimate, estimate
from glossgraph.study.events import UNDO, UNRATED, Event, settled, timestamp
from glossgraph.study.history import Clock, History
from glossgraph.study.records import Record
from glossgraph.study.replay import Replay


class Journal:
    def __init__(self, glossary: Glossary, clock: Clock) -> None:
        self._glossary, self.clock = glossary, clock
        self.history = History(glossary, clock)
        self._latest: datetime | None = None
        self._estimate: Estimate | None = None
        self._concepts: list[Concept] = []
        # What those two were worked out from.
        self._estimated_state: object = None
        self._concepts_revision = ""

    @cached_property
    def _replay(self) -> Replay:
        return Replay(self._glossary, self.history)

    @property
    def today(self) -> date:
        return self.history.today

    def records(self) -> dict[str, Record]:
        return self._replay.records()

    def estimate(self) -> Estimate:
        records = self.records()
        if self._estimate is None or self._estimated_state != self._replay.state:
            kept = self._replay.kept_estimate() if self._estimate is None else None
            self._estimate = kept or estimate(self._in_learning_order(), records)
            self._estimated_state = self._replay.state
        return self._estimate

    def _in_learning_order(self) -> list[Concept]:
        glossary = self._glossary
        if self._concepts_revision != glossary.revision:
            rows = sorted(glossary.listing(), key=lambda row: glossary.place(row.id).depth)
            self._concepts = [
                Concept(row.id, row.topic, glossary.place(row.id).requires) for row in rows
            ]
            self._concepts_revision = glossary.revision
        return self._concepts

    def answers_today(self) -> list[Event]:
        recent = self.history.events_since(timestamp(self.clock() - timedelta(hours=26)))
        today = self.today.toordinal()
        return [event for event in settled(recent) if event.day == today]

    def answer(self, question: Question, verdict: Verdict) -> Event:
        """Commit an answer."""
        event = self._event(question.entry, question.kind, verdict.given, question.card)
        return self._commit(
            event._replace(
                rating=verdict.rating,
                confused_with=verdict.confused_with,
                options=len(question.options),
            )
        )

    def rate_again(self, answer: Event, rating: int) -> None:
        """With no rating, the answer is taken back."""
        kind = UNDO if rating == UNRATED else answer.kind
        self._commit(
            answer._replace(**self._stamp(), kind=kind, rating=rating, overrules=answer.uuid)
        )

    def mark(self, entry_id: str, kind: str, text: str = "", card: str = "") -> None:
        self._commit(self._event(entry_id, kind, printable(text[: limits.ANSWER_CHARACTERS]), card))

    def save(self) -> None:
        """Bring the caches up to date, so that the next start is quick."""
        self.records()
        self._replay.save()
        if self.records() and not self._replay.kept_estimate():
            self._replay.keep_estimate(self.estimate())
        self.history.file.verify()

    def _event(self, entry_id: str, kind: str, text: str, card: str) -> Event:
        known = self._glossary.identities.known_as(entry_id)
        return Event(
            **self._stamp(),
            entry_id=known.id,
            entry_title=known.title,
            trace=known.trace,
            card=card,
            kind=kind,
            answer=text,
            rating=UNRATED,
        )

    def _stamp(self) -> dict[str, Any]:
        now = self.clock()
        # Events are replayed in order of time, so a coarse clock must not give two the same.
        if self._latest and self._latest - timedelta(hours=1) < now <= self._latest:
            now = (self._latest + timedelta(microseconds=1)).astimezone(now.tzinfo)
        self._latest = now
        offset = (now.utcoffset() or timedelta()) // timedelta(minutes=1)
        return {"uuid": str(uuid4()), "at": timestamp(now), "utc_offset": offset}

    def _commit(self, event: Event) -> Event:
        self.history.add([event])
        return event

"""Quizzes, the exam plan, progress and the history, for one glossary."""

import os
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from pathlib import Path
from random import Random

from glossgraph import limits
from glossgraph.errors import GlossgraphError
from glossgraph.glossary import UNTRUSTED, Glossary
from glossgraph.model import KNOWN, WEAK, Term, listed
from glossgraph.quiz.kinds import GIVES_AWAY, KINDS
from glossgraph.study import carrying, events
from glossgraph.study.choosing import is_time_short
from glossgraph.study.events import Exam
from glossgraph.study.history import Clock
from glossgraph.study.journal import Journal
from glossgraph.study.plan import ExamPlan, Workload, project
from glossgraph.study.records import Record
from glossgraph.study.scope import Scope, chosen, exam_scope, with_members
from glossgraph.study.selector import Brief, Purpose, Selector
from glossgraph.study.sitting import Rules, Sitting
from glossgraph.study.stats import Stats, charted_since, confusions, gather, readiness

SITTING_LENGTH = 20
DAILY_BUDGET = 40
REDOS = ("missed", "weak", "confused")

_LENGTHS = {"mock": 30, "place": 25}
_MOCK_MINUTES_EACH = 2
_LARGEST_BUDGET = 100_000


class Student:
    """`clock` gives the local time, with its zone."""

    def __init__(
        self, glossary: Glossary, clock: Clock = lambda: datetime.now().astimezone()
    ) -> None:
        self.glossary = glossary
        self._journal = Journal(glossary, clock)
        self._history = self._journal.history
        self.history_file = self._history.file.path

    @property
    def today(self) -> date:
        """The study day, which turns at 04:00."""
        return self._journal.today

    # Quizzes

    def quiz(
        self,
        terms: Sequence[str] = (),
        tags: Sequence[str] = (),
        kinds: Sequence[str] = (),
        count: int | None = None,
        seed: int | None = None,
        mock: bool = False,
        *,
        where: str | None = None,
        place: bool = False,
        redo: str | None = None,
        minutes: float | None = None,
    ) -> Sitting:
        """A sitting on these terms and tags; without any, on the exam's scope or on everything."""
        terms, tags, kinds = map(listed, (terms, tags, kinds))
        _check_request(kinds, mock, place, redo)
        exam = self.exam()
        named = [self.glossary.term(name) for name in terms]
        is_narrowed = bool(terms or tags or where is not None)
        if is_narrowed:
            scope = Scope(chosen(self.glossary, self.query, named, tags, where))
        else:
            scope = exam_scope(self.glossary, exam)

        exam_day = exam.date.toordinal() if exam else None
        named_ids = {term.id for term in named}
        brief = Brief(scope, _purpose(mock, place), kinds, exam_day, named=named_ids)
        if redo:
            brief = self._to_redo(brief, redo)
        elif len(named) == 1 and not tags and where is None:
            brief = self._around(brief, named[0])

        selector = Selector(self.glossary, self._journal, brief, Random(seed))
        hides_exercises = not self.glossary.trusted and any(
            "exercise" in term.parts for term in scope.terms
        )
        wanted = named if brief.focus else brief.scope.terms
        if not self._has_questions(selector, wanted):
            reason = _why_no_questions(wanted, kinds, hides_exercises)
            raise GlossgraphError(f"There is nothing to ask. {reason}")
        selector.notes += scope.notes
        if hides_exercises:
            selector.notes.append(UNTRUSTED)

        is_extra = is_narrowed or bool(redo)
        if count and not mock:
            length = count
        else:
            length = self._length(brief, selector, count, exam, is_extra)
        is_rushed = (
            exam is not None
            and not is_extra
            and is_time_short(len(scope.terms), self._days_to(exam), exam.budget)
        )
        rules = Rules(
            length,
            brief.purpose,
            is_exact=mock or bool(count),
            misses_return=not (mock or place or is_rushed),
            minutes=minutes or (length * _MOCK_MINUTES_EACH if mock else None),
        )
        return Sitting(self.glossary, self._journal, selector, rules)

    def _has_questions(self, selector: Selector, terms: Sequence[Term]) -> bool:
        records = self._journal.records()
        return any(selector.options(term, records.get(term.id, Record())) for term in terms)

    def _around(self, brief: Brief, term: Term) -> Brief:
        """A quiz on one concept alone would give away every answer, so its neighbours join it."""
        links = self.glossary.links(term.id)
        near = [self.glossary.term(link.target) for link in links if not link.external]
        return brief._replace(scope=Scope([term, *near]), focus=term.id)

    def _to_redo(self, brief: Brief, redo: str) -> Brief:
        rivals: dict[str, list[str]] = defaultdict(list)
        purpose: Purpose
        if redo == "confused":
            answers = events.settled(self._history.events())
            for pair in confusions(self.glossary, answers):
                rivals[pair.first].append(pair.second)
                rivals[pair.second].append(pair.first)
            ids, purpose = set(rivals), "confused"
        else:
            ids = set(self.entries_that_are(redo))
            purpose = "missed" if redo == "missed" else "study"
        if not (terms := [term for term in brief.scope.terms if term.id in ids]):
            raise GlossgraphError(f"There is nothing to redo: no entry here is {redo}.")
        return brief._replace(scope=Scope(terms), purpose=purpose, confused_with=rivals)

    def _length(
        self, brief: Brief, selector: Selector, most: int | None, exam: Exam | None, is_extra: bool
    ) -> int:
        """As long as is usual, or as there are different questions.

        A sitting that `is_extra` is not the exam plan's, and so is not held to the day's budget.
        """
        usual = most or _LENGTHS.get(brief.purpose, SITTING_LENGTH)
        if exam and brief.purpose == "study" and not is_extra:
            usual = max(exam.budget - self._done_today(), 0) or usual
        if brief.purpose in ("missed", "confused"):
            return min(usual, len(brief.scope.terms))
        different = 0
        for term in brief.scope.terms:
            cards = {card for _, card in selector.options(term)}
            # Of two cards that give each other away, only one is asked.
            own = len(cards) - 1 if cards.issuperset(GIVES_AWAY) else len(cards)
            if term.id == brief.focus and not brief.kinds and not most:
                on_neighbours = own // 2
                usual = min(usual, own + on_neighbours)
            different += own
            if different >= usual:
                break
        return min(usual, different)

    def prepare(self) -> None:
        """Get ready to save answers. Optional: call it while the first question is read."""
        self._history.file.prepare(self.today)

    def close(self) -> None:
        """Optional: answers are saved as they are given, but this makes the next start quicker."""
        self._journal.save()

    # The exam

    def exam(self) -> Exam | None:
        """The exam that is set, unless it has passed."""
        exam = self._history.exam()
        return exam if exam and exam.date >= self.today else None

    def set_exam(
        self,
        day: date | str,
        tags: Sequence[str] = (),
        terms: Sequence[str] = (),
        budget: int = DAILY_BUDGET,
        where: str = "",
    ) -> ExamPlan:
        ids = [self.glossary.term(name).id for name in listed(terms)]
        exam = with_members(
            self.glossary, self.query, Exam(self.today, listed(tags), ids, budget, where)
        )
        if where and exam_scope(self.glossary, exam).notes:
            raise GlossgraphError("That scope has no entries.")
        return self.move_exam(day, budget, exam)

    def move_exam(self, day: date | str, budget: int, exam: Exam) -> ExamPlan:
        """Set an exam with the scope that `exam` has."""
        day = self._as_date(day)
        if day < self.today:
            raise GlossgraphError(
                f"{day} has passed; give the date of an exam that is still to come."
            )
        if not 1 <= budget <= _LARGEST_BUDGET:
            raise GlossgraphError(
                f"The daily budget must be from 1 to {_LARGEST_BUDGET:,} questions."
            )
        exam = exam._replace(date=day, budget=budget)
        self._history.set_exam(exam)
        return self._plan(exam)

    def clear_exam(self) -> None:
        self._history.set_exam(None)

    def plan(self) -> ExamPlan | None:
        exam = self.exam()
        return self._plan(exam) if exam else None

    def _as_date(self, day: date | str) -> date:
        if not isinstance(day, str):
            return date(day.year, day.month, day.day)  # A datetime loses its time.
        try:
            return date.fromisoformat(day)
        except ValueError:
            raise GlossgraphError(f"Write the date as YYYY-MM-DD, such as {self.today}.") from None

    def _days_to(self, exam: Exam) -> int:
        return max((exam.date - self.today).days, 1)

    def _done_today(self) -> int:
        """How much of the daily budget has gone. The repeats of a miss do not count."""
        return len({(each.entry_id, each.card) for each in self._journal.answers_today()})

    def _plan(self, exam: Exam) -> ExamPlan:
        scope, found = exam_scope(self.glossary, exam), self._journal.estimate()
        days, done, exam_day = self._days_to(exam), self._done_today(), exam.date.toordinal()
        terms = _examinable(scope)
        now = readiness(found, terms, exam_day)
        beliefs = [found.beliefs[term.id] for term in terms]

        def budgets(each_day: int) -> list[int]:
            return [max(each_day - done, 0), *[each_day] * (days - 1)]

        planned = project(beliefs, found.pace, budgets(exam.budget), exam_day)
        with_more = project(beliefs, found.pace, budgets(exam.budget + 10), exam_day)
        work = Workload(
            days=days,
            needed=planned.questions,
            available=sum(budgets(exam.budget)),
            readiness=now.value,
            expected=max(planned.score, now.value),
            with_ten_more=max(with_more.score, planned.score, now.value),
            margin=now.margin,
            measured=now.is_measured,
        )
        return ExamPlan(exam, len(terms), done, work, scope.notes)

    # Progress

    def chances(self, day: date | None = None) -> dict[str, float]:
        """For every entry, the chance of answering an unseen question on it: today, or on `day`."""
        ordinal = (day or self.today).toordinal()
        found = self._journal.estimate()
        return {entry_id: found.chance(entry_id, ordinal) for entry_id in found.beliefs}

    def mastery(self) -> dict[str, float]:
        """As `chances`, for the entries that have been practised."""
        records = self._journal.records()
        chances = self.chances() if records else {}
        return {each: chances[each] for each, record in records.items() if record.answers}

    def stats(self) -> Stats:
        exam, journal = self.exam(), self._journal
        scope = _examinable(exam_scope(self.glossary, exam))
        today, horizon = self.today.toordinal(), (exam.date if exam else self.today).toordinal()
        history = self._history.telling_events(charted_since(today))
        return gather(
            self.glossary, scope, journal.estimate(), journal.records(), history, today, horizon
        )

    def query(self, expression: str) -> list[Term]:
        """As the glossary's, with `is:weak` and the like."""
        return self.glossary.query(expression, self.entries_that_are)

    def entries_that_are(self, state: str) -> list[str]:
        records, mastery = self._journal.records(), self.mastery()
        match state:
            case "new":
                return [row.id for row in self.glossary.listing() if row.id not in mastery]
            case "weak":
                return [each for each, chance in mastery.items() if chance < WEAK]
            case "known":
                return [each for each, chance in mastery.items() if chance >= KNOWN]
        return [each for each, record in records.items() if getattr(record, f"is_{state}")]

    # The student's own marks

    def mark(self, name: str, star: bool = False, skip: bool = False, clear: bool = False) -> None:
        """Star an entry, to be asked sooner; skip it, as known; or clear those and its flags."""
        if star + skip + clear != 1:
            raise GlossgraphError("Choose one of star, skip and clear.")
        wanted = {events.STAR: star, events.SKIP: skip, events.CLEAR: clear}
        [kind] = [kind for kind, is_wanted in wanted.items() if is_wanted]
        self._journal.mark(self.glossary.term(name).id, kind)

    def toggle(self, name: str, kind: str) -> bool:
        """Put a star or a skip on an entry, or take it off. Returns whether it is now on."""
        record = self.record(name)
        is_on = record.is_starred if kind == events.STAR else record.is_skipped
        self._journal.mark(self.glossary.term(name).id, kind, events.OFF if is_on else "")
        return not is_on

    def note(self, name: str, text: str | None = None) -> str:
        """The note on an entry, after setting it to `text` if that is given."""
        if text is not None and len(text) > limits.ANSWER_CHARACTERS:
            raise GlossgraphError(f"A note may be {limits.ANSWER_CHARACTERS:,} characters at most.")
        if text is not None:
            self._journal.mark(self.glossary.term(name).id, events.NOTE, text.strip())
        return self.record(name).note

    def record(self, name: str) -> Record:
        return self.records().get(self.glossary.term(name).id, Record())

    def records(self) -> dict[str, Record]:
        return self._journal.records()

    def undo(self) -> events.Event:
        """Take back the last answer, from whichever sitting. Returns it."""
        if not (answers := events.settled(self._history.events())):
            raise GlossgraphError("There is no answer to undo.")
        self._journal.rate_again(answers[-1], events.UNRATED)
        return answers[-1]

    # The history

    def notices(self) -> list[str]:
        """Answers that are elsewhere and could be brought here, and how."""
        return carrying.notices(self.glossary, self._history)

    def export_history(self, file: str | os.PathLike[str], hand_in: bool = False) -> int:
        """Write this glossary's history; to hand in, without notes or marks.

        Returns the number of events.
        """
        return carrying.export(self.glossary, self._history, Path(file), hand_in)

    def merge_history(self, source: str | os.PathLike[str], force: bool = False) -> int:
        """Add the events of an export, or of another folder or id. Returns how many were new."""
        added = carrying.merge(self.glossary, self._history, os.fspath(source), force)
        self._journal.save()
        return added


def _check_request(kinds: Sequence[str], mock: bool, place: bool, redo: str | None) -> None:
    if unknown := set(kinds) - set(KINDS):
        raise GlossgraphError(f"There is no kind of question called “{min(unknown)}”.")
    if redo not in (None, *REDOS) or mock + place + bool(redo) > 1:
        raise GlossgraphError(
            f"Choose one of a mock exam, a placement, or to redo {', '.join(REDOS)}."
        )


def _purpose(mock: bool, place: bool) -> Purpose:
    if mock:
        return "mock"
    return "place" if place else "study"


def _why_no_questions(terms: Sequence[Term], kinds: Sequence[str], hides_exercises: bool) -> str:
    if hides_exercises:
        return UNTRUSTED
    if not terms:
        return "Nothing matches."
    return "These entries have none of that kind." if kinds else "An entry needs a definition."


def _examinable(scope: Scope) -> list[Term]:
    return [
        term for term in scope.terms if term.summary or term.written or "exercise" in term.parts
    ]

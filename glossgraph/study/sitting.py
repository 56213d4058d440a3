"""One sitting of a quiz: what is asked when, and how each answer is recorded."""

from collections import Counter, deque
from datetime import timedelta
from typing import NamedTuple

from glossgraph import limits
from glossgraph.errors import GlossgraphError
from glossgraph.glossary import Glossary
from glossgraph.markup.tree import printable
from glossgraph.quiz.answers import AGAIN, GOOD, Attempt, Name, UnreadableAnswer
from glossgraph.quiz.feedback import Feedback, ask_again, explain
from glossgraph.quiz.grading import Grade, loose
from glossgraph.quiz.question import Question
from glossgraph.study.events import ACCEPT, FLAG, UNRATED, Event
from glossgraph.study.journal import Journal
from glossgraph.study.selector import Purpose, Selector

# How many other questions come between a miss and its return.
_RETURNS_AFTER = 3


class TopicScore(NamedTuple):
    topic: str
    right: int
    asked: int


class Rules(NamedTuple):
    """`length` counts new questions. If `is_exact`, it counts repeats too, and is reached."""

    length: int
    purpose: Purpose = "study"
    is_exact: bool = False
    misses_return: bool = True
    minutes: float | None = None


class _Answered(NamedTuple):
    event: Event
    was_repeat: bool


class _Drawn(NamedTuple):
    question: Question | None
    is_repeat: bool = False


class Sitting:
    """Call `next`, then `answer`, until `next` returns None."""

    def __init__(
        self, glossary: Glossary, journal: Journal, selector: Selector, rules: Rules
    ) -> None:
        self._glossary, self._journal = glossary, journal
        self._selector, self._rules = selector, rules
        self.length, self.purpose = rules.length, rules.purpose
        self.question: Question | None = None
        self.is_repeat = False
        self.results: list[Feedback] = []
        self.notes = selector.notes
        self._answered: list[_Answered] = []
        # The places in `results` of the misses that have yet to return.
        self._missed: list[int] = []
        # Questions that were drawn and not answered: put back by an undo, or put off to the end.
        self._put_back: list[_Drawn] = []
        self._put_off: deque[_Drawn] = deque()
        self._new_questions = 0
        self._has_had_second_try = False
        self._ends_at = (
            journal.clock() + timedelta(minutes=rules.minutes) if rules.minutes else None
        )

    @property
    def mock(self) -> bool:
        return self.purpose == "mock"

    @property
    def position(self) -> int:
        """How far through `length` the current question is."""
        counts_repeats = self._rules.is_exact
        done = sum(counts_repeats or not each.was_repeat for each in self._answered)
        return done + bool(self.question and (counts_repeats or not self.is_repeat))

    @property
    def put_off(self) -> int:
        return len(self._put_off)

    @property
    def seconds_left(self) -> float | None:
        """None if there is no clock."""
        if self._ends_at is None:
            return None
        return max((self._ends_at - self._journal.clock()).total_seconds(), 0)

    def next(self) -> Question | None:
        """The question to answer, or None when the sitting is over."""
        if self.seconds_left == 0:
            self.question = None
        elif self.question is None:
            self.question, self.is_repeat = self._following()
            self._has_had_second_try = False
        if self.question is None:
            self._journal.save()
        return self.question

    def answer(self, given: str | float, rating: int | None = None) -> Feedback:
        """Mark the answer, which is on disk when this returns.

        A choice is answered by its number. A self-graded question needs a `rating` from 1 to 4.
        If the feedback says `try_again`, nothing was recorded and the question is still waiting.
        """
        question = self._waiting()
        text = printable(str(given).strip()[: limits.ANSWER_CHARACTERS])
        verdict = question.key.mark(Attempt(text, rating, self._grade_name))
        if verdict.is_near and not self._has_had_second_try:
            self._has_had_second_try = True
            return ask_again(question, text)
        self._answered.append(_Answered(self._journal.answer(question, verdict), self.is_repeat))
        self.results.append(explain(self._glossary, question, verdict))
        self.question = None
        self._note_verdict(len(self.results) - 1)
        return self.results[-1]

    def later(self) -> None:
        """Leave the question for the end of the sitting."""
        self._put_off.append(_Drawn(self._waiting(), self.is_repeat))
        self.question = None

    def undo(self) -> Question:
        """Take back the last answer. Its question is the one that is waiting again."""
        if not self.results:
            raise UnreadableAnswer("There is no answer to undo.")
        self._journal.rate_again(self._answered[-1].event, UNRATED)
        if self.question:
            self._put_back.append(_Drawn(self.question, self.is_repeat))
        self.question = self.results.pop().question
        self.is_repeat = self._answered.pop().was_repeat
        self._missed = [place for place in self._missed if place < len(self.results)]
        return self.question

    def can_overrule(self, number: int = 0) -> bool:
        """The last typed answer; or, once a mock exam has shown its verdicts, any by its number."""
        if self.mock:
            return 0 < number <= len(self.results) and self.results[number - 1].question.is_typed
        return not number and bool(self.results) and self.results[-1].question.is_typed

    def overrule(self, number: int = 0) -> Feedback:
        """Reverse a verdict."""
        if not self.can_overrule(number):
            raise UnreadableAnswer("Only a typed answer can be overruled.")
        place = (number or len(self.results)) - 1
        result = self.results[place]
        self._journal.rate_again(self._answered[place].event, AGAIN if result.correct else GOOD)
        self.results[place] = result._replace(correct=not result.correct)
        self._note_verdict(place)
        return self.results[place]

    def can_accept(self) -> bool:
        if not self.can_overrule():
            return False
        last = self.results[-1]
        is_name = isinstance(last.question.key, Name)
        return is_name and bool(last.given) and not last.correct and not last.confused_with

    def accept(self) -> Feedback:
        """Count the last typed name as right, now and whenever it is given again."""
        if not self.can_accept():
            raise UnreadableAnswer("Only a wrong name that is not another concept's can be kept.")
        result = self.overrule()
        self._journal.mark(result.question.entry, ACCEPT, result.given)
        return result

    def flag(self, question: Question | None = None) -> Question:
        """Mark a question as wrong or unfair: by default the one waiting, or else the last.

        It is not asked again, and if it is waiting, another takes its place.
        """
        question = question or self.question
        if question is None and self.results:
            question = self.results[-1].question
        if question is None:
            raise UnreadableAnswer("There is no question to flag.")
        self._journal.mark(question.entry, FLAG, question.kind, question.card)
        self._missed = [each for each in self._missed if self.results[each].question != question]
        if question is self.question:
            self.drop()
        return question

    def drop(self) -> None:
        """Go on to another question, leaving the one that is waiting unanswered."""
        if not self.is_repeat:
            self._new_questions -= 1
        self.question = None

    def extend(self, more: int) -> None:
        """Go on practising, weakest first."""
        self.length = self.position + more
        self._selector.go_round_again()

    def report(self) -> list[TopicScore]:
        """The score at the first try in each topic, the weakest first."""
        right: Counter[str] = Counter()
        asked: Counter[str] = Counter()
        for result in self.first_tries():
            topic = self._glossary.term(result.question.entry).topic
            asked[topic] += 1
            right[topic] += result.correct
        scores = (TopicScore(topic, right[topic], asked[topic]) for topic in asked)
        return sorted(scores, key=lambda score: (score.right / score.asked, score.topic))

    def first_tries(self) -> list[Feedback]:
        pairs = zip(self.results, self._answered, strict=True)
        return [result for result, answered in pairs if not answered.was_repeat]

    def _waiting(self) -> Question:
        if self.question is None:
            raise GlossgraphError("No question is waiting for an answer; call next() first.")
        return self.question

    def _grade_name(self, entry_id: str, text: str) -> Grade:
        record = self._journal.records().get(entry_id)
        if record and loose(text) in map(loose, record.accepted):
            return Grade(True)
        return self._glossary.grade(entry_id, text)

    def _note_verdict(self, place: int) -> None:
        self._missed = [each for each in self._missed if each != place]
        if not self.results[place].correct and self._rules.misses_return:
            self._missed.append(place)

    def _following(self) -> _Drawn:
        """Each source of questions in turn, from the best to the last resort."""
        if self._put_back:
            return self._put_back.pop()
        if self._rules.is_exact and self.position + self.put_off >= self.length:
            return self._put_off.popleft() if self._put_off else _Drawn(None)
        shown = self._just_shown()
        if miss := self._returning(gap=_RETURNS_AFTER, avoided=shown):
            return _Drawn(miss, is_repeat=True)
        # An entry that the feedback only touched on is still better than a repeat.
        just_asked = {result.question.entry for result in self.results[-1:]}
        if new := self._new(avoided=shown) or self._new(avoided=just_asked):
            return _Drawn(new)
        if self._put_off:
            return self._put_off.popleft()
        if miss := self._returning(gap=1, avoided=just_asked):
            return _Drawn(miss, is_repeat=True)
        if self._rules.is_exact and self.results and not self.mock:
            self._selector.go_round_again()
            if new := self._new(avoided=just_asked):
                return _Drawn(new)
        if miss := self._returning(gap=0, avoided=set()):
            return _Drawn(miss, is_repeat=True)
        return _Drawn(self._new(avoided=set()))

    def _just_shown(self) -> set[str]:
        """The entries that the last feedback explained."""
        if not self.results or self.mock:
            return set()
        last = self.results[-1]
        pair = last.question.options if len(last.question.options) == 2 else ()
        return {last.question.entry, last.confused_with or "", *(each.entry for each in pair)}

    def _returning(self, gap: int, avoided: set[str]) -> Question | None:
        """A miss with at least `gap` questions since."""
        records = self._journal.records() if self._missed else {}
        skipped = {entry_id for entry_id, record in records.items() if record.is_skipped}
        avoided = avoided | (skipped - set(self._selector.named))
        for place in self._missed:
            question = self.results[place].question
            if len(self.results) - 1 - place >= gap and question.entry not in avoided:
                self._missed.remove(place)
                return self._selector.again(question)
        return None

    def _new(self, avoided: set[str]) -> Question | None:
        if self._new_questions >= self.length:
            return None
        question = self._selector.pick(avoided)
        if question is not None:
            self._new_questions += 1
        return question

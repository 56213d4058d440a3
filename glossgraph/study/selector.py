"""Makes the next question of a sitting, as `choosing.py` directs."""

from collections import Counter
from collections.abc import Callable, Collection, Container, Iterator, Mapping, Sequence
from random import Random
from typing import Literal, NamedTuple

from glossgraph.errors import GlossgraphError
from glossgraph.glossary import Glossary
from glossgraph.model import Entry, Term
from glossgraph.quiz.kinds import GIVES_AWAY, KINDS, askable, make_question
from glossgraph.quiz.materials import Materials
from glossgraph.quiz.question import Question
from glossgraph.study import choosing
from glossgraph.study.choosing import Option
from glossgraph.study.estimate import Belief
from glossgraph.study.journal import Journal
from glossgraph.study.records import Record
from glossgraph.study.scope import Scope

Purpose = Literal["study", "mock", "place", "missed", "confused"]

# Of a quiz on one entry, this much is on the entry itself.
FOCUS_SHARE = 2 / 3
# These two outweigh any other difference: in the worth of entries, and in the appeal of questions.
_COST_OF_ASKING_AGAIN, _APPEAL_IF_WANTED = 1000, 10
_NO_RECORD = Record()


class Brief(NamedTuple):
    """What a sitting is to ask about, and why."""

    scope: Scope
    purpose: Purpose = "study"
    kinds: Sequence[str] = ()
    exam_day: int | None = None
    # The one entry that was named; and all that were, which are asked even if they are skipped.
    focus: str = ""
    named: Collection[str] = ()
    # With the purpose “confused”, the entries that each has been taken for.
    confused_with: Mapping[str, Sequence[str]] = {}


class Selector:
    def __init__(self, glossary: Glossary, journal: Journal, brief: Brief, rng: Random) -> None:
        self._glossary, self._journal, self._brief, self._rng = glossary, journal, brief, rng
        self._terms = {term.id: term for term in brief.scope.terms}
        self._materials = Materials(glossary, in_scope=self._terms)
        self.named = brief.named
        self._is_trusted = glossary.trusted
        # Breaks ties, differently in each sitting.
        self._luck = {entry_id: 1 + rng.random() / 50 for entry_id in self._terms}
        self._kinds_today = Counter(answer.kind for answer in journal.answers_today())
        self._asked: list[Question] = []
        self._used: set[tuple[str, str]] = set()
        # By entry, the card that an earlier question has given away.
        self._given_away: dict[str, str] = {}
        self._impossible: set[tuple[str, str]] = set()
        self._contrasted: set[frozenset[str]] = set()
        # Why some questions are missing, for the front end to pass on.
        self.notes: list[str] = []

    def options(self, term: Term, record: Record = _NO_RECORD) -> list[tuple[str, str]]:
        """The kinds and cards that this sitting may ask of an entry."""
        brief = self._brief
        if (term.draft or record.is_skipped) and term.id not in brief.named:
            return []
        options = [
            (kind, card)
            for kind, card in askable(term)
            if (not brief.kinds or kind in brief.kinds)
            and (self._is_trusted or not KINDS[kind].runs_code)
            and f"{kind} {card}" not in record.flagged
        ]
        if term.id == brief.focus and not brief.kinds:
            # The student has just named it, so its name is no question.
            harder = [(kind, card) for kind, card in options if not KINDS[kind].only_names]
            return harder or options
        return options

    def pick(self, avoided: Container[str]) -> Question | None:
        """A question that this sitting has not asked, and not on an `avoided` entry."""
        records, today = self._journal.records(), self._journal.today.toordinal()
        for entry_id in self._ranked(records, today):
            if entry_id not in avoided or entry_id == self._brief.focus:
                record = records.get(entry_id, _NO_RECORD)
                if question := self._question_on(self._terms[entry_id], record, today, avoided):
                    self._used.add((entry_id, question.card))
                    if question.card in GIVES_AWAY:
                        self._given_away[entry_id] = GIVES_AWAY[question.card]
                    self.count(question)
                    return question
        return None

    def count(self, question: Question) -> None:
        self._asked.append(question)
        self._kinds_today[question.kind] += 1

    def again(self, question: Question) -> Question:
        """The same question with other options or numbers."""
        entry = self._glossary.entry(question.entry)
        repeat = self._make(entry, question.kind, question.card) or question
        self.count(repeat)
        return repeat

    def go_round_again(self) -> None:
        self._used.clear()
        self._contrasted.clear()

    def _ranked(self, records: Mapping[str, Record], today: int) -> Iterator[str]:
        focus, asked = self._brief.focus, Counter(each.entry for each in self._asked)
        if focus and asked[focus] < FOCUS_SHARE * (len(self._asked) + 1):
            yield focus
        worth = self._measure(records, today)
        others = [entry_id for entry_id in self._terms if entry_id != focus]
        scores = {each: worth(each) * self._luck[each] for each in others}
        if self._brief.purpose != "study":
            # Every entry has one question before any has two.
            for each in others:
                scores[each] -= _COST_OF_ASKING_AGAIN * asked[each]
        yield from sorted(others, key=scores.__getitem__, reverse=True)
        if focus:
            yield focus

    def _measure(self, records: Mapping[str, Record], today: int) -> Callable[[str], float]:
        """What a question on an entry is worth, for this sitting's purpose."""
        brief, place = self._brief, self._glossary.place
        if brief.purpose == "mock":
            return lambda _: 1.0
        beliefs: Mapping[str, Belief] = self._journal.estimate().beliefs
        if brief.purpose == "place":
            sizes = Counter(term.topic for term in self._terms.values())
            asked = Counter(self._terms[each.entry].topic for each in self._asked)
            shares = {topic: asked[topic] / size**0.5 for topic, size in sizes.items()}
            return lambda each: choosing.worth_to_place(
                beliefs[each], place(each).dependants, shares[self._terms[each].topic]
            )

        def worth(entry_id: str) -> float:
            is_starred = entry_id in records and records[entry_id].is_starred
            is_incidental = entry_id in brief.scope.incidental
            matters = choosing.importance(place(entry_id).dependants, is_starred, is_incidental)
            if brief.exam_day is None:
                return matters * choosing.worth_to_review(beliefs[entry_id], today)
            return matters * choosing.worth(beliefs[entry_id], today, brief.exam_day)

        return worth

    def _question_on(
        self, term: Term, record: Record, today: int, avoided: Container[str]
    ) -> Question | None:
        unasked = [
            (kind, card)
            for kind, card in self.options(term, record)
            if (term.id, card) not in self._used
            and card != self._given_away.get(term.id)
            and (term.id, f"{kind} {card}") not in self._impossible
        ]
        if not unasked:
            return None
        entry = self._glossary.entry(term.id)
        with_options = {question.card for question in entry.questions if question.options}
        options = [
            Option(kind, card, is_open=not KINDS[kind].usual_options and card not in with_options)
            for kind, card in unasked
        ]
        for option in sorted(options, key=lambda each: -self._appeal(each, term, record, today)):
            question = self._make(entry, option.kind, option.card)
            if question is None or (question.self_graded and self._brief.purpose == "mock"):
                self._impossible.add((term.id, option.name))
            elif self._is_fresh(question, avoided):
                return question
        return None

    def _appeal(self, option: Option, term: Term, record: Record, today: int) -> float:
        purpose = self._brief.purpose
        if purpose == "mock":
            kinds = Counter(question.kind for question in self._asked)
            return choosing.appeal(option, _NO_RECORD, today, kinds) + self._rng.random() / 2
        score = choosing.appeal(option, record, today, self._kinds_today) + self._rng.random() / 10
        last_try = record.last_try(option.name)
        is_missed = last_try is not None and not last_try.was_right
        is_pair = KINDS[option.kind].usual_options == 2
        is_wanted = (purpose == "missed" and is_missed) or (purpose == "confused" and is_pair)
        return score + _APPEAL_IF_WANTED if is_wanted else score

    def _is_fresh(self, question: Question, avoided: Container[str]) -> bool:
        """A question on two concepts is asked once, and not just after either was explained."""
        pair = frozenset(option.entry for option in question.options if option.entry)
        if len(question.options) != 2 or not pair:
            return True
        if pair in self._contrasted or any(each in avoided for each in pair - {self._brief.focus}):
            return False
        self._contrasted.add(pair)
        return True

    def _make(self, entry: Entry, kind: str, card: str) -> Question | None:
        self._materials.confused_with = self._brief.confused_with.get(entry.id, ())
        try:
            return make_question(self._materials, entry, kind, card, self._rng)
        except GlossgraphError as error:
            self.notes.append(f"A question on {entry.id} was left out: {error}")
            return None

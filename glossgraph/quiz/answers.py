"""The four types of answer. Each marks what a student gives, and writes itself out."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from glossgraph.errors import GlossgraphError
from glossgraph.markup.tree import phrase, text
from glossgraph.model import Nodes
from glossgraph.quiz.grading import Grade
from glossgraph.quiz.numbers import is_close, read_number

AGAIN, HARD, GOOD, EASY = 1, 2, 3, 4
RATINGS = {AGAIN: "Again", HARD: "Hard", GOOD: "Good", EASY: "Easy"}

ON_THE_OTHERS = re.compile(r"\b(?:all|both|none|neither|either|any) of (?:the above|these)\b", re.I)

Render = Callable[[Nodes], str]


class UnreadableAnswer(GlossgraphError, ValueError):
    """The answer is not of the form that the question takes, so it counts for nothing."""


class Attempt(NamedTuple):
    """What a student gave. No text means “I don't know”."""

    text: str
    rating: int | None
    # Says whether a text names an entry.
    grade_name: Callable[[str, str], Grade]


class Verdict(NamedTuple):
    given: str
    rating: int
    # The other concept that a wrong answer named.
    confused_with: str | None = None
    # It is wrong, but near enough to deserve a second try.
    is_near: bool = False
    # What went wrong, if the answer is that of a usual mistake.
    mistake: Nodes = ()


def _verdict(given: str, grade: Grade) -> Verdict:
    return Verdict(given, GOOD if grade.correct else AGAIN, grade.named, grade.is_near)


class Option(NamedTuple):
    text: str
    shown: Nodes
    # The entry that it names, if it is a concept; and how that is related to the right one.
    entry: str = ""
    why_not: Nodes = ()


def has_its_place(option: Option, among: int) -> bool:
    """“3” must be the third option, and “All of these” the last."""
    places = [str(number) for number in range(1, among + 1)]
    return option.text.strip("$") in places or bool(ON_THE_OTHERS.search(option.text))


class Choice(NamedTuple):
    options: Sequence[Option]
    right: int

    @property
    def text(self) -> str:
        return self.options[self.right].text

    @property
    def shown(self) -> Nodes:
        return self.options[self.right].shown

    def mark(self, attempt: Attempt) -> Verdict:
        if not attempt.text:
            return Verdict("", AGAIN)
        by_text = {option.text: option for option in self.options}
        by_number = {str(number): option for number, option in enumerate(self.options, 1)}
        chosen = by_number.get(attempt.text.rstrip(".)")) or by_text.get(attempt.text)
        if chosen is None:
            raise UnreadableAnswer(f"Answer with a number from 1 to {len(self.options)}.")
        if chosen.text == self.text:
            return Verdict(chosen.text, GOOD)
        return Verdict(chosen.text, AGAIN, chosen.entry or None)

    def as_json(self) -> dict[str, object]:
        return {"choices": [option.text for option in self.options], "answer": self.text}

    def for_site(self, html: Render) -> dict[str, object]:
        options = [
            {"text": each.text, "shown": html(each.shown), "entry": each.entry}
            | ({"whyNot": html(each.why_not)} if each.why_not else {})
            for each in self.options
        ]
        is_ordered = any(has_its_place(option, len(options)) for option in self.options)
        return {"type": "choice", "options": options, "right": self.right, "isOrdered": is_ordered}


class Name(NamedTuple):
    entry: str
    text: str

    @property
    def shown(self) -> Nodes:
        return phrase(self.text)

    def mark(self, attempt: Attempt) -> Verdict:
        return _verdict(attempt.text, attempt.grade_name(self.entry, attempt.text))

    def as_json(self) -> dict[str, object]:
        return {"choices": [], "answer": self.text}

    def for_site(self, html: Render) -> dict[str, object]:
        return {"type": "name", "answer": html(self.shown)}


class Trap(NamedTuple):
    """Where a usual mistake leads."""

    value: float
    tolerance: float
    why: Nodes


class Number(NamedTuple):
    value: float
    tolerance: float
    traps: Sequence[Trap] = ()

    @property
    def text(self) -> str:
        is_large_count = abs(self.value) >= 1000 and self.value.is_integer()
        return f"{self.value:.0f}" if is_large_count else f"{self.value:.6g}"

    @property
    def shown(self) -> Nodes:
        return [text(self.text)]

    def mark(self, attempt: Attempt) -> Verdict:
        readings = read_number(attempt.text, self.value)
        if attempt.text and not readings:
            raise UnreadableAnswer("Answer with a number or a sum, such as 0.75, 75% or sqrt(9)/4.")
        if is_close(readings, self.value, self.tolerance):
            return Verdict(attempt.text, GOOD)
        # If two mistakes lead to the same number, either may have been made.
        fallen_into = [
            trap for trap in self.traps if is_close(readings, trap.value, trap.tolerance)
        ]
        mistake = [block for trap in fallen_into for block in trap.why]
        return Verdict(attempt.text, AGAIN, mistake=mistake)

    def as_json(self) -> dict[str, object]:
        return {"choices": [], "answer": self.text, "tolerance": self.tolerance}

    def for_site(self, html: Render) -> dict[str, object]:
        traps = [trap._asdict() | {"why": html(trap.why)} for trap in self.traps]
        return {
            "type": "number",
            "value": self.value,
            "tolerance": self.tolerance,
            "answer": self.text,
            "traps": traps,
        }


class SelfRated(NamedTuple):
    """`text` is the model answer, which the question's explanation shows."""

    text: str

    @property
    def shown(self) -> Nodes:
        return ()

    def mark(self, attempt: Attempt) -> Verdict:
        if attempt.rating not in RATINGS:
            raise UnreadableAnswer("Rate your answer: 1 Again, 2 Hard, 3 Good or 4 Easy.")
        return Verdict(attempt.text, attempt.rating)

    def as_json(self) -> dict[str, object]:
        return {"choices": [], "answer": self.text}

    def for_site(self, html: Render) -> dict[str, object]:
        return {"type": "rated"}


Key = Choice | Name | Number | SelfRated

"""A question, and what a glossary must offer for questions to be made from it."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from glossgraph.markup.maths.tex import Macros
from glossgraph.markup.tree import phrase, plain
from glossgraph.model import WRITTEN, Entry, Exercise, Link, Nodes, Term

# The kinds of question that exercise each card. Written questions are a card each.
KINDS_OF_CARD = {
    "recognise": ("choice", "formula", "contrast"),
    "recall": ("typed", "explain"),
    "calculate": ("calculation",),
}


def kinds_of(card: str) -> tuple[str, ...]:
    return ("written",) if card.startswith(WRITTEN) else KINDS_OF_CARD[card]


class Catalogue(Protocol):
    @property
    def macros(self) -> Macros: ...
    def term(self, name: str) -> Term: ...
    def terms(self) -> Sequence[Term]: ...
    def links(self, name: str) -> Sequence[Link]: ...
    def exercise(self, entry: Entry, seed: int) -> Exercise | None: ...


class Question(NamedTuple):
    """`answer` is the right choice's text, the name, the number, or the model answer."""

    entry: str
    card: str
    kind: str
    blocks: Nodes
    answer: str
    explanation: Nodes
    choices: Sequence[str] = ()
    # The entry that each choice names, where the choices are concepts.
    choice_entries: Sequence[str] = ()
    shown_choices: Sequence[Nodes] = ()
    number: float | None = None
    tolerance: float = 0.0

    @property
    def prompt(self) -> str:
        return plain(self.blocks).strip()

    @property
    def shown_answer(self) -> Nodes:
        is_option = self.answer in self.choices
        return (
            self.shown_choices[self.choices.index(self.answer)]
            if is_option
            else phrase(self.answer)
        )

    @property
    def self_graded(self) -> bool:
        return not self.choices and self.kind in ("explain", "written")

    @property
    def is_typed(self) -> bool:
        return not self.choices and not self.self_graded

    def as_json(self) -> dict[str, object]:
        keys = ("entry", "kind", "prompt", "choices", "answer")
        shown = {key: getattr(self, key) for key in keys}
        return shown | ({"tolerance": self.tolerance} if self.number is not None else {})

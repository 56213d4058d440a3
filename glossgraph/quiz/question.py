"""A question, and what a glossary must offer for questions to be made from it."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from glossgraph.markup.maths.tex import Macros
from glossgraph.markup.tree import plain
from glossgraph.model import Entry, Exercise, Link, Nodes, Term
from glossgraph.quiz.answers import Choice, Key, Name, Number, Option, SelfRated


class Catalogue(Protocol):
    @property
    def macros(self) -> Macros: ...
    def term(self, name: str) -> Term: ...
    def terms(self) -> Sequence[Term]: ...
    def links(self, name: str) -> Sequence[Link]: ...
    def exercise(self, entry: Entry, seed: int) -> Exercise | None: ...


class Question(NamedTuple):
    entry: str
    # What the history knows it by. Questions that give one another away share a card.
    card: str
    kind: str
    blocks: Nodes
    key: Key
    explanation: Nodes

    @property
    def prompt(self) -> str:
        return plain(self.blocks).strip()

    @property
    def answer(self) -> str:
        """The right choice's text, the name, the number, or the model answer."""
        return self.key.text

    @property
    def options(self) -> Sequence[Option]:
        return self.key.options if isinstance(self.key, Choice) else ()

    @property
    def choices(self) -> list[str]:
        return [option.text for option in self.options]

    @property
    def self_graded(self) -> bool:
        return isinstance(self.key, SelfRated)

    @property
    def is_typed(self) -> bool:
        return isinstance(self.key, Name | Number)

    def as_json(self) -> dict[str, object]:
        return {"entry": self.entry, "kind": self.kind, "prompt": self.prompt} | self.key.as_json()

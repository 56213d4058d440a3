"""The questions that an examiner may set: with numbers that students have not been shown."""

import base64
import mimetypes
import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from random import Random

from glossgraph.export.edition import Edition
from glossgraph.export.reading import Facts, Reading
from glossgraph.markup.terminal import spoken
from glossgraph.markup.tree import is_web_address
from glossgraph.model import Entry, Term
from glossgraph.quiz.kinds import KINDS, make_question
from glossgraph.quiz.masking import all_names
from glossgraph.quiz.materials import Materials
from glossgraph.quiz.question import Question
from glossgraph.source.scripts import symbols_spelled

_MOST_DRAWS = 30
_ON_A_KEYBOARD = str.maketrans("‐‑–—−’‘“”×", "-----''\"\"x")


class Bank:
    def __init__(self, edition: Edition) -> None:
        self._attachments, self._reading = edition.attachments, Reading(Facts(edition))
        self.notes = self._reading.notes

    def questions(self, entry: Entry, seed: int) -> list[Question]:
        """One of each kind that the entry has, and its exam questions."""
        fixed = [name for name, kind in KINDS.items() if not kind.runs_code]
        questions = self._reading.questions(entry, seed, fixed) + self.set_for_exams(entry, seed)
        return questions + self.with_new_numbers(entry, seed)

    def set_for_exams(self, entry: Entry, seed: int) -> list[Question]:
        materials = Materials(self._reading, rivals=self._reading)
        for link in entry.exam_links:
            is_local = not link.target and not is_web_address(link.written)
            if is_local and not self._attachments.find(link.path, link.written):
                self.notes.append(
                    f"{link.path}:{link.line}: “{link.written}” is not there to show."
                )
        private = entry._replace(questions=list(entry.exam_questions))
        made = (
            make_question(materials, private, "written", each.card, Random(f"{seed} {each.card}"))
            for each in private.questions
        )
        return [question._replace(kind="exam") for question in made if question]

    def of_kind(self, entry: Entry, seed: int, kind: str) -> list[Question]:
        if kind == "exam":
            return self.set_for_exams(entry, seed)
        if KINDS[kind].runs_code:
            return self.with_new_numbers(entry, seed)
        return self._reading.questions(entry, seed, [kind])

    def with_new_numbers(self, entry: Entry, seed: int) -> list[Question]:
        """A calculation whose answer the site does not show; or at least, not with these words."""
        shown = [
            question
            for public_seed in range(KINDS["calculation"].variants if entry.exercise else 0)
            for question in self._reading.questions(entry, public_seed, ["calculation"])
        ]
        answers, prompts = {each.answer for each in shown}, {each.prompt for each in shown}
        rng, second_best = Random(f"assessment {seed}"), []
        for _ in range(_MOST_DRAWS if shown else 0):
            for question in self._reading.questions(entry, rng.randrange(2**64), ["calculation"]):
                if question.prompt in prompts:
                    continue
                if question.answer not in answers:
                    return [question]
                second_best.append(question)
        if shown and not second_best:
            self.notes.append(
                f"{entry.path}: the calculation was left out: the site shows all of its numbers."
            )
        return second_best[:1]


def typed_forms(term: Term) -> list[str]:
    """Its names, and each as a plain keyboard would give it. A course system forgives no slip."""
    return list(dict.fromkeys(form for name in all_names(term) for form in _forms(spoken(name))))


def _forms(name: str) -> Iterator[str]:
    yield name
    for spelled in (name, re.sub("[⁰¹²³⁴-⁹]+", r"^\g<0>", name)):
        apart = unicodedata.normalize("NFKD", spelled).translate(_ON_A_KEYBOARD)
        plain = re.sub("(?<=[A-Za-z])[\u0300-\u036f]", "", apart)
        plain = " ".join(symbols_spelled(unicodedata.normalize("NFC", plain)).split())
        plain = plain.replace(" -", "-")
        yield from (plain, plain.replace("-", " "))


def inlined(image: Path) -> str:
    """An image within its own address, for a file that can have no others beside it."""
    kind = mimetypes.guess_type(image.name)[0] or "image/png"
    return f"data:{kind};base64,{base64.b64encode(image.read_bytes()).decode()}"


def decimal(number: float) -> str:
    return f"{Decimal(f'{number:.10g}'):f}"

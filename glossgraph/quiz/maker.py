"""Make each kind of question from an entry."""

import re
from collections.abc import Container, Iterator, Sequence
from random import Random

from glossgraph.markup.tree import option_text, paragraph, phrase, plain, strong, text
from glossgraph.model import Entry, Node, Nodes, Term, WrittenQuestion
from glossgraph.quiz.distractors import Distractors
from glossgraph.quiz.masking import BLANK, Mask, content_words, without_echo
from glossgraph.quiz.question import Catalogue, Question, kinds_of

_DEFAULT_TOLERANCE = 0.01
_PRECISION = re.compile(r"decimal|significant|to the nearest|to within|\bround", re.I)
_NAMED_IN_WORDS = re.compile(r"\\(?:text|mathrm|operatorname)\{[A-Za-z][a-z]{3}[^{}]*\} *=")
_POINTER = re.compile(r"(?:see|todo|tbd|redirects? to)\b", re.I)
_FIRST, _SECOND = "‹A›", "‹B›"


def definition(term: Term) -> Node:
    return paragraph(strong(term.title), text(": "), *term.definition)


def _asking(words: str) -> Node:
    return paragraph(("em", "", [text(words)]))


def _quoted(inlines: Nodes) -> Node:
    return ("quote", "", [paragraph(*inlines)])


class QuestionMaker:
    def __init__(self, catalogue: Catalogue, in_scope: Container[str] = ()) -> None:
        """An entry is contrasted with one `in_scope`, if it can be."""
        self._catalogue, self._in_scope = catalogue, in_scope
        self._distractors = Distractors(catalogue)
        self._masked: dict[str, Nodes] = {}
        self._masks: dict[str, Mask] = {}

    def every(self, entry: Entry, rng: Random, kinds: Sequence[str] = ()) -> Iterator[Question]:
        """One question of each kind that the entry allows, and each of its written ones."""
        for card in self._catalogue.term(entry.id).cards:
            for kind in kinds_of(card):
                if (not kinds or kind in kinds) and (question := self.make(entry, card, kind, rng)):
                    yield question

    def make(self, entry: Entry, card: str, kind: str, rng: Random) -> Question | None:
        """None if the entry cannot give a fair question of this kind."""
        term = self._catalogue.term(entry.id)
        if kind in term.skip_questions:
            return None
        if kind == "written":
            written = next((each for each in entry.questions if each.card == card), None)
            return _written(entry, written, rng) if written else None
        if kind == "calculation":
            return self._calculation(entry, rng)
        if kind == "formula":
            return self._formula(term, rng)
        if kind == "contrast":
            return self._contrast(entry, term, rng)
        clue = self._clue(term)
        if not clue:
            return None
        if kind == "choice":
            wrong = self._distractors.choose(term, plain(clue), rng)
            clue = without_echo(clue, term.title, [each.title for each in wrong])
            return _choice(
                term, kind, [_asking("Which concept is this?"), _quoted(clue)], wrong, rng
            )
        if kind == "typed":
            blocks = [_asking("Name the concept."), _quoted(clue)]
            return Question(term.id, card, kind, blocks, term.title, [definition(term)])
        blocks = [_asking("Explain in your own words:"), paragraph(strong(term.title))]
        formula: Nodes = [("display", term.formula, ())] if term.formula else []
        model = [paragraph(*term.definition), *formula]
        return Question(term.id, card, kind, blocks, term.summary, model)

    def _mask(self, term: Term) -> Mask:
        if term.id not in self._masks:
            self._masks[term.id] = Mask(term)
        return self._masks[term.id]

    def _clue(self, term: Term) -> Nodes:
        """The definition without the concept's names; nothing, if that leaves nothing to go on."""
        if term.id not in self._masked:
            clue = self._mask(term).clue(term.definition)
            words = plain(clue)
            is_empty = _POINTER.match(words) or (
                len(words) < 60 and not content_words(words.replace(BLANK, ""))
            )
            self._masked[term.id] = [] if is_empty else clue
        return self._masked[term.id]

    def _formula(self, term: Term, rng: Random) -> Question | None:
        if len(term.formula) < 8:
            return None
        formula = self._mask(term).tex(term.formula)
        if _NAMED_IN_WORDS.match(formula):  # Its own names are blanked, so it is another's formula.
            return None
        blocks = [_asking("Which concept has this formula?"), ("display", formula, ())]
        wrong = self._distractors.choose(term, formula, rng, by_formula=True)
        return _choice(term, "formula", blocks, wrong, rng)

    def _contrast(self, entry: Entry, term: Term, rng: Random) -> Question | None:
        links = [link for link in entry.links if link.kind == "contrast_with" and not link.external]
        rng.shuffle(links)
        for link in sorted(links, key=lambda each: each.target not in self._in_scope):
            other = self._catalogue.term(link.target)
            if other.draft or not other.summary or self._distractors.could_be(term, other):
                continue
            if reason := _blank_both(link.reason, self._mask(term), self._mask(other)):
                # The letters follow the sentence, so that they say nothing of who is asked for.
                asked = _FIRST
                if reason.index(_SECOND) < reason.index(_FIRST):
                    reason = reason.replace(_FIRST, "\0")
                    reason, asked = reason.replace(_SECOND, _FIRST).replace("\0", _SECOND), _SECOND
                blocks = [
                    _asking(f"Tell the two apart: which is {asked}?"),
                    _quoted(phrase(reason)),
                ]
            elif clue := self._clue(term):
                blocks = [_asking("Which of the two is this?"), _quoted(clue)]
            else:
                continue
            question = _choice(term, "contrast", blocks, [other], rng)
            if question and link.reason:
                return question._replace(explanation=[paragraph(*phrase(link.reason))])
            return question
        return None

    def _calculation(self, entry: Entry, rng: Random) -> Question | None:
        exercise = self._catalogue.exercise(entry, rng.randrange(2**32))
        if exercise is None:
            return None
        from glossgraph.markup.parser import parse

        number = round(exercise.answer, 12) + 0.0
        macros = self._catalogue.macros
        blocks, tolerance = parse(exercise.prompt, macros=macros).blocks, exercise.tolerance
        if tolerance is None:
            # Two decimals are enough wherever they hold two figures.
            tolerance = max(abs(number) * _DEFAULT_TOLERANCE, 0.005 * (abs(number) >= 0.1))
            if not _PRECISION.search(exercise.prompt):
                blocks.append(_asking("Three significant figures are enough."))
        return Question(
            entry.id,
            "calculate",
            "calculation",
            blocks,
            f"{number:.0f}" if abs(number) >= 1000 and number.is_integer() else f"{number:.6g}",
            parse(exercise.solution, macros=macros).blocks,
            number=number,
            tolerance=tolerance,
        )


def _blank_both(reason: str, own: Mask, other: Mask) -> str:
    """A reason with both concepts' names replaced by letters; nothing unless it names both."""
    # Where one name lies within the other (kriging, kriging variance), only one order finds both.
    own_first = own.nodes(phrase(reason), "\x02")
    if "\x02" not in plain(own_first):
        return ""
    other_first = other.nodes(phrase(reason), "\x03")
    reason = min(
        plain(other.nodes(own_first, "\x03")), plain(own.nodes(other_first, "\x02")), key=len
    )
    if reason.count("\x02") != 1 or reason.count("\x03") != 1:
        return ""
    return reason.replace("\x02", _FIRST).replace("\x03", _SECOND)


def _choice(
    term: Term, kind: str, blocks: Nodes, wrong: list[Term], rng: Random
) -> Question | None:
    if not wrong:
        return None
    options = rng.sample([term, *wrong], len(wrong) + 1)
    titles, ids = [each.title for each in options], [each.id for each in options]
    shown = list(map(phrase, titles))
    return Question(
        term.id, "recognise", kind, blocks, term.title, [definition(term)], titles, ids, shown
    )


def _written(entry: Entry, written: WrittenQuestion, rng: Random) -> Question:
    options = {option_text(option): option for option in written.options}
    order = _numbers_in_place(rng.sample(list(options), len(options)))
    return Question(
        entry.id,
        written.card,
        "written",
        written.prompt,
        list(options)[written.right] if options else plain(written.explanation).strip(),
        written.explanation,
        order,
        shown_choices=[options[each] for each in order],
    )


def _numbers_in_place(options: list[str]) -> list[str]:
    """An option that reads “3” is put third, so that answering 3 means one thing."""
    for place in range(len(options)):
        for index, option in enumerate(options):
            if option.strip("$") == str(place + 1):
                options[place], options[index] = option, options[place]
                break
    return options

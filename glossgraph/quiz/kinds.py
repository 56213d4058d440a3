"""Every kind of question. To add one, write its maker here and give it a row in `KINDS`."""

import re
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from glossgraph.markup.tree import option_text, paragraph, phrase, plain, strong, text
from glossgraph.model import Entry, Link, Node, Nodes, Term
from glossgraph.quiz.answers import (
    ON_THE_OTHERS,
    Choice,
    Key,
    Name,
    Number,
    Option,
    SelfRated,
    Trap,
)
from glossgraph.quiz.feedback import definition, relation
from glossgraph.quiz.masking import blank_both, without_echo
from glossgraph.quiz.materials import Materials
from glossgraph.quiz.question import Question

_PRECISION = re.compile(r"decimal|significant|to the nearest|to within|\bround", re.I)
_NAMED_IN_WORDS = re.compile(r"\\(?:text|mathrm|operatorname)\{[A-Za-z][a-z]{3}[^{}]*\} *=")
_SHORTEST_FORMULA = 8


class Subject(NamedTuple):
    """What a maker is to ask about, and with."""

    entry: Entry
    term: Term
    card: str
    materials: Materials
    rng: Random


class Made(NamedTuple):
    blocks: Nodes
    key: Key
    explanation: Nodes


class Kind(NamedTuple):
    # The cards on which an entry may have such a question. Histories are kept under these names.
    cards: Callable[[Term], Sequence[str]]
    # Gives None if the entry has no fair question of this kind.
    make: Callable[[Subject], Made | None]
    # It asks only for a name, which takes less understanding than the rest and teaches less.
    only_names: bool = False
    usual_options: int = 0
    is_flashcard: bool = True
    runs_code: bool = False
    # How many of it the site holds for an entry, each with other numbers.
    variants: int = 1


def _asking(words: str) -> Node:
    return paragraph(("em", "", [text(words)]))


def _quoted(inlines: Nodes) -> Node:
    return ("quote", "", [paragraph(*inlines)])


def _among(subject: Subject, blocks: Nodes, wrong: Sequence[Term]) -> Made | None:
    """A choice between the subject and some other concepts."""
    if not wrong:
        return None
    term, catalogue = subject.term, subject.materials.catalogue
    terms = subject.rng.sample([term, *wrong], len(wrong) + 1)
    options = [
        Option(each.title, phrase(each.title), each.id, relation(catalogue, term.id, each.id))
        for each in terms
    ]
    return Made(blocks, Choice(options, terms.index(term)), [definition(term)])


def _choice(subject: Subject) -> Made | None:
    term, materials = subject.term, subject.materials
    if not (clue := materials.clue(term)):
        return None
    wrong = materials.distractors.choose(term, plain(clue), subject.rng)
    clue = without_echo(clue, term.title, [each.title for each in wrong])
    return _among(subject, [_asking("Which concept is this?"), _quoted(clue)], wrong)


def _formula(subject: Subject) -> Made | None:
    term, materials = subject.term, subject.materials
    formula = materials.mask(term).tex(term.formula)
    if _NAMED_IN_WORDS.match(formula):  # Its own names are blanked, so it is another's formula.
        return None
    blocks = [_asking("Which concept has this formula?"), ("display", formula, ())]
    wrong = materials.distractors.choose(term, formula, subject.rng, by_formula=True)
    return _among(subject, blocks, wrong)


def _contrast(subject: Subject) -> Made | None:
    term, materials = subject.term, subject.materials
    links = [link for link in subject.entry.links if link.kind == "contrast_with"]
    links = [link for link in links if not link.external]
    subject.rng.shuffle(links)
    links.sort(key=lambda each: each.target not in materials.in_scope)
    for rival in reversed(materials.confused_with):
        written = [link for link in links if link.target == rival]
        links[:0] = written or [Link("contrast_with", rival, "")]
    for link in links:
        other = materials.catalogue.term(link.target)
        if other.draft or not other.summary or materials.distractors.could_be(term, other):
            continue
        if lettered := blank_both(link.reason, materials.mask(term), materials.mask(other)):
            asking = _asking(f"Tell the two apart: which is {lettered.own_letter}?")
            blocks = [asking, _quoted(phrase(lettered.reason))]
        elif clue := materials.clue(term):
            blocks = [_asking("Which of the two is this?"), _quoted(clue)]
        else:
            continue
        pair = subject.rng.sample([term, other], 2)
        options = [Option(each.title, phrase(each.title), each.id) for each in pair]
        why = paragraph(*phrase(link.reason)) if link.reason else definition(term)
        return Made(blocks, Choice(options, pair.index(term)), [why])
    return None


def _typed(subject: Subject) -> Made | None:
    term = subject.term
    if not (clue := subject.materials.clue(term)):
        return None
    blocks = [_asking("Name the concept."), _quoted(clue)]
    return Made(blocks, Name(term.id, term.title), [definition(term)])


def _explain(subject: Subject) -> Made | None:
    term = subject.term
    if not subject.materials.clue(term):
        return None
    blocks = [_asking("Explain in your own words:"), paragraph(strong(term.title))]
    formula: Nodes = [("display", term.formula, ())] if term.formula else []
    return Made(blocks, SelfRated(term.summary), [paragraph(*term.definition), *formula])


def _written(subject: Subject) -> Made:
    written = next(each for each in subject.entry.questions if each.card == subject.card)
    if not written.options:
        model_answer = SelfRated(plain(written.explanation).strip())
        return Made(written.prompt, model_answer, written.explanation)
    options = [Option(option_text(nodes), nodes) for nodes in written.options]
    order = in_fair_order(options, subject.rng)
    key = Choice(order, order.index(options[written.right]))
    return Made(written.prompt, key, written.explanation)


def in_fair_order(options: Sequence[Option], rng: Random) -> list[Option]:
    """Shuffled; but “3” is third, so that answering 3 means one thing, and “All of these” last."""
    order = rng.sample(options, len(options))
    order.sort(key=lambda each: options.index(each) if ON_THE_OTHERS.search(each.text) else -1)
    for place in range(sum(not ON_THE_OTHERS.search(each.text) for each in order)):
        for index, option in enumerate(order):
            if option.text.strip("$") == str(place + 1):
                order[place], order[index] = option, order[place]
                break
    return order


def _calculation(subject: Subject) -> Made | None:
    catalogue = subject.materials.catalogue
    exercise = catalogue.exercise(subject.entry, subject.rng.randrange(2**32))
    if exercise is None:
        return None
    from glossgraph.markup.parser import parse

    def read(markdown: str) -> list[Node]:
        return parse(markdown, macros=catalogue.macros).blocks

    blocks = read(exercise.prompt)
    if exercise.tolerance is None and not _PRECISION.search(exercise.prompt):
        blocks.append(_asking("Three significant figures are enough."))
    number = round(exercise.answer, 12) + 0.0
    traps = [
        Trap(mistake.answer, exercise.margin(mistake.answer), read(mistake.why))
        for mistake in exercise.mistakes
    ]
    return Made(blocks, Number(number, exercise.margin(number), traps), read(exercise.solution))


def _if_defined(card: str) -> Callable[[Term], Sequence[str]]:
    return lambda term: [card] if term.summary else []


def _if_formula(term: Term) -> Sequence[str]:
    return ["recognise"] if term.summary and len(term.formula) >= _SHORTEST_FORMULA else []


def _if_exercise(term: Term) -> Sequence[str]:
    return ["calculate"] if "exercise" in term.parts else []


KINDS = {
    "choice": Kind(
        _if_defined("recognise"), _choice, only_names=True, usual_options=4, is_flashcard=False
    ),
    "formula": Kind(_if_formula, _formula, only_names=True, usual_options=4, is_flashcard=False),
    "contrast": Kind(_if_defined("recognise"), _contrast, usual_options=2),
    "typed": Kind(_if_defined("recall"), _typed, only_names=True),
    "explain": Kind(_if_defined("recall"), _explain),
    "written": Kind(lambda term: term.written, _written),
    "calculation": Kind(_if_exercise, _calculation, runs_code=True, variants=4),
}


# Either of these shows a concept's name beside its definition, so a sitting asks only one.
GIVES_AWAY = {"recognise": "recall", "recall": "recognise"}


def askable(term: Term) -> Iterator[tuple[str, str]]:
    """The kind and the card of each question that an entry may have."""
    for name, kind in KINDS.items():
        if name not in term.skip_questions:
            yield from ((name, card) for card in kind.cards(term))


def make_question(
    materials: Materials, entry: Entry, kind: str, card: str, rng: Random
) -> Question | None:
    subject = Subject(entry, materials.catalogue.term(entry.id), card, materials, rng)
    made = KINDS[kind].make(subject)
    return Question(entry.id, card, kind, made.blocks, made.key, made.explanation) if made else None


def every_question(
    materials: Materials, entry: Entry, seed: int, kinds: Sequence[str] = ()
) -> list[Question]:
    """One of each that the entry allows: the same for the same seed, whatever else is asked."""
    questions = (
        make_question(materials, entry, kind, card, Random(f"{seed} {entry.id} {kind} {card}"))
        for kind, card in askable(materials.catalogue.term(entry.id))
        if not kinds or kind in kinds
    )
    return [question for question in questions if question]

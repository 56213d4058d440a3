"""Choose the questions for several versions of a paper, alike in topics and forms."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

from glossgraph.export.assessment.bank import Bank
from glossgraph.export.edition import Edition
from glossgraph.quiz.answers import Choice, Name, Number, SelfRated
from glossgraph.quiz.masking import all_names
from glossgraph.quiz.question import Question
from glossgraph.source.names import fold
from glossgraph.source.words import root

# No more entries than this are tried for one place on a paper.
_MOST_TRIED = 60


class Form(NamedTuple):
    section: str
    kinds: Sequence[str]
    answer: type
    marks: int
    # Lines left for the answer.
    room: int


_OPEN = Form("Explanations", ("written", "explain"), SelfRated, marks=3, room=6)
_MULTIPLE = Form("Multiple choice", ("written",), Choice, marks=1, room=0)
_SET_FOR_EXAMS = [form._replace(kinds=("exam",)) for form in (_MULTIPLE, _OPEN)]
# In the order in which they are printed.
FORMS = [
    _MULTIPLE,
    _MULTIPLE._replace(kinds=("contrast", "choice")),
    Form("Name the concept", ("typed",), Name, marks=1, room=1),
    Form("Calculations", ("calculation",), Number, marks=3, room=7),
    _OPEN,
]


class Item(NamedTuple):
    form: Form
    question: Question
    # The concepts that it is about or offers; its words; and the names that it must keep secret.
    concepts: frozenset[str]
    words: str
    secrets: Sequence[str]


def gives_away(one: Item, other: Item) -> bool:
    """In either direction."""
    is_named = any(name in b.words for a, b in ((one, other), (other, one)) for name in a.secrets)
    return is_named or not one.concepts.isdisjoint(other.concepts)


def _stems(words: str) -> str:
    return f" {' '.join(map(root, fold(words).split()))} "


class Setter:
    def __init__(self, edition: Edition, bank: Bank, versions: int, seed: int) -> None:
        self._edition, self._bank, self._seed = edition, bank, seed
        self._entry = cache(edition.entry)
        self.papers: list[list[Item]] = [[] for _ in range(versions)]
        self._topics: dict[str, list[str]] = defaultdict(list)
        for term in Random(seed).sample(edition.terms(), len(edition.by_id)):
            self._topics[term.topic].append(term.id)

    def fill(self, count: int) -> list[list[Item]]:
        """Topics get their share by size. A paper is shorter if no more questions can be fair."""
        topics: Counter[str] = Counter()
        forms: Counter[Form] = Counter()
        exhausted: set[tuple[str, Form]] = set()
        while topics.total() < count:
            # What the author wrote for exams comes first, up to half of the paper.
            is_room = sum(forms[each] for each in _SET_FOR_EXAMS) < count / 2
            by_need = sorted(self._topics, key=lambda t: (topics[t] + 0.5) / len(self._topics[t]))
            places = [
                *product(by_need, _SET_FOR_EXAMS if is_room else []),
                *product(by_need, sorted(FORMS, key=forms.__getitem__)),
            ]
            for topic, form in (place for place in places if place not in exhausted):
                if self._add(topic, form):
                    topics[topic] += 1
                    forms[form] += 1
                    break
                exhausted.add((topic, form))
            else:
                break
        sections = [form.section for form in FORMS]
        return [
            sorted(paper, key=lambda i: sections.index(i.form.section)) for paper in self.papers
        ]

    def _add(self, topic: str, form: Form) -> bool:
        """To every version, or to none."""
        used = Counter(item.question.entry for paper in self.papers for item in paper)
        chosen = []
        for version, paper in enumerate(self.papers):
            fair = (
                item
                for item in self._candidates(topic, form, version, used)
                if not any(gives_away(item, other) for other in paper)
            )
            if not (item := next(fair, None)):
                return False
            chosen.append(item)
            used[item.question.entry] += 1
        for paper, item in zip(self.papers, chosen, strict=True):
            paper.append(item)
        return True

    def _candidates(
        self, topic: str, form: Form, version: int, used: Counter[str]
    ) -> Iterator[Item]:
        """Those on entries that no version has yet come first."""
        ids = [each for each in self._topics[topic] if self._may_have(each, form)]
        for entry_id in sorted(ids, key=used.__getitem__)[:_MOST_TRIED]:
            for kind in form.kinds:
                made = self._bank.of_kind(self._entry(entry_id), 100 * self._seed + version, kind)
                fitting = [each for each in made if isinstance(each.key, form.answer)]
                turn = version % max(len(fitting), 1)
                yield from (self._item(form, each) for each in fitting[turn:] + fitting[:turn])

    def _may_have(self, entry_id: str, form: Form) -> bool:
        parts = self._edition.term(entry_id).parts
        needs = {"exam": "exam questions", "calculation": "exercise"}.get(form.kinds[0])
        return not needs or needs in parts

    def _item(self, form: Form, question: Question) -> Item:
        # A question on a rival would say how the two differ.
        links = self._edition.links(question.entry)
        pairs = ([question.entry, link.target] for link in links if link.kind == "contrast_with")
        rivals = [" ".join(sorted(pair)) for pair in pairs]
        offered = [option.entry for option in question.options if option.entry]
        # If the task is to name or define a concept, any other mention of it is a hint.
        is_about_the_name = question.kind not in ("written", "exam", "calculation")
        names = all_names(self._edition.term(question.entry)) if is_about_the_name else []
        words = _stems(" ; ".join([question.prompt, *question.choices]))
        concepts = frozenset([question.entry, *offered, *rivals])
        return Item(form, question, concepts, words, [_stems(name) for name in names])

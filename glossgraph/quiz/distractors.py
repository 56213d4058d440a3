"""Wrong options: near the answer in the graph, never also right, and no help to a guesser."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, islice
from random import Random
from typing import NamedTuple, Protocol

from rapidfuzz import fuzz

from glossgraph.model import Term
from glossgraph.quiz.grading import loose
from glossgraph.quiz.masking import names_in, stems
from glossgraph.quiz.question import Catalogue
from glossgraph.source.names import fold

WRONG_OPTIONS = 3

# How many of an entry's neighbours, or of all entries, are looked at.
_NEIGHBOURS_DRAWN, _STRANGERS_DRAWN = 8, 40
# And how many of the prompt's words are tried for a name that echoes them.
_STEMS_DRAWN = 12
# Two definitions that are this many per cent alike may be of one concept.
_SAME_DEFINITION = 92
_SYNONYM_CUE = re.compile(
    r"(?:known as|called|referred to as|name for|term for|word for|synonym(?:ous)? \w+|same as|"
    r"short for|abbreviation \w+|aka|a\.k\.a|^see|\(or)\b([^.;:]{1,80})",
)
_OPENING = re.compile(r"An? (?:(?!(?:of|for|that|which|in|to|on|with|from|whose)\b)[\w-]+ ?){1,5}")
_TEX_NOISE = re.compile(r"\\(?:left|right|mathbf|mathrm|operatorname|text|quad|[,;! ])|[\s{}.,]")


class Rivals(Protocol):
    """The ids of the entries that can be offered as options; with `by_formula`, for a formula."""

    def neighbours(self, entry_id: str, by_formula: bool) -> Sequence[str]: ...
    def with_stem(self, stem: str, by_formula: bool) -> Sequence[str]: ...
    def in_topic(self, topic: str | None, by_formula: bool) -> Sequence[str]: ...


class Pool:
    """`Rivals` that are worked out once for many questions."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._neighbours: dict[bool, dict[str, list[str]]] = defaultdict(dict)
        self._may_offer = {
            False: cache(lambda entry_id: _may_offer(catalogue.term(entry_id), by_formula=False)),
            True: cache(lambda entry_id: _may_offer(catalogue.term(entry_id), by_formula=True)),
        }
        self._by_stem: dict[bool, dict[str, list[str]]] = {}
        self._by_topic: dict[tuple[str | None, bool], list[str]] = {}

    def neighbours(self, entry_id: str, by_formula: bool) -> Sequence[str]:
        known = self._neighbours[by_formula]
        if entry_id not in known:
            links = self._catalogue.links(entry_id)
            linked = dict.fromkeys([link.target for link in links if not link.external])
            known[entry_id] = list(filter(self._may_offer[by_formula], linked))
        return known[entry_id]

    def with_stem(self, stem: str, by_formula: bool) -> Sequence[str]:
        """Those with a word in their title that starts so."""
        if by_formula not in self._by_stem:
            by_stem = self._by_stem[by_formula] = {}
            for term in _offerable(self._catalogue.terms(), by_formula):
                for each in stems(term.title):
                    by_stem.setdefault(each, []).append(term.id)
        return self._by_stem[by_formula].get(stem, ())

    def in_topic(self, topic: str | None, by_formula: bool) -> Sequence[str]:
        """With None, in any."""
        if (topic, by_formula) not in self._by_topic:
            terms = _offerable(self._catalogue.terms(), by_formula)
            self._by_topic[topic, by_formula] = [t.id for t in terms if topic in (None, t.topic)]
        return self._by_topic[topic, by_formula]


def _offerable(terms: Iterable[Term], by_formula: bool) -> Iterator[Term]:
    return (term for term in terms if _may_offer(term, by_formula))


def _may_offer(term: Term, by_formula: bool) -> bool:
    """An entry with no definition may be only another name for the answer."""
    has_own_formula = bool(term.formula) and "formula" not in term.skip_questions
    is_defined = bool(term.summary) and not term.summary.startswith("See ")
    return is_defined and not term.draft and (has_own_formula or not by_formula)


class Distractors:
    def __init__(self, catalogue: Catalogue, rivals: Rivals) -> None:
        self._catalogue, self._rivals = catalogue, rivals

    def choose(
        self, answer: Term, prompt: str, rng: Random, by_formula: bool = False
    ) -> list[Term]:
        """Up to three wrong options. Each source of them is tried only while more are wanted."""
        draw = _Draw(self._catalogue, self._rivals, answer, stems(prompt), rng, by_formula)
        chosen: list[Term] = []
        for up_to, source in (
            (1, draw.plausible),
            (WRONG_OPTIONS, draw.echoing),
            (WRONG_OPTIONS, draw.gathered),
            (WRONG_OPTIONS, draw.further_off),
            (WRONG_OPTIONS, draw.strangers),
        ):
            candidates = source()
            while len(chosen) < up_to and (candidate := next(candidates, None)):
                if self._is_fair(candidate, answer, chosen, by_formula):
                    chosen.append(candidate)
        return chosen

    def could_be(self, term: Term, other: Term, by_formula: bool = False) -> bool:
        """Whether `other` might be a right answer to a question on `term`."""
        mine, theirs = _traits(term), _traits(other)
        if term.id == other.id or mine.names & theirs.names:
            return True
        if _calls_itself(mine, theirs) or _calls_itself(theirs, mine):
            return True
        if mine.formula and (
            mine.formula == theirs.formula or (by_formula and _within(mine.formula, theirs.formula))
        ):
            return True
        return fuzz.ratio(term.summary, other.summary, score_cutoff=_SAME_DEFINITION) > 0

    def _is_fair(
        self, candidate: Term, answer: Term, chosen: Sequence[Term], by_formula: bool
    ) -> bool:
        if candidate is answer or candidate in chosen or _is_a(answer, candidate):
            return False
        return not any(self.could_be(each, candidate, by_formula) for each in [answer, *chosen])


class _Draw:
    """The sources of wrong options for one question."""

    def __init__(
        self,
        catalogue: Catalogue,
        rivals: Rivals,
        answer: Term,
        said: frozenset[str],
        rng: Random,
        by_formula: bool,
    ) -> None:
        self._term, self._rivals, self._by_formula = catalogue.term, rivals, by_formula
        self._answer, self._said, self._rng = answer, said, rng
        self._near = self._around(answer)
        # Were the options always the answer's neighbours, it would be the one linked to most.
        is_round_answer = not self._near or not rng.randrange(WRONG_OPTIONS + 2)
        self._gathered = self._near if is_round_answer else self._around(self._near[0])

    def plausible(self) -> Iterator[Term]:
        """What a student might really take for the answer: a neighbour, or else its like."""
        yield from self._near
        yield from self._likest(self._rivals.in_topic(self._answer.topic, self._by_formula))

    def echoing(self) -> Iterator[Term]:
        """Names that echo the prompt as much as the answer's does, so that an echo tells nothing.

        Sometimes no such name exists. To make up for that, one misleads where the answer has none.
        """
        own_stems = sorted(self._said & stems(self._answer.title))
        if not own_stems:
            yield from islice(filter(self._echo, self._gathered + self._near), 1)
            return
        wider = chain(self._gathered, self.further_off())
        yield from (term for term in wider if self._echo(term) >= len(own_stems))
        for stem in own_stems:
            namesakes = self._likest(self._rivals.with_stem(stem, self._by_formula))
            yield from (term for term in namesakes if self._echo(term) >= len(own_stems))
        for stem in self._rng.sample(sorted(self._said), min(len(self._said), _STEMS_DRAWN)):
            echoes = self._likest(self._rivals.with_stem(stem, self._by_formula))
            yield from islice((term for term in echoes if self._echo(term) >= len(own_stems)), 1)

    def gathered(self) -> Iterator[Term]:
        """The neighbours of the answer, or more often those of the first wrong option."""
        yield from self._gathered

    def further_off(self) -> Iterator[Term]:
        for neighbour in self._near:
            yield from self._around(neighbour)
        yield from self._near

    def strangers(self) -> Iterator[Term]:
        for topic in (self._answer.topic, None):
            yield from self._likest(self._rivals.in_topic(topic, self._by_formula))

    def _around(self, term: Term) -> list[Term]:
        """Some neighbours, those of the answer's topic first."""
        drawn = self._drawn(self._rivals.neighbours(term.id, self._by_formula), _NEIGHBOURS_DRAWN)
        return sorted(drawn, key=lambda each: each.topic != self._answer.topic)

    def _likest(self, ids: Sequence[str]) -> list[Term]:
        """Some of these entries, those whose definitions share most with the answer's first."""
        own = stems(self._answer.summary)

        def unlikeness(term: Term) -> float:
            theirs = stems(term.summary)
            # Long names echo more, and would leave the answer the shortest option.
            extra_letters = max(len(term.title) - len(self._answer.title), 0)
            return extra_letters / 200 - len(own & theirs) / (len(own | theirs) or 1)

        return sorted(self._drawn(ids, _STRANGERS_DRAWN), key=unlikeness)

    def _drawn(self, ids: Sequence[str], most: int) -> list[Term]:
        return list(map(self._term, self._rng.sample(ids, min(len(ids), most))))

    def _echo(self, term: Term) -> int:
        return len(self._said & stems(term.title))


class _Traits(NamedTuple):
    names: frozenset[str]
    # What follows “also called” and the like in its definition.
    synonyms: str
    formula: str
    # These two are folded, with a space before each word.
    title: str
    opening: str


def _traits(term: Term) -> _Traits:
    return _traits_of(term.title, tuple(term.aliases), term.summary, term.formula)


@lru_cache(maxsize=16384)
def _traits_of(title: str, aliases: tuple[str, ...], summary: str, formula: str) -> _Traits:
    opening = _OPENING.match(summary)
    return _Traits(
        names=frozenset(map(loose, names_in(title, aliases))),
        synonyms=" ".join(map(loose, _SYNONYM_CUE.findall(summary.lower()))),
        formula=_TEX_NOISE.sub("", formula),
        title=f" {fold(title)}",
        opening=f" {fold(opening[0])} " if opening else "",
    )


def _calls_itself(one: _Traits, other: _Traits) -> bool:
    return bool(one.synonyms) and any(name in one.synonyms for name in other.names if len(name) > 2)


def _is_a(term: Term, other: Term) -> bool:
    """Whether `other` is the wider concept: Kriging, for Simple kriging or “A kriging that”."""
    wider, mine = _traits(other).title, _traits(term)
    return mine.title.endswith(wider) or f"{wider} " in mine.opening


def _within(formula: str, other: str) -> bool:
    """Whether another entry's formula holds this one, whatever its left side is called."""
    right_side = formula.partition("=")[2]
    return (right_side != "" and right_side == other.partition("=")[2]) or formula in other

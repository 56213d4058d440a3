"""What each key of a selection picks from a glossary."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from glossgraph.errors import GlossgraphError
from glossgraph.model import INVERSE, LINK_LABELS, Link, Term
from glossgraph.selection import Picker, nearest_of
from glossgraph.source.names import fold
from glossgraph.units import in_range

if TYPE_CHECKING:
    from glossgraph.glossary import Glossary

BY_HISTORY = ("new", "weak", "known", "missed", "starred", "skipped")
KEYS = ("tag", "term", "before", "after", "near", "unit", "has", "is", *LINK_LABELS)

_HOLDINGS = ("code", "figure", "exercise", "questions")
_OPPOSITE = INVERSE | {inverse: kind for kind, inverse in INVERSE.items()}


def tagged(terms: Sequence[Term], tags: Sequence[str]) -> list[Term]:
    """The terms with any of these tags or topics, however they are spelled."""
    wanted = {fold(tag.lstrip("#")) for tag in tags}
    matching = {tag for tag in all_tags(terms) if fold(tag) in wanted}
    return [term for term in terms if term.topic in matching or matching.intersection(term.tags)]


def all_tags(terms: Iterable[Term]) -> set[str]:
    return {tag for term in terms for tag in (*term.tags, term.topic)}


def pickers(
    glossary: "Glossary",
    by_words: Picker,
    unit_numbers: Callable[[], Mapping[str, int]],
    by_history: Callable[[str], Iterable[str]] | None,
) -> dict[str, Picker]:
    """`by_history` answers `is:weak` and the like. Without it, they are refused."""

    def neighbours(name: str) -> list[Link]:
        return [link for link in glossary.links(name) if not link.external]

    def linking_to(kind: str, name: str) -> list[str]:
        return [link.target for link in neighbours(name) if link.kind == _OPPOSITE[kind]]

    def holding(part: str) -> list[str]:
        if (part := part.lower()) not in _HOLDINGS:
            advice = nearest_of(f"has:{part}", [f"has:{each}" for each in _HOLDINGS])
            raise GlossgraphError(f"There is no has:{part}. {advice}")
        terms = glossary.terms()
        return [t.id for t in terms if (t.written if part == "questions" else part in t.parts)]

    def being(state: str) -> Iterable[str]:
        if (state := state.lower()) == "draft":
            return [term.id for term in glossary.terms() if term.draft]
        if state not in BY_HISTORY:
            advice = nearest_of(f"is:{state}", [f"is:{each}" for each in ("draft", *BY_HISTORY)])
            raise GlossgraphError(f"There is no is:{state}. {advice}")
        if by_history is None:
            raise GlossgraphError(f"is:{state} needs a student's history, which is not used here.")
        return by_history(state)

    def in_unit(written: str) -> list[str]:
        wanted = in_range(written, len(glossary.settings.units))
        return [entry_id for entry_id, number in unit_numbers().items() if number in wanted]

    return {
        "": by_words,
        "tag": lambda tag: [term.id for term in glossary.terms(tag)],
        "term": lambda name: [glossary.term(name).id],
        "before": glossary.before,
        "after": glossary.after,
        "near": lambda name: [link.target for link in neighbours(name)],
        "unit": in_unit,
        "has": holding,
        "is": being,
    } | {kind: partial(linking_to, kind) for kind in LINK_LABELS}

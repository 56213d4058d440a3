"""Which entries a quiz or an exam covers."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from glossgraph.errors import GlossgraphError
from glossgraph.glossary import Glossary
from glossgraph.model import Term
from glossgraph.picking import BY_HISTORY, tagged
from glossgraph.study.events import Exam

Query = Callable[[str], Sequence[Term]]

_WHERE = "where"


class Scope(NamedTuple):
    terms: list[Term]
    # Those that are in it only because others require them.
    incidental: frozenset[str] = frozenset()
    notes: Sequence[str] = ()


def chosen(
    glossary: Glossary, query: Query, terms: Sequence[Term], tags: Sequence[str], where: str | None
) -> list[Term]:
    """The terms and the tags' entries, or else all; and of those, what the selection picks."""
    named = [*terms, *(glossary.terms(tags) if tags or not terms else [])]
    picked = None if where is None else {term.id for term in query(where)}
    return list({term.id: term for term in named if picked is None or term.id in picked}.values())


def with_members(glossary: Glossary, query: Query, exam: Exam) -> Exam:
    """Note what an exam's scope is today, so that it can be found again after any rename."""
    sources = {f"tag:{tag}": glossary.terms(tag) for tag in exam.tags}
    sources |= {f"term:{name}": [glossary.term(name)] for name in exam.terms}
    sources |= {_WHERE: list(query(exam.where))} if exam.where else {}
    members = {
        source: [glossary.identities.known_as(term.id) for term in terms]
        for source, terms in sources.items()
    }
    return exam._replace(members=members, revision=glossary.revision)


def exam_scope(glossary: Glossary, exam: Exam | None) -> Scope:
    """An exam's tags, terms and selection, with their prerequisites."""
    terms = [term for term in glossary.terms() if not term.draft]
    if not exam or not (exam.tags or exam.terms or exam.where):
        return Scope(terms)
    notes: list[str] = []
    sources = [f"tag:{tag}" for tag in exam.tags] + [f"term:{name}" for name in exam.terms]
    goals = {each for source in sources for each in _members_now(glossary, exam, source, notes)}
    if exam.where:
        picked = _members_now(glossary, exam, _WHERE, notes)
        goals = goals & picked if sources else picked
    if not goals:
        notes.append("Nothing of the exam's scope is left, so the plan covers the whole glossary.")
        return Scope(terms, notes=notes)
    needed = _with_prerequisites(glossary, goals)
    return Scope([term for term in terms if term.id in needed], frozenset(needed - goals), notes)


def _members_now(glossary: Glossary, exam: Exam, source: str, notes: list[str]) -> set[str]:
    """The entries that one part of an exam's scope stands for now."""
    members = exam.members.get(source, ())
    # Units are in the settings, which may change while the entries do not.
    if exam.revision == glossary.revision and "unit:" not in exam.where.lower():
        return {known.id for known in members}
    key, _, name = source.partition(":")
    now: Iterable[Term] = []
    if key == "tag":
        now = tagged(glossary.terms(), [name])
        if not now:
            fate = "the entries that had it stay in the scope" if members else "set the scope again"
            notes.append(f"No entry has the tag “{name}” any more; {fate}.")
    elif key == "term" and not members:
        now = filter(None, [glossary.find(name)])
    # What the student was weak in when the exam was set stays in it as they learn.
    elif key == _WHERE and not any(f"is:{state}" in exam.where.lower() for state in BY_HISTORY):
        try:
            now = glossary.query(exam.where)
        except GlossgraphError:
            notes.append("The exam's selection no longer works; what it picked stays in the scope.")
    owners = (glossary.identities.owner(known) for known in members)
    return {term.id for term in now} or set(filter(None, owners))


def _with_prerequisites(glossary: Glossary, goals: set[str]) -> set[str]:
    """From the prerequisites that the index has stored, as a quiz must start without NetworkX."""
    needed, added = set(goals), goals
    while added:
        added = {each for entry_id in added for each in glossary.place(entry_id).requires} - needed
        needed |= added
    return needed

"""Every check, in one pass over the index."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from glossgraph.checks.course import settings_problems, taught_too_early
from glossgraph.checks.mentions import unlinked_mentions
from glossgraph.errors import GlossgraphError
from glossgraph.graph.network import Network
from glossgraph.index.snapshot import Snapshot
from glossgraph.markup.tree import is_web_address
from glossgraph.model import Mention, Problem, Term, WrittenLink
from glossgraph.quiz.kinds import KINDS
from glossgraph.source.code import find_code
from glossgraph.source.embeds import part_named
from glossgraph.source.files import Attachments
from glossgraph.source.names import fold, fragment_of, id_from, page_path
from glossgraph.source.settings import read_settings
from glossgraph.units import Syllabus

Nearest = Callable[[str, int], list[Term]]


def check(
    root: Path,
    index: Snapshot,
    network: Network,
    nearest: Nearest,
    syllabus: Syllabus,
    suggest: bool,
) -> list[Problem]:
    links = index.links.written()
    attachments, settings = Attachments(root), read_settings(root)
    problems = [
        *settings_problems(root, settings, syllabus),
        *taught_too_early(settings, syllabus, links),
        *index.problems(),
        *_broken_links(links, nearest, attachments),
        *_broken_links(_in_exam_questions(index), nearest, attachments),
        *_missing_images(index, attachments),
        *_duplicates(index),
        *_cycles(network, links),
        *_isolated(index, links),
    ]
    for term in index.terms().values():
        problems += _contents(root, index, term)
    if suggest:
        problems += (_suggestion(index, each) for each in unlinked_mentions(root, index))
    return sorted(set(problems))


def _suggestion(index: Snapshot, mention: Mention) -> Problem:
    title = index.terms()[mention.target].title
    message = f"this mentions “{title}”; link it as [[{mention.target}]]"
    return Problem(mention.path, mention.line, "warning", message)


def _in_exam_questions(index: Snapshot) -> list[WrittenLink]:
    terms = (term for term in index.terms().values() if "exam questions" in term.parts)
    links = (link for term in terms for link in index.entry(term).exam_links)
    return [each for each in links if each.written[0] != "#" and not is_web_address(each.written)]


def _broken_links(
    links: list[WrittenLink], nearest: Nearest, attachments: Attachments
) -> Iterator[Problem]:
    @cache
    def advice(written: str) -> str:
        found = nearest(page_path(written).rpartition("/")[2], 1)
        return f"did you mean “{found[0].id}”?" if found else "write that entry, or remove the link"

    for link in links:
        if link.target == link.source and link.kind != "mentions":
            yield Problem(link.path, link.line, "error", f"{link.kind} names this entry itself")
        elif link.target is None and not attachments.find(link.path, link.written):
            message = f"no entry is called “{link.written}”; {advice(link.written)}"
            if link.kind == "mentions" and link.label:
                message = f"the template tag for “{link.written}” names no entry; its text is shown"
                yield Problem(link.path, link.line, "warning", message)
            else:
                yield Problem(link.path, link.line, "error", message)


def _duplicates(index: Snapshot) -> Iterator[Problem]:
    namings = index.namings()
    owners: dict[str, dict[str, str]] = defaultdict(dict)
    for entry_id, naming in namings.items():
        if naming.declared_id not in ("", entry_id):
            other = namings[naming.declared_id].path
            message = f"{other} has the id “{naming.declared_id}” too; change one"
            yield Problem(naming.path, _line(index, entry_id, "id"), "error", message)
        page = id_from(page_path(naming.path))
        if not naming.declared_id and entry_id not in (page, page.rpartition("/")[2]):
            message = f"{namings[page].path} has the id “{page}” too; change one"
            yield Problem(naming.path, 1, "error", message)
        named = [("title", naming.title), *(("aliases", alias) for alias in naming.aliases)]
        for key, name in named + [("former_ids", former) for former in naming.former_ids]:
            # Only case tells σ from Σ, and that is enough.
            claims = owners[name if len(name) < 3 else fold(name)]
            claims.setdefault(entry_id, naming.path)
            first = next(iter(claims.values()))
            if key == "former_ids" and name in namings:
                continue  # A new entry has taken the name, and so its links.
            if first != naming.path:
                message = f"“{name}” also names {first}, so a link to it is ambiguous; change one"
                yield Problem(naming.path, _line(index, entry_id, key), "warning", message)


def _line(index: Snapshot, entry_id: str, key: str) -> int:
    return int(index.document(entry_id)["lines"].get(key, 1))


def _cycles(network: Network, links: list[WrittenLink]) -> Iterator[Problem]:
    written = {(link.source, link.target): link for link in links if link.kind == "requires"}
    for cycle in network.prerequisites.cycles():
        link = written[cycle[0], cycle[1]]
        message = f"prerequisites go round in a cycle: {' → '.join(cycle)}; remove one link"
        yield Problem(link.path, link.line, "error", message)


def _isolated(index: Snapshot, links: list[WrittenLink]) -> Iterator[Problem]:
    joins = [link for link in links if link.target not in (None, link.source)]
    linked = {link.source for link in joins} | {link.target for link in joins}
    terms = index.terms()
    for term in terms.values():
        if term.id not in linked and len(terms) > 1:
            yield Problem(term.path, 1, "warning", "no link leads to or from this entry; add one")


def _contents(root: Path, index: Snapshot, term: Term) -> Iterator[Problem]:
    document = index.document(term.id)
    lines = document["lines"]
    for kind in set(term.skip_questions) - set(KINDS):
        message = f"skip_questions: there is no kind “{kind}”; the kinds are {', '.join(KINDS)}"
        yield Problem(term.path, lines["skip_questions"], "error", message)
    for key in ("code", "figure", "exercise"):
        if document[key]:
            try:
                find_code(root, document[key])
            except GlossgraphError as error:
                yield Problem(term.path, lines[key], "error", f"{key}: {error}")
    for written, line in document["embeds"]:
        other = term.id if written.startswith("#") else document["targets"].get(written)
        fragment = fragment_of(written)
        if other and fragment and not part_named(index.document(other)["blocks"], fragment):
            message = f"{index.terms()[other].path} has no “{fragment}” to embed; a link is shown"
            yield Problem(term.path, line, "warning", message)


def _missing_images(index: Snapshot, attachments: Attachments) -> Iterator[Problem]:
    for path, line, written in index.images():
        if not is_web_address(written) and not attachments.find(path, written):
            message = f"there is no image “{written}” in the glossary's folder"
            yield Problem(path, line, "error", message)

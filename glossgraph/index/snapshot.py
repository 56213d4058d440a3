"""Everything that is read from one version of the index, apart from search."""

import json
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from functools import cache, cached_property
from typing import Any, NamedTuple

from glossgraph.index.database import Database, Rebuilt
from glossgraph.index.words import COLUMNS, word_count
from glossgraph.markup.tree import is_web_address, plain
from glossgraph.model import (
    INVERSE,
    LINK_LABELS,
    Edge,
    Entry,
    Link,
    Listed,
    Place,
    Problem,
    Publication,
    Spot,
    Term,
    WrittenLink,
    WrittenQuestion,
)
from glossgraph.source.embeds import Embedding, Source
from glossgraph.source.names import Name, Naming, Rank, by_closeness, composed, fold, resolve
from glossgraph.source.scripts import searchable

_LINKS = """(SELECT position, link.number AS source_number, link.target AS target_number,
        source.id AS source, source.title AS source_title, source.path AS path,
        target.id AS target, target.title AS title, kind, reason, written, label, line
    FROM link JOIN entry source USING (number)
    LEFT JOIN entry target ON target.number = link.target)"""
_DOCUMENTS = """(SELECT id, content, naming, (
        SELECT json_group_object(written, target.id) FROM link
        JOIN entry target ON target.number = link.target
        WHERE link.number = source.number AND kind = 'mentions'
    ) AS targets FROM document JOIN entry source USING (number))"""
_KIND_ORDER = {kind: position for position, kind in enumerate(LINK_LABELS)}


class _TermRow(NamedTuple):
    id: str
    title: str
    summary: str
    topic: str
    draft: int
    path: str
    formula: str
    packed_definition: str
    lists: str


class _LinkRow(NamedTuple):
    source: str
    source_title: str
    kind: str
    target: str | None
    title: str
    reason: str
    written: str
    label: str


class _DocumentRow(NamedTuple):
    content: str
    naming: str
    targets: str


class _PlaceRow(NamedTuple):
    id: str
    depth: int
    dependants: int
    requires: str
    nearest: str


def names_under(index: Database, key: str) -> list[Name]:
    return index.named(Name, "name JOIN entry ON number = entry WHERE key = ?", key)


class Snapshot:
    def __init__(self, index: Database) -> None:
        self._index = index
        self._terms: dict[str, Term] = {}
        self._has_all_terms = False
        self._links: dict[str, list[Link]] = {}
        self._has_all_links = False
        self._ids: dict[int, str] = {}

    @cached_property
    def revision(self) -> str:
        return str(self._index.column("SELECT revision FROM state")[0])

    def terms(self) -> dict[str, Term]:
        """Every entry by id, in alphabetical order of title."""
        if not self._has_all_terms:
            self._terms = {term.id: term for term in self._read_terms("ORDER BY sort_key, id")}
            self._has_all_terms = True
        return self._terms

    def term(self, entry_id: str) -> Term | None:
        if entry_id not in self._terms and not self._has_all_terms:
            self._terms |= {term.id: term for term in self._read_terms("WHERE id = ?", entry_id)}
        return self._terms.get(entry_id)

    def listing(self) -> list[Listed]:
        return self._index.named(Listed, "entry ORDER BY sort_key, id")

    def numbered(self, numbers: Sequence[int]) -> list[Term]:
        return [term for number in numbers for term in self._read_terms("WHERE number = ?", number)]

    def numbered_in_order(self, numbers: Sequence[int]) -> list[Term]:
        clause = "WHERE number IN (SELECT value FROM json_each(?)) ORDER BY sort_key, id"
        return self._read_terms(clause, json.dumps(numbers))

    def ids(self) -> dict[int, str]:
        """By number."""
        self._ids = self._ids or dict(self._index.rows("SELECT number, id FROM entry"))
        return self._ids

    def text_of(self, entry_id: str) -> str:
        """An entry's prose, without its code."""
        blocks = self.document(entry_id)["blocks"]
        return plain([block for block in blocks if block[0] != "fence"])

    def _read_terms(self, clause: str, *parameters: object) -> list[Term]:
        rows = self._index.named(_TermRow, f"entry {clause}", *parameters)
        try:
            all_lists = self._index.decoded([row.lists for row in rows])
        except Rebuilt:
            return self._read_terms(clause, *parameters)
        return [
            Term(
                id=row.id,
                title=row.title,
                summary=row.summary,
                topic=row.topic,
                draft=bool(row.draft),
                path=row.path,
                formula=row.formula,
                packed_definition=row.packed_definition,
                **lists,
            )
            for row, lists in zip(rows, all_lists, strict=True)
        ]

    def names(self, key: str) -> list[Name]:
        return names_under(self._index, key)

    def spoken_names(self) -> list[tuple[str, str]]:
        """Each name that a student might give, with its entry's id."""
        query = "SELECT text, id FROM name JOIN entry ON number = entry WHERE rank IN (?, ?, ?, ?)"
        return self._index.rows(query, Rank.ID, Rank.TITLE, Rank.ALIAS, Rank.PART)

    def has_word(self, word: str) -> bool:
        query = "SELECT 1 FROM words WHERE words MATCH ? LIMIT 1"
        phrases = searchable(f'"{word}" OR "{word}s"')
        return word.isprintable() and '"' not in word and bool(self._index.rows(query, phrases))

    def find(self, typed: str, source_path: str = "") -> Term | None:
        """The entry that a link with this target would lead to."""
        name = resolve(typed, source_path, self.names)
        return self.numbered([name.entry])[0] if name else None

    def find_loosely(self, typed: str) -> Term | None:
        """An entry known by part of its title, its initials or without hyphens, if only one is."""
        key = fold(typed)
        names = by_closeness(composed(typed), self.names(key.replace(" ", "")) + self.names(key))
        numbers = {name.entry for name in names if name.rank <= Rank.PART}
        if not numbers and (len(key) > 2 or typed.isupper()):
            numbers = {name.entry for name in names}
        return self.numbered(list(numbers))[0] if len(numbers) == 1 else None

    def namings(self) -> dict[str, Naming]:
        packed = dict(self._index.rows("SELECT id, naming FROM entry ORDER BY path"))
        with suppress(Rebuilt):
            decoded = self._index.decoded(list(packed.values()))
            return {each: Naming(**fields) for each, fields in zip(packed, decoded, strict=True)}
        return self.namings()

    def sketches(self) -> dict[str, str]:
        return dict(self._index.rows("SELECT id, sketch FROM entry"))

    def publications(self) -> dict[str, Publication]:
        read = cache(lambda packed: Publication(**json.loads(packed)))
        rows = self._index.rows("SELECT id, publication FROM entry")
        return {entry_id: read(packed) for entry_id, packed in rows}

    def places(self) -> dict[str, Place]:
        rows = self._index.named(_PlaceRow, "place")
        with suppress(Rebuilt):
            requires = self._index.decoded([row.requires for row in rows])
            nearest = self._index.decoded([row.nearest for row in rows])
            return {
                row.id: Place(row.depth, row.dependants, needs, near)
                for row, needs, near in zip(rows, requires, nearest, strict=True)
            }
        return self.places()

    def document(self, entry_id: str) -> dict[str, Any]:
        """What the reader stored, with the former ids and where the body's links lead."""
        [row] = self._index.named(_DocumentRow, f"{_DOCUMENTS} WHERE id = ?", entry_id)
        with suppress(Rebuilt):
            content, naming, targets = self._index.decoded([row.content, row.naming, row.targets])
            return {**content, "former_ids": naming["former_ids"], "targets": targets}
        return self.document(entry_id)

    def digests(self) -> dict[str, str]:
        """For each entry, a text that changes with its file and with where its links lead."""
        targets = """SELECT group_concat(ifnull(target.id, '')) FROM link
            LEFT JOIN entry target ON target.number = link.target
            WHERE link.number = entry.number"""
        query = f"SELECT id, digest || ifnull(({targets}), '') FROM entry JOIN file USING (number)"
        return dict(self._index.rows(query))

    def text_sizes(self) -> dict[str, tuple[int, int]]:
        """Each entry's number, and how many words it has."""
        query = "SELECT entry.id, number, sz FROM entry JOIN words_docsize s ON s.id = number"
        rows = self._index.rows(query)
        return {entry_id: (number, word_count(sizes)) for entry_id, number, sizes in rows}

    def occurrences(self, numbers: Sequence[int] | None) -> list[tuple[str, str]]:
        """Each word of these entries (or all), and its places, as `field:offset`.

        A field is an entry's number × the number of columns + the column.
        """
        self._index.rows(
            "CREATE VIRTUAL TABLE IF NOT EXISTS temp.places USING fts5vocab(main, words, instance)"
        )
        among = "" if numbers is None else f"WHERE +doc IN ({','.join(map(str, numbers))})"
        cases = " ".join(f"WHEN '{name}' THEN {index}" for index, name in enumerate(COLUMNS))
        place = f"{len(COLUMNS)} * doc + CASE col {cases} END"
        place = f"({place}) || ':' || offset"
        query = f"SELECT term, group_concat({place}) FROM places {among} GROUP BY term"
        return self._index.rows(query)

    def entry(self, term: Term, within: Container[str] | None = None) -> Entry:
        """`within` limits the entries that the body's links and embeds may lead to."""

        def source(entry_id: str, document: dict[str, Any]) -> Source:
            targets = {
                written: target
                for written, target in document["targets"].items()
                if within is None or target in within
            }
            return Source(self.term(entry_id) or term, document["blocks"], targets)

        document = self.document(term.id)
        own = source(term.id, document)
        blocks = own.blocks
        questions = [WrittenQuestion(*question) for question in document["questions"]]
        embedding = Embedding(own, lambda other: source(other, self.document(other)))
        if document["embeds"]:
            blocks, questions = embedding.blocks(blocks), list(map(embedding.question, questions))
        return Entry(
            id=term.id,
            title=term.title,
            summary=term.summary,
            tags=term.tags,
            aliases=term.aliases,
            topic=term.topic,
            draft=term.draft,
            path=term.path,
            former_ids=document["former_ids"],
            body=document["body"],
            blocks=blocks,
            example=document["example"],
            code=document["code"],
            figure=document["figure"],
            exercise=document["exercise"],
            questions=questions,
            references=[(title, url) for title, url in document["references"]],
            links=self.links(term.id),
            targets=embedding.targets,
            embedded=embedding.embedded,
            exam_questions=[WrittenQuestion(*each) for each in document["exam questions"]],
            exam_links=[self._exam_link(term, *each) for each in document["exam links"]],
        )

    def _exam_link(self, term: Term, kind: str, written: str, line: int) -> WrittenLink:
        other = self.find(written, term.path) if kind != "image" else None
        return WrittenLink(term.id, term.path, line, "mentions", written, other and other.id, "")

    def links(self, entry_id: str) -> list[Link]:
        if entry_id not in self._links and not self._has_all_links:
            number = "(SELECT number FROM entry WHERE id = ?1)"
            source = f"{_LINKS} WHERE source_number = {number} OR target_number = {number}"
            rows = self._index.named(_LinkRow, f"{source} ORDER BY position", entry_id)
            self._links[entry_id] = _both_ends(rows).get(entry_id, [])
        return self._links.get(entry_id, [])

    def all_links(self) -> dict[str, list[Link]]:
        if not self._has_all_links:
            self._links = _both_ends(self._index.named(_LinkRow, f"{_LINKS} ORDER BY position"))
            self._has_all_links = True
        return self._links

    def edges(self) -> list[Edge]:
        """Each link between two entries, as written."""
        return self._index.named(
            Edge,
            f"(SELECT source, target, kind, max(reason) AS reason FROM {_LINKS} "
            "WHERE source_number != target_number GROUP BY 1, 2, 3)",
        )

    def pairs(self, kind: str) -> list[tuple[str, str]]:
        """The two ends of each link of a kind. This is all that most walks need, and is quick."""
        ids = self.ids()
        query = "SELECT number, target FROM link WHERE kind = ? AND number != +target"
        return [(ids[source], ids[target]) for source, target in self._index.rows(query, kind)]

    def written_links(self, unresolved_only: bool = False) -> list[WrittenLink]:
        which = "WHERE target IS NULL" if unresolved_only else ""
        links = self._index.named(WrittenLink, f"{_LINKS} {which} ORDER BY position")
        return [link for link in links if not is_web_address(link.written)]

    def images(self) -> list[Spot]:
        """Each image's path, as written."""
        source = "(SELECT path, line, written AS what FROM image JOIN entry USING (number))"
        return self._index.named(Spot, source)

    def unshown(self) -> list[Spot]:
        """Each formula, template tag or the like that readers go without."""
        source = "(SELECT path, line, unshown AS what FROM problem WHERE unshown != '')"
        return self._index.named(Spot, source)

    def problems(self, left_out_only: bool = False) -> list[Problem]:
        source = "problem WHERE left_out >= ? ORDER BY path, line"
        return self._index.named(Problem, source, left_out_only)


def _both_ends(rows: Iterable[_LinkRow]) -> dict[str, list[Link]]:
    """Each entry's links, by kind and title, once each however often they were written."""
    seen: dict[str, dict[tuple[str, str], Link]] = defaultdict(dict)
    for row in rows:
        source, kind, target, reason = row.source, row.kind, row.target, row.reason
        if target is None and row.label and kind != "mentions":
            seen[source][kind, row.written] = Link(kind, row.written, row.label, reason, True)
        elif target is not None and target != source:
            # An entry's own reason comes before one written at the other end.
            if reason or (kind, target) not in seen[source]:
                seen[source][kind, target] = Link(kind, target, row.title, reason)
            back = INVERSE[kind]
            known = seen[target].get((back, source))
            if known is None or not known.reason:
                seen[target][back, source] = Link(back, source, row.source_title, reason)
    return {
        entry_id: sorted(links.values(), key=_reading_order) for entry_id, links in seen.items()
    }


def _reading_order(link: Link) -> tuple[int, str, str]:
    return _KIND_ORDER[link.kind], link.title.casefold(), link.target

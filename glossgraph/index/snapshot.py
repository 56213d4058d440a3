"""The entries in one version of the index."""

import json
from collections.abc import Container, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from glossgraph.index.database import Database, Rebuilt
from glossgraph.index.links import Links
from glossgraph.markup.tree import plain
from glossgraph.model import (
    Entry,
    Listed,
    Place,
    Problem,
    Spot,
    Term,
    WrittenLink,
    WrittenQuestion,
)
from glossgraph.source.embeds import Embedding, Source
from glossgraph.source.names import Name, Naming, Rank, by_closeness, composed, fold, resolve
from glossgraph.source.scripts import searchable

_DOCUMENTS = """(SELECT id, content, naming, (
        SELECT json_group_object(written, target.id) FROM link
        JOIN entry target ON target.number = link.target
        WHERE link.number = source.number AND kind = 'mentions'
    ) AS targets FROM document JOIN entry source USING (number))"""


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
        self._ids: dict[int, str] = {}
        self.links = Links(index, self.ids)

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
            links=self.links.of(term.id),
            targets=embedding.targets,
            embedded=embedding.embedded,
            exam_questions=[WrittenQuestion(*each) for each in document["exam questions"]],
            exam_links=[self._exam_link(term, *each) for each in document["exam links"]],
        )

    def _exam_link(self, term: Term, kind: str, written: str, line: int) -> WrittenLink:
        other = self.find(written, term.path) if kind != "image" else None
        return WrittenLink(term.id, term.path, line, "mentions", written, other and other.id, "")

    def images(self) -> list[Spot]:
        """Each image's path, as written."""
        source = "(SELECT path, line, written AS what FROM image JOIN entry USING (number))"
        return self._index.named(Spot, source)

    def problems(self, left_out_only: bool = False) -> list[Problem]:
        source = "problem WHERE left_out >= ? ORDER BY path, line"
        return self._index.named(Problem, source, left_out_only)

"""Everything that is read from the index, apart from search."""

import json
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from glossgraph.errors import UnknownTerm
from glossgraph.index.store import Store
from glossgraph.markup.tree import is_web_address, paragraph, text
from glossgraph.model import (
    INVERSE,
    LINK_LABELS,
    Entry,
    Link,
    Node,
    Problem,
    Publication,
    Term,
    WrittenQuestion,
)
from glossgraph.source.embeds import WRITTEN_IN, lifted, part_named, with_embeds
from glossgraph.source.names import (
    Name,
    Naming,
    Rank,
    by_closeness,
    composed,
    fold,
    fragment_of,
    resolve,
)
from glossgraph.source.scripts import searchable

NAMES_UNDER_KEY = (
    "SELECT rank, text, entry, path FROM name JOIN entry ON number = entry WHERE key = ?"
)
_TERMS = (
    "SELECT id, title, summary, topic, draft, path, formula, packed_definition, lists FROM entry"
)
_LINKS = """SELECT source.id, source.title, kind, target.id, target.title, reason, written, label
    FROM link JOIN entry source USING (number)
    LEFT JOIN entry target ON target.number = link.target"""
_DOCUMENT = """SELECT content, naming, (
        SELECT json_group_object(written, target.id) FROM link
        JOIN entry target ON target.number = link.target
        WHERE link.number = source.number AND kind = 'mentions'
    ) FROM document JOIN entry source USING (number) WHERE id = ?"""
_KIND_ORDER = {kind: position for position, kind in enumerate(LINK_LABELS)}


class WrittenLink(NamedTuple):
    """A link where it was written. `target` is None if it leads to no entry."""

    source: str
    path: str
    line: int
    kind: str
    written: str
    target: str | None
    label: str


class Queries:
    """Remembers what it has read, so a refreshed store needs a new one."""

    def __init__(self, store: Store) -> None:
        self._store, self._rows = store, store.rows
        self._terms: dict[str, Term] = {}
        self._has_all_terms = False
        self._links: dict[str, list[Link]] = {}
        self._has_all_links = False

    def revision(self) -> str:
        return str(self._rows("SELECT revision FROM state")[0][0])

    def terms(self) -> dict[str, Term]:
        """Every entry by id, in alphabetical order of title."""
        if not self._has_all_terms:
            self._terms = {term.id: term for term in self._read_terms("ORDER BY sort_key, id")}
            self._has_all_terms = True
        return self._terms

    def term(self, entry_id: str) -> Term | None:
        if entry_id not in self._terms and not self._has_all_terms:
            self._terms.update(
                (term.id, term) for term in self._read_terms("WHERE id = ?", entry_id)
            )
        return self._terms.get(entry_id)

    def titles(self) -> list[tuple[str, str, str]]:
        """The id, title and topic of every entry: all that a long list needs."""
        return self._rows("SELECT id, title, topic FROM entry ORDER BY sort_key, id")

    def numbered(self, numbers: Sequence[int]) -> list[Term]:
        return [term for number in numbers for term in self._read_terms("WHERE number = ?", number)]

    def _read_terms(self, clause: str, *parameters: object) -> list[Term]:
        rows = self._rows(f"{_TERMS} {clause}", parameters)
        lists = self._decoded(f"[{','.join(row[-1] for row in rows)}]")
        if lists is None:
            return self._read_terms(clause, *parameters)
        return [
            Term(
                name,
                title,
                summary,
                tags,
                aliases,
                topic,
                bool(draft),
                path,
                formula,
                cards,
                skipped,
                packed,
            )
            for (name, title, summary, topic, draft, path, formula, packed, _), (
                tags,
                aliases,
                cards,
                skipped,
            ) in zip(rows, lists, strict=True)
        ]

    def _decoded(self, stored: str) -> Any:
        """SQLite does not notice damage inside a value. Returns None after a rebuild."""
        try:
            return json.loads(stored)
        except ValueError:
            self._store.rebuild()
            return None

    def names(self, key: str) -> list[Name]:
        return [Name(*row) for row in self._rows(NAMES_UNDER_KEY, (key,))]

    def spoken_names(self) -> list[tuple[str, str]]:
        """Each name that a student might give, with its entry's id."""
        ranks = (Rank.ID, Rank.TITLE, Rank.ALIAS, Rank.PART)
        query = "SELECT text, id FROM name JOIN entry ON number = entry WHERE rank IN (?, ?, ?, ?)"
        return self._rows(query, ranks)

    def has_word(self, word: str) -> bool:
        return bool(
            self._rows(
                "SELECT 1 FROM words WHERE words MATCH ? LIMIT 1",
                (searchable(f'"{word}" OR "{word}s"'),),
            )
        )

    def find(self, typed: str, source_path: str = "") -> Term | None:
        """The entry that a link with this target would lead to."""
        name = resolve(typed, source_path, self.names)
        return self.numbered([name.entry])[0] if name else None

    def find_loosely(self, typed: str) -> Term | None:
        """An entry known by part of its title or without its hyphens, if only one is."""
        names = by_closeness(
            composed(typed), self.names(fold(typed).replace(" ", "")) + self.names(fold(typed))
        )
        numbers = {name.entry for name in names if name.rank <= Rank.PART}
        return self.numbered(list(numbers))[0] if len(numbers) == 1 else None

    def namings(self) -> dict[str, Naming]:
        rows = self._rows("SELECT id, naming FROM entry ORDER BY path")
        return {entry_id: Naming(*json.loads(naming)) for entry_id, naming in rows}

    def document(self, entry_id: str) -> dict[str, Any]:
        """What the reader stored, with the former ids and where the body's links lead."""
        rows = self._rows(_DOCUMENT, (entry_id,))
        if not rows:  # Its file has gone, and another process has refreshed the index since.
            raise UnknownTerm(entry_id, [])
        decoded = self._decoded("[{},{},{}]".format(*rows[0]))
        if decoded is None:
            return self.document(entry_id)
        document, naming, targets = decoded
        return {**document, "former_ids": Naming(*naming).former_ids, "targets": targets}

    def digests(self) -> dict[str, str]:
        """For each entry, a text that changes with its file and with where its links lead."""
        targets = (
            "SELECT group_concat(ifnull(target, '')) FROM link WHERE link.number = entry.number"
        )
        query = f"SELECT id, digest || ifnull(({targets}), '') FROM entry JOIN file USING (number)"
        return dict(self._rows(query))

    def former_ids(self) -> list[tuple[str, str]]:
        """Each former id, and the id that has taken its place."""
        return self._rows(
            "SELECT value, entry.id FROM entry, json_each(naming, '$[4]') ORDER BY 1, 2"
        )

    def text_sizes(self) -> dict[str, tuple[int, int]]:
        """Each entry's number, and the length of its text."""
        query = "SELECT id, number, length(body) FROM entry JOIN words ON words.rowid = number"
        return {entry_id: (number, size) for entry_id, number, size in self._rows(query)}

    def occurrences(self, numbers: Sequence[int] | None) -> list[tuple[str, str]]:
        """Each word of these entries (or all), at 3 × number + 0 name, 1 summary, 2 body."""
        self._rows(
            "CREATE VIRTUAL TABLE IF NOT EXISTS temp.places USING fts5vocab(main, words, instance)"
        )
        among = "" if numbers is None else f"WHERE +doc IN ({','.join(map(str, numbers))})"
        place = "3 * doc + CASE col WHEN 'body' THEN 2 WHEN 'summary' THEN 1 ELSE 0 END"
        return self._rows(f"SELECT term, group_concat({place}) FROM places {among} GROUP BY term")

    def entry(self, term: Term, within: Container[str] | None = None) -> Entry:
        """`within` limits the entries that the body's links and embeds may lead to."""
        document = self.document(term.id)
        targets = _limited(document["targets"], within)
        blocks = document["blocks"]
        questions = [WrittenQuestion(*question) for question in document["questions"]]
        if document["embeds"]:

            def shown(embed: Node) -> Node | None:
                return self._embedded(embed, term, targets, within)

            blocks = with_embeds(blocks, shown)
            questions = [
                each._replace(
                    prompt=with_embeds(each.prompt, shown),
                    explanation=with_embeds(each.explanation, shown),
                )
                for each in questions
            ]
        return Entry(
            *term[:8],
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
            targets=targets,
        )

    def _embedded(
        self, embed: Node, term: Term, targets: dict[str, str], within: Container[str] | None
    ) -> Node | None:
        """A whole note shows its definition, and a part of one shows that part.

        The links in that part join `targets`.
        """
        written = embed[1]
        other = term if written.startswith("#") else self.term(targets.get(written, ""))
        if other is None or (other.draft and other != term):
            return None
        if not (fragment := fragment_of(written)):
            said = paragraph(embed, text(": "), *other.definition)
            return ("quote", "", [said]) if other.summary else None
        document = self.document(other.id)
        if not (part := part_named(document["blocks"], fragment)):
            return None
        for inner, target in _limited(document["targets"], within).items():
            targets[f"{other.path}{WRITTEN_IN}{inner}"] = target
        return ("callout", "embed", [("caption", "", [embed]), *lifted(part, other.path)])

    def links(self, entry_id: str) -> list[Link]:
        if entry_id not in self._links and not self._has_all_links:
            number = "(SELECT number FROM entry WHERE id = ?1)"
            clause = f"WHERE link.number = {number} OR link.target = {number} ORDER BY position"
            seen = _both_ends(self._rows(f"{_LINKS} {clause}", (entry_id,)))
            self._links[entry_id] = seen.get(entry_id, [])
        return self._links.get(entry_id, [])

    def all_links(self) -> dict[str, list[Link]]:
        if not self._has_all_links:
            self._links = _both_ends(self._rows(f"{_LINKS} ORDER BY position"))
            self._has_all_links = True
        return self._links

    def edges(self) -> list[tuple[str, str, str, str]]:
        """Source, target, kind and reason of each link between two entries, as written."""
        return self._rows(
            "SELECT source.id, target.id, kind, max(reason) FROM link "
            "JOIN entry source USING (number) JOIN entry target ON target.number = link.target "
            "WHERE link.number != link.target GROUP BY 1, 2, 3"
        )

    def requirements(self) -> dict[str, list[str]]:
        required: dict[str, list[str]] = defaultdict(list)
        for source, target in self._rows(
            "SELECT source.id, target.id FROM link JOIN entry source USING (number) "
            "JOIN entry target ON target.number = link.target WHERE kind = 'requires'"
        ):
            required[source].append(target)
        return required

    def written_links(self) -> list[WrittenLink]:
        rows = self._rows(
            "SELECT source.id, source.path, line, kind, written, target.id, label FROM link "
            "JOIN entry source USING (number) LEFT JOIN entry target ON target.number = "
            "link.target "
            "ORDER BY position"
        )
        links = map(WrittenLink._make, rows)
        return [link for link in links if not is_web_address(link.written)]

    def images(self) -> list[tuple[str, int, str]]:
        """The path and line of each image, and its own path as written."""
        return self._rows("SELECT path, line, written FROM image JOIN entry USING (number)")

    def unshown(self) -> list[tuple[str, int, str]]:
        """The path and line of each formula, template tag or the like that readers go without."""
        return self._rows("SELECT path, line, unshown FROM problem WHERE unshown != ''")

    def publications(self) -> dict[str, Publication]:
        rows = self._rows("SELECT id, publication FROM entry")
        read = cache(lambda packed: Publication(*json.loads(packed)))
        return {entry_id: read(packed) for entry_id, packed in rows}

    def problems(self, left_out_only: bool = False) -> list[Problem]:
        query = (
            "SELECT path, line, severity, message FROM problem WHERE left_out >= ? ORDER BY 1, 2"
        )
        return [Problem(*row) for row in self._rows(query, (left_out_only,))]


def _limited(targets: dict[str, str], within: Container[str] | None) -> dict[str, str]:
    return {written: each for written, each in targets.items() if within is None or each in within}


def _both_ends(rows: Iterable[Sequence[Any]]) -> dict[str, list[Link]]:
    """Each entry's links, by kind and title, once each however often they were written."""
    seen: dict[str, dict[tuple[str, str], Link]] = defaultdict(dict)
    for source, source_title, kind, target, title, reason, written, label in rows:
        if label and target is None and kind != "mentions":
            seen[source][kind, written] = Link(kind, written, label, reason, True)
        elif target is not None and target != source:
            # An entry's own reason comes before one written at the other end.
            if reason or (kind, target) not in seen[source]:
                seen[source][kind, target] = Link(kind, target, title, reason)
            back = INVERSE[kind]
            known = seen[target].get((back, source))
            if known is None or not known.reason:
                seen[target][back, source] = Link(back, source, source_title, reason)
    return {
        entry_id: sorted(links.values(), key=_reading_order) for entry_id, links in seen.items()
    }


def _reading_order(link: Link) -> tuple[int, str, str]:
    return _KIND_ORDER[link.kind], link.title.casefold(), link.target

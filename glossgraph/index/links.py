"""The links in one version of the index: as written, and as seen from each end."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from glossgraph.index.database import Database
from glossgraph.markup.tree import is_web_address
from glossgraph.model import INVERSE, LINK_LABELS, Edge, Link, WrittenLink

_LINKS = """(SELECT position, link.number AS source_number, link.target AS target_number,
        source.id AS source, source.title AS source_title, source.path AS path,
        target.id AS target, target.title AS title, kind, reason, written, label, line
    FROM link JOIN entry source USING (number)
    LEFT JOIN entry target ON target.number = link.target)"""
_KIND_ORDER = {kind: position for position, kind in enumerate(LINK_LABELS)}


class _LinkRow(NamedTuple):
    source: str
    source_title: str
    kind: str
    target: str | None
    title: str
    reason: str
    written: str
    label: str


class Links:
    """`ids` gives each entry's id, by its number."""

    def __init__(self, index: Database, ids: Callable[[], Mapping[int, str]]) -> None:
        self._index, self._ids = index, ids
        self._known: dict[str, list[Link]] = {}
        self._has_all = False

    def of(self, entry_id: str) -> list[Link]:
        if entry_id not in self._known and not self._has_all:
            number = "(SELECT number FROM entry WHERE id = ?1)"
            source = f"{_LINKS} WHERE source_number = {number} OR target_number = {number}"
            rows = self._index.named(_LinkRow, f"{source} ORDER BY position", entry_id)
            self._known[entry_id] = _both_ends(rows).get(entry_id, [])
        return self._known.get(entry_id, [])

    def of_all(self) -> dict[str, list[Link]]:
        if not self._has_all:
            self._known = _both_ends(self._index.named(_LinkRow, f"{_LINKS} ORDER BY position"))
            self._has_all = True
        return self._known

    def edges(self) -> list[Edge]:
        """Each link between two entries, as written."""
        return self._index.named(
            Edge,
            f"(SELECT source, target, kind, max(reason) AS reason FROM {_LINKS} "
            "WHERE source_number != target_number GROUP BY 1, 2, 3)",
        )

    def pairs(self, kind: str) -> list[tuple[str, str]]:
        """The two ends of each link of a kind. This is all that most walks need, and is quick."""
        ids = self._ids()
        query = "SELECT number, target FROM link WHERE kind = ? AND number != +target"
        return [(ids[source], ids[target]) for source, target in self._index.rows(query, kind)]

    def written(self, unresolved_only: bool = False) -> list[WrittenLink]:
        which = "WHERE target IS NULL" if unresolved_only else ""
        links = self._index.named(WrittenLink, f"{_LINKS} {which} ORDER BY position")
        return [link for link in links if not is_web_address(link.written)]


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

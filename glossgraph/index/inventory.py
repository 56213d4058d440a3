"""What an export reads of every entry at once."""

import json
from collections.abc import Callable, Container, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from glossgraph.index import search
from glossgraph.index.database import Database
from glossgraph.index.snapshot import Snapshot
from glossgraph.index.words import COLUMNS, WEIGHTS, word_count
from glossgraph.model import Link, Publication, Spot, WrittenLink


class TextSize(NamedTuple):
    number: int
    words: int


class WordIndex(NamedTuple):
    """What another program needs to search as this one does."""

    sizes: dict[str, TextSize]
    # Each word and its places. This is slow to read, so it waits to be called.
    places: Callable[[], list[tuple[str, str]]]
    rules: dict[str, object]


class Inventory:
    """Each part is read when it is first wanted."""

    def __init__(self, index: Database, snapshot: Snapshot) -> None:
        self._index, self._snapshot = index, snapshot

    def publications(self) -> dict[str, Publication]:
        read = cache(lambda packed: Publication(**json.loads(packed)))
        rows = self._index.rows("SELECT id, publication FROM entry")
        return {entry_id: read(packed) for entry_id, packed in rows}

    def links(self) -> dict[str, list[Link]]:
        return self._snapshot.links.of_all()

    def links_to_files(self) -> list[WrittenLink]:
        return self._snapshot.links.written(unresolved_only=True)

    @cached_property
    def images(self) -> list[Spot]:
        return self._snapshot.images()

    def unshown(self) -> list[Spot]:
        """Each formula, template tag or the like that readers go without."""
        source = "(SELECT path, line, unshown AS what FROM problem WHERE unshown != '')"
        return self._index.named(Spot, source)

    @cached_property
    def digests(self) -> dict[str, str]:
        """For each entry, a text that changes with its file and with where its links lead."""
        targets = """SELECT group_concat(ifnull(target.id, '')) FROM link
            LEFT JOIN entry target ON target.number = link.target
            WHERE link.number = entry.number"""
        query = f"SELECT id, digest || ifnull(({targets}), '') FROM entry JOIN file USING (number)"
        return dict(self._index.rows(query))

    def word_index(self, ids: Container[str]) -> WordIndex:
        query = "SELECT entry.id, number, sz FROM entry JOIN words_docsize s ON s.id = number"
        rows = self._index.rows(query)
        sizes = {
            entry_id: TextSize(number, word_count(packed))
            for entry_id, number, packed in rows
            if entry_id in ids
        }
        numbers = None if len(sizes) == len(rows) else [size.number for size in sizes.values()]
        rules: dict[str, object] = {
            "asking": search.ASKING,
            "ending": search.ENDING,
            "weights": list(WEIGHTS.values()),
            "defines": list(WEIGHTS).index("defines"),
        }
        return WordIndex(sizes, lambda: self._places(numbers), rules)

    def _places(self, numbers: Sequence[int] | None) -> list[tuple[str, str]]:
        """Each word of these entries (or all), and its places, as `field:offset`.

        A field is an entry's number × the number of columns + the column.
        """
        self._index.rows(
            "CREATE VIRTUAL TABLE IF NOT EXISTS temp.places USING fts5vocab(main, words, instance)"
        )
        among = "" if numbers is None else f"WHERE +doc IN ({','.join(map(str, numbers))})"
        cases = " ".join(f"WHEN '{name}' THEN {index}" for index, name in enumerate(COLUMNS))
        field = f"{len(COLUMNS)} * doc + CASE col {cases} END"
        places = f"group_concat(({field}) || ':' || offset)"
        return self._index.rows(f"SELECT term, {places} FROM places {among} GROUP BY term")

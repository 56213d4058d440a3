"""What the index works out from all the entries together: ids, links, topics and order."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from glossgraph.index.database import to_json
from glossgraph.index.snapshot import names_under
from glossgraph.index.writer import Writer
from glossgraph.markup.tree import is_web_address
from glossgraph.source.files import digest
from glossgraph.source.names import Name, Naming, assign_ids, fold, names_of, resolve


def namings(writer: Writer) -> dict[int, str]:
    return dict(writer.rows("SELECT number, naming FROM entry"))


def link(writer: Writer, new_links: Sequence[dict[str, Any]], before: Mapping[int, str]) -> None:
    """Give ids and resolve links. Any of them can change, but only if some name has."""
    now = namings(writer)
    is_renamed = now != before
    names = _name_all(writer, now) if is_renamed else None
    writer.rows(
        "UPDATE entry SET id = name.text FROM name "
        "WHERE name.entry = entry.number AND name.rank = 0 AND entry.id != name.text"
    )
    folders = {
        number: path.rpartition("/")[0] + "/"
        for number, path in writer.rows("SELECT number, path FROM entry")
    }

    def lookup(key: str) -> Sequence[Name]:
        return names_under(writer, key) if names is None else names.get(key, ())

    @cache
    def target(written: str, folder: str) -> int | None:
        name = None if is_web_address(written) else resolve(written, folder, lookup)
        return name.entry if name else None

    if is_renamed:
        links = writer.rows("SELECT position, number, written, target FROM link")
        moved = [
            (found, position)
            for position, number, written, old in links
            if (found := target(written, folders[number])) != old
        ]
        writer.connection.executemany("UPDATE link SET target = ? WHERE position = ?", moved)
    for row in new_links:
        row["target"] = target(row["written"], folders[row["number"]])
    writer.insert("link", new_links)


def _name_all(writer: Writer, stored: Mapping[int, str]) -> dict[str, list[Name]]:
    all_namings = [Naming(**fields) for fields in writer.decoded(list(stored.values()))]
    names: dict[str, list[Name]] = defaultdict(list)
    rows = []
    for number, entry_id, naming in zip(stored, assign_ids(all_namings), all_namings, strict=True):
        for key, rank, text in names_of(entry_id, naming):
            names[key].append(Name(rank, text, number, naming.path))
            rows.append({"key": key, "rank": rank, "text": text, "entry": number})
    writer.rows("DELETE FROM name")
    writer.insert("name", rows)
    return names


def unite_topics(writer: Writer) -> None:
    """Show each topic in the spelling that most of its entries use."""
    usual: dict[str, str] = {}
    query = "SELECT written_topic, topic FROM entry GROUP BY 1, 2 ORDER BY count(*) DESC, 1"
    for written, shown in writer.rows(query):
        if (topic := usual.setdefault(fold(written), written)) != shown:
            writer.rows("UPDATE entry SET topic = ? WHERE written_topic = ?", topic, written)


def place(writer: Writer) -> str:
    """Store the order of learning, so that start-up needs no NetworkX. Returns its digest."""
    requirements = writer.rows(
        "SELECT DISTINCT source.id, target.id FROM link JOIN entry source USING (number) "
        "JOIN entry target ON target.number = link.target "
        "WHERE kind = 'requires' AND link.number != link.target ORDER BY 1, target.sort_key, 2"
    )
    found = digest(repr(requirements).encode())
    if writer.column("SELECT requirements FROM state") == [found]:
        return found
    writer.rows("DELETE FROM place")
    if requirements:
        from glossgraph.graph.prerequisites import Prerequisites

        rows = (
            {"id": entry_id, "depth": each.depth, "dependants": each.dependants}
            | {"requires": to_json(each.requires), "nearest": to_json(each.nearest)}
            for entry_id, each in Prerequisites(requirements).places().items()
        )
        writer.insert("place", rows)
    return found

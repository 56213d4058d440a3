"""Entries and questions as JSON, and the graph as GraphML."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from glossgraph.export.edition import Edition, Written
from glossgraph.export.reading import Facts, Reading
from glossgraph.files import replacing

_GRAPHML_KEYS = {b"title", b"summary", b"topic", b"kind", b"reason"}


def write_json(edition: Edition, file: Path) -> Written:
    entries = (entry.as_json() for entry in edition.entries())
    return Written(_write_list(file, '{"entries": [', entries, "]}"))


def is_json_export(file: Path) -> bool:
    return _is_list(
        file, b'{"entries": [', rb'\{"id": ".*", "title": ".*"links": \[.*\]\},?', b"]}"
    )


def write_questions(edition: Edition, file: Path, seed: int = 0) -> Written:
    reading = Reading(Facts(edition))
    questions = (each for entry in edition.entries() for each in reading.questions(entry, seed))
    total = _write_list(file, "[", (question.as_json() for question in questions), "]")
    return Written(total, reading.notes)


def is_questions_export(file: Path) -> bool:
    return _is_list(file, b"[", rb'\{"entry": ".*", "kind": "\w+", "prompt": .*\},?', b"]")


def write_graphml(edition: Edition, file: Path) -> Written:
    import networkx as nx

    from glossgraph.graph.network import build

    graph = build(edition.terms(), ())
    # GraphML takes a multigraph's keys for its edges' ids, which must all differ.
    for number, edge in enumerate(edition.edges()):
        graph.add_edge(edge.source, edge.target, f"e{number}", kind=edge.kind, reason=edge.reason)
    with replacing(file) as partial:
        nx.write_graphml_xml(graph, partial, named_key_ids=True)
    return Written(len(graph))


def is_graphml_export(file: Path) -> bool:
    """An editor that has saved it again has added keys for places and colours."""
    with file.open("rb") as stream:
        head, has_graph, _ = stream.read(4000).partition(b"<graph ")
    keys = re.findall(rb'<key id="([^"]*)"', head)
    is_as_written = head.count(b"<key") == len(keys) and _GRAPHML_KEYS.issuperset(keys)
    return bool(has_graph) and is_as_written and {b"summary", b"topic"}.issubset(keys)


def _write_list(file: Path, opening: str, items: Iterable[object], closing: str) -> int:
    """An item a line, so that the whole list is never in memory."""
    count = 0
    with replacing(file) as partial, partial.open("w", encoding="utf-8", newline="\n") as stream:
        stream.write(opening)
        for count, item in enumerate(items, 1):
            stream.write(("\n" if count == 1 else ",\n") + json.dumps(item, ensure_ascii=False))
        stream.write(f"\n{closing}\n")
    return count


def _is_list(file: Path, opening: bytes, item: bytes, closing: bytes) -> bool:
    with file.open("rb") as stream:
        if stream.readline(100).rstrip() != opening:
            return False
        others = (line for line in map(bytes.rstrip, stream) if not re.fullmatch(item, line))
        return next(others, None) == closing and next(others, None) is None

"""One file as rows for the index. It needs no database, so other processes can do it."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from glossgraph.errors import BadInput
from glossgraph.index.store import digest
from glossgraph.markup.maths.tex import Macros
from glossgraph.markup.tree import plain, printable
from glossgraph.source.files import read_bytes
from glossgraph.source.names import fold
from glossgraph.source.reader import read_entry
from glossgraph.source.scripts import searchable

_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode

# A file's number, its path, and the digest of what it held when last read.
Job = tuple[int, str, str]


class FileRows(NamedTuple):
    digest: str
    # Rows by table, each in the order of its columns; None if the content is as it was.
    tables: dict[str, list[tuple[Any, ...]]] | None


def file_rows(root: Path, macros: Macros, job: Job) -> FileRows:
    number, path, known_digest = job
    found = ""
    try:
        if printable(path) != path or "\n" in path:
            raise BadInput(1, "the file's name holds characters that are not text; rename it")
        content = read_bytes(root, path)
        found = digest(content)
        if found == known_digest:
            return FileRows(found, None)
        entry = read_entry(path, content, macros)
    except BadInput as fault:
        problem = (
            None,
            number,
            printable(path),
            fault.line,
            "error",
            printable(str(fault)),
            True,
            "",
        )
        return FileRows(found, {"problem": [problem]})
    if entry is None:
        return FileRows(found, {})
    naming = entry.naming
    names = " ; ".join(map(fold, [naming.title, *naming.aliases]))
    summary = plain(entry.definition)
    is_plain = all(kind == "text" for kind, _, _ in entry.definition)
    row = (
        number,
        "",
        naming.title,
        summary,
        entry.topic,
        bool(entry.publication.withheld),
        path,
        entry.formula,
        "" if is_plain else _json(entry.definition),
        _json(entry.publication),
    )
    lists = _json([entry.tags, naming.aliases, entry.cards, entry.skip_questions])
    tables: dict[str, list[tuple[Any, ...]]] = {
        "entry": [(*row, lists, _json(naming), fold(naming.title), entry.topic)],
        "document": [(number, _json(entry.document))],
        "words": [
            (number, *map(searchable, (names, summary, " ".join([entry.words, *entry.tags]))))
        ],
        "link": [(number, *link) for link in entry.links],
        "image": [(None, number, image.value, image.line) for image in entry.images],
        "problem": [
            (None, number, path, *fault[:3], False, fault.unshown) for fault in entry.faults
        ],
    }
    return FileRows(found, tables)

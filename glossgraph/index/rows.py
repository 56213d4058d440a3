"""One file as rows for the index. It needs no database, so other processes can do it."""

from pathlib import Path
from typing import Any, NamedTuple

from glossgraph.errors import BadInput
from glossgraph.index.database import to_json
from glossgraph.index.words import defined_in, indexed
from glossgraph.markup.maths.tex import Macros
from glossgraph.markup.tree import plain, printable
from glossgraph.model import DEFINING_FORMULA
from glossgraph.source.files import digest, read_bytes
from glossgraph.source.identity import sketch_of
from glossgraph.source.names import fold
from glossgraph.source.reader import Fault, ReadEntry, read_entry

# By table, then by column.
Rows = dict[str, list[dict[str, Any]]]


class Job(NamedTuple):
    number: int
    path: str
    # Of what the file held when it was last read.
    digest: str


class FileRows(NamedTuple):
    digest: str
    # None if the content is as it was.
    tables: Rows | None


def file_rows(root: Path, macros: Macros, job: Job) -> FileRows:
    found = ""
    try:
        if printable(job.path) != job.path or "\n" in job.path:
            raise BadInput(1, "the file's name holds characters that are not text; rename it")
        content = read_bytes(root, job.path)
        found = digest(content)
        if found == job.digest:
            return FileRows(found, None)
        entry = read_entry(job.path, content, macros)
    except BadInput as error:
        fault = Fault(error.line, "error", printable(str(error)))
        return FileRows(found, {"problem": [_problem(job, fault, left_out=True)]})
    return FileRows(found, _entry_rows(job, entry) if entry else {})


def _problem(job: Job, fault: Fault, left_out: bool) -> dict[str, Any]:
    place = {"number": job.number, "path": printable(job.path)}
    return place | fault._asdict() | {"left_out": left_out}


def _entry_rows(job: Job, entry: ReadEntry) -> Rows:
    number, naming = job.number, entry.naming
    summary = plain(entry.definition)
    is_plain = all(kind == "text" for kind, _, _ in entry.definition)
    lists = {
        "tags": entry.tags,
        "aliases": naming.aliases,
        "written": [question.card for question in entry.document["questions"]],
        "skip_questions": entry.skip_questions,
        "parts": [
            key for key in ("code", "figure", "exercise", "exam questions") if entry.document[key]
        ],
    }
    if [kind for kind, _, _ in entry.document["blocks"][:2]] == ["paragraph", "display"]:
        lists["parts"] = [*lists["parts"], DEFINING_FORMULA]
    row = {
        "number": number,
        "id": "",  # It depends on the other files, so it is given later.
        "title": naming.title,
        "summary": summary,
        "packed_definition": "" if is_plain else to_json(entry.definition),
        "topic": entry.topic,
        "draft": bool(entry.publication.withheld),
        "path": job.path,
        "formula": entry.formula,
        "lists": to_json(lists),
        "naming": to_json(naming._asdict()),
        "publication": to_json(entry.publication._asdict()),
        "sketch": sketch_of(summary),
        "sort_key": fold(naming.title),
        "written_topic": entry.topic,
    }
    words = {
        "names": " ; ".join(map(fold, [naming.title, *naming.aliases])),
        "summary": summary,
        "defines": defined_in(entry.document["blocks"]),
        "body": " ".join([entry.words, *entry.tags]),
    }
    return {
        "entry": [row],
        "document": [{"number": number, "content": to_json(entry.document)}],
        "words": [{"number": number} | {key: indexed(text) for key, text in words.items()}],
        "link": [{"number": number, **link._asdict()} for link in entry.links],
        "image": [
            {"number": number, "written": image.value, "line": image.line} for image in entry.images
        ],
        "problem": [_problem(job, fault, left_out=False) for fault in entry.faults],
    }

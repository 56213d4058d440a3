"""The file that carries a history between laptops, and from the course site."""

import json
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Self
from uuid import UUID

from pydantic import (
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    Field,
    ValidationError,
    model_validator,
)

from glossgraph import limits
from glossgraph.errors import BadInput, GlossgraphError
from glossgraph.files import write_whole
from glossgraph.markup.tree import printable
from glossgraph.source.files import decode
from glossgraph.study.events import FORMAT, MARKS, UNDO, UNRATED, VERSIONS, Event, timestamp

# A browser that cuts an answer short may leave half of an emoji, which is no character.
Text = Annotated[
    str, BeforeValidator(lambda text: printable(text) if isinstance(text, str) else text)
]


class _Line(BaseModel):
    uuid: UUID
    at: Annotated[
        AwareDatetime,
        Field(gt=datetime(1971, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)),
    ]
    utc_offset: Annotated[int, Field(ge=-1440, le=1440)]
    entry_id: Text
    entry_title: Text
    card: Text
    kind: Text
    answer: Text
    rating: Annotated[int, Field(ge=0, le=4)]
    confused_with: Text | None = None
    overrules: UUID | None = None
    trace: Annotated[str, Field(pattern="^[0-9a-f]{0,200}$")] = ""
    options: Annotated[int, Field(ge=0, le=99)] | None = None

    @model_validator(mode="after")
    def _rated_if_an_answer(self) -> Self:
        if self.rating == UNRATED and self.kind not in (*MARKS, UNDO):
            raise ValueError("rating must be from 1 to 4")
        return self


def write_history(file: Path, glossary_id: str, title: str, events: Sequence[Event]) -> None:
    version = 2 if any(event.rating == UNRATED for event in events) else 1
    header = {"format": FORMAT, "version": version, "glossary": glossary_id, "title": title}
    lines = [header, *(event._asdict() for event in events)]
    write_whole(file, "".join(json.dumps(line) + "\n" for line in lines))


def is_history_export(file: Path) -> bool:
    with file.open("rb") as stream:
        return bool(re.match(rb'\W*format": ?"glossgraph-history"', stream.read(100)))


def is_valid(event: Event) -> bool:
    try:
        _Line.model_validate(event._asdict())
    except ValidationError:
        return False
    return True


def read_history(file: Path) -> tuple[str, list[Event]]:
    """The glossary's id and the events. One bad line refuses the whole file."""
    if file.stat().st_size > limits.HISTORY_FILE_BYTES:
        raise GlossgraphError(
            f"{file} is over {limits.HISTORY_FILE_BYTES >> 20} MB, too large for a history."
        )
    try:
        text = decode(file.read_bytes(), fix="make it with: glossgraph history export FILE")
        first, *rest = text.split("\n")
        glossary_id = _glossary_id(first)
        return glossary_id, [
            _event(line, number) for number, line in enumerate(rest, 2) if line.strip()
        ]
    except BadInput as error:
        raise GlossgraphError(f"{file}:{error.line}: {error}. Nothing was merged.") from None


def _glossary_id(line: str) -> str:
    try:
        header: Any = json.loads(line[:10_000])
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise BadInput(1, "this is not a history; make one with: glossgraph history export FILE")
    if header.get("version") not in VERSIONS:
        raise BadInput(1, "a newer glossgraph wrote this history; upgrade to read it")
    return printable(str(header.get("glossary") or ""))


def _event(line: str, number: int) -> Event:
    try:
        read = _Line.model_validate(json.loads(line))
    except ValidationError as error:
        first = error.errors()[0]
        fault = ": ".join([*map(str, first["loc"]), first["msg"]])
        raise BadInput(number, f"{fault}; export the file again, or remove this line") from None
    except (ValueError, RecursionError):
        raise BadInput(
            number, "this is not JSON; export the file again, or remove this line"
        ) from None
    as_text: dict[str, Any] = {
        "uuid": str(read.uuid),
        "at": timestamp(read.at),
        "overrules": read.overrules and str(read.overrules),
    }
    return Event(**vars(read) | as_text)

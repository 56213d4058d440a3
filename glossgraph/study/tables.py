"""The history's tables. A change here needs a migration. Nothing refers to content by key."""

from sqlalchemy import Index, MetaData, UniqueConstraint
from sqlmodel import Field, SQLModel


class HistoryTable(SQLModel):
    metadata = MetaData()


class Course(HistoryTable, table=True):
    """A glossary that has been studied: known by its id, or failing that by its entries."""

    number: int | None = Field(default=None, primary_key=True)
    glossary_id: str | None = Field(default=None, unique=True)
    folder: bytes
    sample: str
    checksum: int


class Event(HistoryTable, table=True):
    """Append-only, but that an empty trace may be filled in."""

    __table_args__ = (
        UniqueConstraint("course", "uuid"),
        Index("event_by_entry", "course", "trace", "entry_id", "entry_title"),
        Index("event_by_time", "course", "at"),
    )

    position: int | None = Field(default=None, primary_key=True)
    course: int
    uuid: str
    at: str
    utc_offset: int
    entry_id: str
    entry_title: str
    card: str
    kind: str
    answer: str
    rating: int
    confused_with: str | None = None
    overrules: str | None = None
    trace: str
    options: int | None = None
    checksum: int


class Exam(HistoryTable, table=True):
    course: int = Field(primary_key=True)
    date: str
    tags: str
    terms: str
    budget: int
    selection: str
    members: str
    revision: str
    checksum: int

"""The index's tables. Lists are stored as JSON. A file and its entry share a number."""

from sqlalchemy import Index, MetaData
from sqlmodel import Field, SQLModel


class IndexTable(SQLModel):
    metadata = MetaData()


class State(IndexTable, table=True):
    """One row: the folder's stamps as last seen, and a digest of all that was read."""

    stamps: bytes = Field()
    revision: str = Field(primary_key=True)


class File(IndexTable, table=True):
    number: int = Field(primary_key=True)
    path: bytes
    stamp: str
    digest: str
    # Written so near the time of reading that a second write might leave the same stamp.
    racy: bool = Field(index=True)


class Entry(IndexTable, table=True):
    # It holds all that the browser's list needs, which so reads no table.
    __table_args__ = (Index("listing", "sort_key", "id", "title", "topic"),)

    number: int = Field(primary_key=True)
    id: str = Field(index=True)
    title: str
    summary: str
    topic: str
    draft: bool
    path: str
    formula: str
    packed_definition: str
    publication: str
    lists: str
    naming: str
    sort_key: str
    # Topics that differ only in case or hyphens are one, and `topic` is its usual spelling.
    written_topic: str


class Document(IndexTable, table=True):
    number: int = Field(primary_key=True)
    content: str


class Name(IndexTable, table=True):
    position: int | None = Field(default=None, primary_key=True)
    key: str = Field(index=True)
    rank: int
    text: str
    entry: int


class Link(IndexTable, table=True):
    position: int | None = Field(default=None, primary_key=True)
    number: int = Field(index=True)
    kind: str
    written: str
    label: str
    reason: str
    line: int
    target: int | None = Field(index=True)


class Problem(IndexTable, table=True):
    position: int | None = Field(default=None, primary_key=True)
    number: int = Field(index=True)
    path: str
    line: int
    severity: str
    message: str
    left_out: bool
    unshown: str


class Image(IndexTable, table=True):
    position: int | None = Field(default=None, primary_key=True)
    number: int = Field(index=True)
    written: str
    line: int


# SQLAlchemy cannot describe a virtual table. There is no stemmer, which would break prefixes.
WORDS = """CREATE VIRTUAL TABLE words
    USING fts5(names, summary, body, tokenize = 'unicode61 remove_diacritics 2')"""

"""The index's tables: the one statement of each row. A file and its entry share a number.

Rows are written by name, through statements made from these classes, and read by name.
"""

from sqlalchemy import Index, MetaData, insert
from sqlalchemy.dialects.sqlite import dialect
from sqlalchemy.schema import CreateIndex, CreateTable
from sqlmodel import Field, SQLModel

from glossgraph.index.words import COLUMNS


class IndexTable(SQLModel):
    metadata = MetaData()


class Statement(IndexTable, table=True):
    """How to insert a row into each table, so that taking in an edit need not load sqlmodel."""

    table_name: str = Field(primary_key=True)
    sql: str


class State(IndexTable, table=True):
    """One row."""

    # A digest of all that was read.
    revision: str = Field(primary_key=True)
    # A digest of the prerequisites from which `Place` was worked out.
    requirements: str
    # The folder as it was last seen.
    stamps: bytes


class File(IndexTable, table=True):
    number: int = Field(primary_key=True)
    path: bytes
    stamp: str
    digest: str
    changed_at: int = Field(index=True)


class Entry(IndexTable, table=True):
    """Lists are JSON."""

    # It holds all that the browser's list needs, which so reads no table.
    __table_args__ = (Index("listing", "sort_key", "id", "title", "topic"),)

    number: int = Field(primary_key=True)
    id: str = Field(index=True)
    title: str
    summary: str
    packed_definition: str
    topic: str
    draft: bool
    path: str
    formula: str
    # Term's tags, aliases, written, skip_questions and parts, by name.
    lists: str
    naming: str
    publication: str
    sketch: str
    sort_key: str
    # Topics that differ only in case or hyphens are one, and `topic` is its usual spelling.
    written_topic: str


class Document(IndexTable, table=True):
    number: int = Field(primary_key=True)
    content: str


class Place(IndexTable, table=True):
    """An entry's place among the prerequisites, if it has any or is one."""

    id: str = Field(primary_key=True)
    depth: int
    dependants: int
    requires: str
    nearest: str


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
    # What the published entry goes without because of it, such as a formula.
    unshown: str


class Image(IndexTable, table=True):
    position: int | None = Field(default=None, primary_key=True)
    number: int = Field(index=True)
    written: str
    line: int


_SQLITE = dialect(paramstyle="named")
_TABLES = IndexTable.metadata.sorted_tables
# SQLAlchemy cannot describe a virtual table. There is no stemmer, which would break prefixes.
CREATE_TABLES = [
    *(str(CreateTable(table).compile(dialect=_SQLITE)) for table in _TABLES),
    f"CREATE VIRTUAL TABLE words USING fts5({', '.join(COLUMNS)}, "
    "tokenize = 'unicode61 remove_diacritics 2')",
]
CREATE_INDEXES = [
    str(CreateIndex(index).compile(dialect=_SQLITE)) for table in _TABLES for index in table.indexes
]
INSERTS = {
    table.name: str(
        insert(table).compile(
            dialect=_SQLITE,
            column_keys=[key for key in table.c.keys() if key != "position"],  # noqa: SIM118
        )
    )
    for table in _TABLES
}
INSERTS["words"] = (
    f"INSERT INTO words (rowid, {', '.join(COLUMNS)}) VALUES (:number, :{', :'.join(COLUMNS)})"
)

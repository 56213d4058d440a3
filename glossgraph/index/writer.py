"""A new version of the index, while it is being written."""

import sqlite3
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from glossgraph.index.database import Database


class Schema(NamedTuple):
    """The statements that sqlmodel makes from the tables. `inserts` is by table."""

    tables: list[str]
    indexes: list[str]
    inserts: dict[str, str]


def load_schema() -> Schema:
    """This takes as long as reading 300 entries."""
    from glossgraph.index import tables

    return Schema(tables.CREATE_TABLES, tables.CREATE_INDEXES, tables.INSERTS)


class Writer(Database):
    """`schema` is called only for a new index."""

    def __init__(self, connection: sqlite3.Connection, schema: Callable[[], Schema]) -> None:
        super().__init__(connection)
        self._schema = schema
        self._inserts: dict[str, str] = {}
        self._unmade_indexes: list[str] = []

    def create_tables(self) -> None:
        schema = self._schema()
        for statement in schema.tables:
            self.rows(statement)
        self._inserts, self._unmade_indexes = schema.inserts, schema.indexes
        self.insert(
            "statement", ({"table_name": name, "sql": sql} for name, sql in self._inserts.items())
        )

    def create_indexes(self) -> None:
        """Those of new tables, which are quicker made once the rows are in."""
        for statement in self._unmade_indexes:
            self.rows(statement)

    def insert(self, table: str, rows: Iterable[Mapping[str, object]]) -> None:
        """Each row must name every column."""
        self._inserts = self._inserts or dict(self.rows("SELECT table_name, sql FROM statement"))
        self.connection.executemany(self._inserts[table], rows)

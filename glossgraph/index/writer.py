"""A new version of the index, while it is being written."""

import sqlite3
from collections.abc import Iterable, Mapping

from glossgraph.index.database import Database


class Writer(Database):
    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__(connection)
        self._inserts: dict[str, str] = {}
        self._unmade_indexes: list[str] = []

    def create_tables(self) -> None:
        from glossgraph.index import tables

        for statement in tables.CREATE_TABLES:
            self.rows(statement)
        self._inserts, self._unmade_indexes = tables.INSERTS, tables.CREATE_INDEXES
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

"""Reading rows by the names of their columns."""

import json
import sqlite3
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

Row = TypeVar("Row", bound=NamedTuple)

to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


class Rebuilt(Exception):
    """The index was damaged and has been made again, so what was read must be read again."""


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def rows(self, query: str, *parameters: object) -> list[Any]:
        """For a query of a column or two, unpacked right beside the names that it selects."""
        return self.connection.execute(query, parameters).fetchall()

    def column(self, query: str, *parameters: object) -> list[Any]:
        return [value for (value,) in self.rows(query, *parameters)]

    def named(self, kind: type[Row], source: str, *parameters: object) -> list[Row]:
        """The columns of `source` that are named as the fields of `kind` are."""
        query = f"SELECT {', '.join(kind._fields)} FROM {source}"
        return list(map(kind._make, self.rows(query, *parameters)))

    def decoded(self, texts: Sequence[str]) -> list[Any]:
        """Many JSON values, in one call."""
        values: list[Any] = json.loads(f"[{','.join(texts)}]")
        return values

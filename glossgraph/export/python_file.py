"""One Python file: what each of its statements defines and uses, and the file without some."""

import ast
import symtable
from collections.abc import Container, Iterator
from copy import copy
from functools import cached_property, lru_cache

from glossgraph.source.code import defined_by

# As a wanted name, this stands for every name. The empty name stands for what runs on import.
EVERYTHING = "*"


@lru_cache(maxsize=512)
def _parsed(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except (SyntaxError, ValueError):  # `check` reports it.
        return []


@lru_cache(maxsize=8192)
def names_used(statement: ast.stmt) -> frozenset[str]:
    """Those that it takes from its module. A function's own variables are not among them."""
    nodes = list(ast.walk(statement))
    read = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    if isinstance(statement, ast.ClassDef):
        parts = [*statement.body, *map(ast.Expr, [*statement.bases, *statement.decorator_list])]
        return frozenset().union(*map(names_used, parts), _in_keywords(statement))
    if isinstance(statement, ast.FunctionDef):
        return frozenset(_globals_in(symtable.symtable(ast.unparse(statement), "", "exec")))
    return frozenset(read)


def _in_keywords(statement: ast.ClassDef) -> set[str]:
    return {name for each in statement.keywords for name in names_used(ast.Expr(each.value))}


def _globals_in(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced())
    for inner in table.get_children():
        yield from _globals_in(inner)


class PythonFile:
    def __init__(self, path: str, source: str) -> None:
        self.path, self._source, self.statements = path, source, _parsed(source)

    def imported(self, node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, str, str]]:
        """Each name that it binds, with the module that is from, and the member if it is one."""
        for alias in node.names:
            if isinstance(node, ast.Import):
                yield alias.asname or alias.name.partition(".")[0], alias.name, ""
            else:
                package = self.path.split("/")[: -node.level] if node.level else []
                module = ".".join([*package, *filter(None, [node.module])])
                yield alias.asname or alias.name, module, alias.name

    def _binds(self, statement: ast.stmt) -> list[str]:
        """The names for whose sake a statement is kept."""
        if isinstance(statement, ast.Import | ast.ImportFrom):
            is_setting = getattr(statement, "module", "") == "__future__"
            return [""] if is_setting else [bound for bound, _, _ in self.imported(statement)]
        if isinstance(statement, ast.If) and "__name__" in names_used(ast.Expr(statement.test)):
            return []
        return (not isinstance(statement, ast.For) and defined_by(statement)) or [""]

    @cached_property
    def _bound(self) -> list[tuple[ast.stmt, list[str]]]:
        return [(statement, self._binds(statement)) for statement in self.statements]

    def defining(self, name: str) -> list[ast.stmt]:
        return [
            statement
            for statement, names in self._bound
            if name in names or (names and name == EVERYTHING) or (name and "*" in names)
        ]

    def all_names_used(self) -> set[str]:
        return {name for statement in self.statements for name in names_used(statement)}

    def attributes_of(self, module: str) -> set[str]:
        """What is taken from a module by a dot. If it is handed about whole, that may be all."""
        nodes = [node for statement in self.statements for node in ast.walk(statement)]
        uses = [
            node
            for node in nodes
            if getattr(node, "id", getattr(node, "attr", "")) == module.rpartition(".")[2]
        ]
        dotted = [n.attr for n in nodes if isinstance(n, ast.Attribute) and n.value in uses]
        return {"", *dotted} if len(dotted) == len(uses) else {EVERYTHING}

    def only(self, wanted: Container[str], without_methods: Container[str]) -> str:
        """The source with only the wanted names. A definition goes with the comment above it."""
        lines: list[str | None] = list(self._source.split("\n"))
        for statement, names in self._bound:
            kept = [name for name in names if name in wanted or EVERYTHING in wanted or name == "*"]
            if not kept:
                _cut(lines, statement)
            elif isinstance(statement, ast.Import | ast.ImportFrom) and kept != names:
                pairs = zip(statement.names, names, strict=True)
                shorter = copy(statement)
                shorter.names = [alias for alias, name in pairs if name in kept]
                _cut(lines, statement, ast.unparse(shorter))
            elif isinstance(statement, ast.ClassDef):
                for method in statement.body:
                    if f"{statement.name}.{getattr(method, 'name', '')}" in without_methods:
                        _cut(lines, method, " " * method.col_offset + "...")
        return "\n".join(line for line in lines if line is not None).rstrip("\n") + "\n"


def _cut(lines: list[str | None], statement: ast.stmt, instead: str | None = None) -> None:
    first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])]) - 1
    while first and (lines[first - 1] or "").lstrip().startswith("#"):
        first -= 1
    end = statement.end_lineno or first
    is_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef) and instead is None
    while is_definition and end < len(lines) and lines[end] == "":
        end += 1
    lines[first:end] = [instead, *[None] * (end - first - 1)]

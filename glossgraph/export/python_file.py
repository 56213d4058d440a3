"""One Python file: what each of its statements defines and uses, and the file without some."""

import ast
import re
import symtable
from collections.abc import Container, Iterator, Sequence
from copy import copy
from functools import cached_property, lru_cache
from typing import NamedTuple

from glossgraph.source.code import defined_by

# As wanted names, these stand for every name, and for the statements that run on import.
EVERYTHING, ON_IMPORT = "*", ""
_FUNCTION = ast.FunctionDef | ast.AsyncFunctionDef


class Imported(NamedTuple):
    """As in `from module import member as bound`. A plain `import` has no member."""

    bound: str
    module: str
    member: str = ""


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
    """`withheld` has the symbols in it that withheld entries name."""

    def __init__(self, path: str, source: str, withheld: Container[str] = ()) -> None:
        self.path, self._source, self.statements = path, source, _parsed(source)
        self._withheld = withheld
        self.own_names = {name for statement in self.statements for name in defined_by(statement)}

    def imported(self, node: ast.Import | ast.ImportFrom) -> Iterator[Imported]:
        for alias in node.names:
            if isinstance(node, ast.Import):
                yield Imported(alias.asname or alias.name.partition(".")[0], alias.name)
            else:
                package = self.path.split("/")[: -node.level] if node.level else []
                module = ".".join([*package, *filter(None, [node.module])])
                yield Imported(alias.asname or alias.name, module, alias.name)

    def _binds(self, statement: ast.stmt) -> list[str]:
        """The names for whose sake a statement is kept."""
        if isinstance(statement, ast.Import | ast.ImportFrom):
            is_setting = getattr(statement, "module", "") == "__future__"
            return [ON_IMPORT] if is_setting else [each.bound for each in self.imported(statement)]
        if isinstance(statement, ast.If) and "__name__" in names_used(ast.Expr(statement.test)):
            return []
        if isinstance(statement, ast.Assert):
            return []
        names = [] if isinstance(statement, ast.For) else defined_by(statement)
        # One of the file's own decorators may register it, to be found with no mention of its name.
        decorators = map(_root_name, getattr(statement, "decorator_list", []))
        if self.own_names.intersection(decorators) and names[0] not in self._withheld:
            return [*names, ON_IMPORT]
        if names:
            return names
        return [name for name in _changed_by(statement) if name in self.own_names] or [ON_IMPORT]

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
        return {ON_IMPORT, *dotted} if len(dotted) == len(uses) else {EVERYTHING}

    def methods_of(self, class_name: str) -> list[str]:
        classes = (each for each in self.statements if isinstance(each, ast.ClassDef))
        members = (member for each in classes if each.name == class_name for member in each.body)
        return [f"{class_name}.{m.name}" for m in members if isinstance(m, _FUNCTION)]

    def without_members(self, symbols: Container[str]) -> str:
        lines: list[str | None] = list(self._source.split("\n"))
        for symbol, member, is_first in _members(self.statements):
            if symbol in symbols and lines[member.lineno - 1] is not None:
                _cut(lines, member, " " * member.col_offset + "..." if is_first else None)
        return "\n".join(line for line in lines if line is not None)

    def only(self, wanted: Container[str]) -> str:
        """The source with only the wanted names."""
        lines: list[str | None] = list(self._source.split("\n"))
        kept = {
            statement: [
                name for name in names if name in wanted or EVERYTHING in wanted or name == "*"
            ]
            for statement, names in self._bound
        }
        # Statements that share a line stand or fall together.
        in_use = {line for s, names in kept.items() if names for line in (s.lineno, s.end_lineno)}
        for statement, names in self._bound:
            loses_some = 0 < len(kept[statement]) < len(names)
            if not kept[statement] and not {statement.lineno, statement.end_lineno} & in_use:
                _cut(lines, statement)
            elif loses_some and isinstance(statement, ast.Import | ast.ImportFrom):
                pairs = zip(statement.names, names, strict=True)
                shorter = copy(statement)
                shorter.names = [alias for alias, name in pairs if name in kept[statement]]
                _cut(lines, statement, ast.unparse(shorter))
        return "\n".join(line for line in lines if line is not None).rstrip("\n") + "\n"


def _root_name(node: ast.AST) -> str:
    """The `a` of `a.b[c](d)`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _changed_by(statement: ast.stmt) -> list[str]:
    """The `a` of `a[b] = c` and of `a.append(b)`."""
    if isinstance(statement, ast.Assign):
        return list(map(_root_name, statement.targets))
    call = statement.value if isinstance(statement, ast.Expr) else None
    is_method = isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute)
    return [_root_name(call)] if call and is_method else []


def _cut(lines: list[str | None], statement: ast.stmt, instead: str | None = None) -> None:
    """It goes with the comments above it, and those that end its body."""

    def is_comment(number: int, indent: int = 0) -> bool:
        return bool(re.match(rf"\s{{{indent},}}#|\s*$", lines[number] or ""))

    first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])]) - 1
    end = statement.end_lineno or first
    while first and is_comment(first - 1):
        first -= 1
    while end < len(lines) and is_comment(end, statement.col_offset + 1):
        end += 1
    while not (lines[end - 1] or "x").strip():  # The gap belongs to what follows.
        end -= 1
    lines[first:end] = [instead, *[None] * (end - first - 1)]


def _members(body: Sequence[ast.stmt], outer: str = "") -> Iterator[tuple[str, ast.stmt, bool]]:
    """What classes define, inner ones too, and whether each comes first in its class."""
    for owner in (each for each in body if isinstance(each, ast.ClassDef)):
        for member in owner.body:
            for name in defined_by(member):
                yield f"{outer}{owner.name}.{name}", member, member is owner.body[0]
        yield from _members(owner.body, f"{outer}{owner.name}.")

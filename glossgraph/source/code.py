"""Find the symbol that an entry names, without running anything."""

import ast
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from glossgraph.errors import BadInput, GlossgraphError
from glossgraph.markup.tree import printable
from glossgraph.source.files import decode, inside


class Code(NamedTuple):
    path: str
    symbol: str
    line: int
    source: str


def find_code(root: Path, pointer: str) -> Code:
    """Read `folder/file.py::symbol`; the symbol may be `Class.method`."""
    path, _, symbol = (part.strip() for part in pointer.partition("::"))
    if not path.endswith(".py") or not symbol:
        raise GlossgraphError(f"write “{pointer}” as folder/file.py::function")
    file = inside(root, path)
    try:
        lines, module = _parsed(file.read_bytes())
    except SyntaxError as error:
        raise GlossgraphError(f"{path}:{error.lineno}: {error.msg}") from None
    except BadInput as error:
        raise GlossgraphError(f"{path}:{error.line}: {error}") from None
    found: Any = module
    for name in symbol.split("."):
        scope = getattr(found, "body", [])
        found = next((node for node in reversed(scope) if name in defined_by(node)), None)
        if found is None:
            raise GlossgraphError(f"{path} does not define {symbol}")
    first = min(node.lineno for node in [found, *getattr(found, "decorator_list", [])])
    source = printable("\n".join(lines[first - 1 : found.end_lineno]))
    return Code(file.relative_to(root).as_posix(), symbol, first, source)


def read_module(root: Path, path: str) -> tuple[list[str], ast.Module]:
    """The lines and the tree of a file in which `find_code` has found something."""
    return _parsed(inside(root, path).read_bytes())


@lru_cache(maxsize=32)
def _parsed(content: bytes) -> tuple[list[str], ast.Module]:
    source = decode(content)
    return source.split("\n"), ast.parse(source)


def defined_by(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return [node.name]
    targets = getattr(node, "targets", [getattr(node, "target", None)])
    return [target.id for target in targets if isinstance(target, ast.Name)]

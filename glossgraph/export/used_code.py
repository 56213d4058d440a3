"""The code and data files that published entries use. Nothing is run to find them.

If any entry is withheld, a file keeps only the definitions that published ones reach.
"""

import ast
import contextlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from glossgraph.errors import BadInput, GlossgraphError
from glossgraph.export.python_file import EVERYTHING, PythonFile, names_used
from glossgraph.source.code import Code
from glossgraph.source.files import decode, inside, is_in_private_folder, may_be_published

_LOOKUPS = ("globals", "eval", "exec")


class Uses(NamedTuple):
    """Pointers as in `file.py::symbol`, and the text of examples."""

    pointers: Sequence[str]
    examples: Sequence[str]


class UsedCode:
    """`withheld` has the code that withheld entries name. If it is None, files are kept whole."""

    def __init__(self, root: Path, uses: Uses, withheld: Sequence[str] | None) -> None:
        self._root, self._is_whole = root, withheld is None
        self._withheld: dict[str, set[str]] = defaultdict(set)
        for path, symbol in map(_parts, withheld or ()):
            self._withheld[self._existing(path)].add(symbol)
        # A withheld method goes, with its class's private ones, unless what stays calls it.
        self._called: set[str] = set()
        self._cut: set[str] = set()
        self._trace(uses)
        while self._cut & self._attributes:
            self._called |= self._cut & self._attributes
            self._trace(uses)

    def _trace(self, uses: Uses) -> None:
        self._cut = set()
        self._files: dict[str, PythonFile] = {}
        # For each file, the names that are wanted of it.
        self._wanted: dict[str, set[str]] = defaultdict(set)
        self._pending: list[tuple[str, str]] = []
        self._data: set[str] = set()
        self._attributes: set[str] = set()
        # The files whose kept code looks names up while it runs.
        self._untraceable: set[str] = set()
        # The top-level modules that are imported, and are not the glossary's own.
        self.packages: set[str] = set()
        for path, symbol in map(_parts, uses.pointers):
            self._attributes.add(symbol.rpartition(".")[2])
            self._want(self._existing(path), symbol.partition(".")[0])
        for example in uses.examples:
            typed = PythonFile("", _statements(example))
            self._follow(typed, typed.statements, is_example=True)
        while self._pending:
            path, name = self._pending.pop()
            self._follow(self._files[path], self._files[path].defining(name), name)

    def files(self) -> dict[str, bytes]:
        found = {
            path: inside(self._root, path).read_bytes() for path in {*self._files, *self._data}
        }
        for path, file in () if self._is_whole else self._files.items():
            found[path] = file.only(self._wanted[path]).encode()
        return found

    def report(self) -> list[str]:
        """What the author might not expect of the published code."""
        lines = [
            f"{path} looks up names as it runs, so something that it needs may have been withheld. "
            "Run glossgraph verify on the edition."
            for path in (() if self._is_whole else sorted(self._untraceable))
        ]
        if self._data:
            lines.append(
                f"Published with the code that reads it: {', '.join(sorted(self._data))}. "
                "To withhold a file, move it to a folder called private."
            )
        return lines

    def shown(self, code: Code) -> str:
        """A published class, without those of its methods that are withheld."""
        file = PythonFile("", code.source)
        return file.without_methods(self._methods_to_cut(file, code.path))

    def _methods_to_cut(self, file: PythonFile, path: str) -> set[str]:
        named = {symbol for symbol in self._withheld[path] if "." in symbol}
        methods = (each for symbol in named for each in file.methods_of(symbol.partition(".")[0]))
        doomed = {each for each in methods if each in named or "._" in each}
        return {
            e for e in doomed if not e.endswith("__") and e.partition(".")[2] not in self._called
        }

    def _want(self, path: str, name: str) -> None:
        if path and path not in self._files:
            try:
                source = decode(inside(self._root, path).read_bytes())
            except BadInput:
                source = ""
            whole = PythonFile(path, source)
            methods = self._methods_to_cut(whole, path)
            self._cut |= {symbol.partition(".")[2] for symbol in methods}
            self._files[path] = PythonFile(
                path, whole.without_methods(methods), self._withheld[path]
            )
            for package in PurePosixPath(path).parents[:-1]:
                self._want(self._existing(f"{package}/__init__.py"), "")
            self._want(path, EVERYTHING if self._is_whole else "")
        if path and name not in self._wanted[path]:
            self._wanted[path].add(name)
            self._pending.append((path, name))

    def _follow(
        self,
        file: PythonFile,
        statements: Sequence[ast.stmt],
        name: str = EVERYTHING,
        is_example: bool = False,
    ) -> None:
        for statement in statements:
            is_import = isinstance(statement, ast.Import | ast.ImportFrom)
            for node in ast.walk(statement):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    self._follow_import(file, node, name if is_import else EVERYTHING)
                elif isinstance(node, ast.Name) and node.id in _LOOKUPS and file.path:
                    self._untraceable.add(file.path)
                elif isinstance(node, ast.Attribute):
                    self._attributes.add(node.attr)
                elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                    self._note_data(file.path, node.value)
                    if node.value in file.own_names - self._withheld[file.path]:
                        self._want(file.path, node.value)  # As in globals()["name"].
                elif isinstance(node, ast.BinOp | ast.Call):  # As in folder / "data" / "a.csv".
                    self._note_data(file.path, "/".join(_strings_in(node)))
            for used in () if is_example else names_used(statement):
                self._want(file.path, used)

    def _follow_import(
        self, file: PythonFile, node: ast.Import | ast.ImportFrom, name: str
    ) -> None:
        for bound, module, member in file.imported(node):
            if name not in (bound, EVERYTHING, "") and member != "*":
                continue
            stem = module.replace(".", "/")
            submodule = self._module(f"{stem}/{member}".strip("/")) if member else ""
            if submodule or not member:
                is_dotted = not member and bound == module.partition(".")[0]
                for attribute in file.attributes_of(module if is_dotted else bound):
                    self._want(submodule or self._module(stem), attribute)
            elif member == "*":
                for each in file.all_names_used() if not file.path else [name]:
                    self._want(self._module(stem), each)
            else:
                self._want(self._module(stem), member)
            if module and not (submodule or self._module(stem) or (self._root / stem).is_dir()):
                self.packages.add(module.partition(".")[0])

    def _note_data(self, path: str, text: str) -> None:
        if "." in text and len(text) < 200 and "\n" not in text and not text.endswith(".py"):
            for name in (text, f"{PurePosixPath(path).parent}/{text}"):
                found = self._existing(name)
                if (
                    found
                    and may_be_published(Path(found))
                    and not is_in_private_folder(Path(found))
                ):
                    self._data.add(found)

    def _module(self, stem: str) -> str:
        return self._existing(f"{stem}/__init__.py".lstrip("/")) or self._existing(f"{stem}.py")

    def _existing(self, path: str) -> str:
        with contextlib.suppress(GlossgraphError, OSError, ValueError):
            if (self._root / path.replace("\\", "/")).is_file():
                return inside(self._root, path).relative_to(self._root).as_posix()
        return ""


def _parts(pointer: str) -> tuple[str, str]:
    path, _, symbol = pointer.partition("::")
    return path.strip(), symbol.strip()


def _strings_in(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif isinstance(node, ast.BinOp):
        yield from (*_strings_in(node.left), *_strings_in(node.right))
    elif isinstance(node, ast.Call):
        yield from (
            e.value for e in node.args if isinstance(e, ast.Constant) and isinstance(e.value, str)
        )


def _statements(example: str) -> str:
    return "\n".join(_typed_lines(example))


def _typed_lines(example: str) -> Iterator[str]:
    import doctest

    with contextlib.suppress(ValueError):  # `verify` reports it.
        for each in doctest.DocTestParser().get_examples(example):
            with contextlib.suppress(SyntaxError):  # An example may be there to show the error.
                ast.parse(each.source)
                yield each.source

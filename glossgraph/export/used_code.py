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
from glossgraph.export.python_file import EVERYTHING, ON_IMPORT, Imported, PythonFile, names_used
from glossgraph.source.code import Code
from glossgraph.source.files import decode, inside, is_in_private_folder, may_be_published

_LOOKUPS = ("globals", "eval", "exec")
# A longer string is not tried as the name of a data file.
_LONGEST_PATH = 200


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
        # A withheld member goes, with its class's private methods, unless what stays uses it.
        # A member that is spared may call others, so the trace is made again until none is.
        self._spared_members: set[str] = set()
        self._trace(uses)
        while called := self._cut_members & self._attributes:
            self._spared_members |= called
            self._trace(uses)

    def _trace(self, uses: Uses) -> None:
        self._cut_members: set[str] = set()
        self._files: dict[str, PythonFile] = {}
        # For each file, the names that are wanted of it.
        self._wanted: dict[str, set[str]] = defaultdict(set)
        self._pending: list[tuple[str, str]] = []
        self._data: set[str] = set()
        # Every name that follows a dot in the code that is kept.
        self._attributes: set[str] = set()
        # The files whose kept code looks names up while it runs.
        self._untraceable: set[str] = set()
        # The top-level modules that are imported, and are not the glossary's own.
        self.packages: set[str] = set()
        for path, symbol in map(_parts, uses.pointers):
            self._attributes.add(symbol.rpartition(".")[2])
            self._want(self._existing(path), symbol.partition(".")[0])
        for example in uses.examples:
            typed = PythonFile("", "\n".join(_typed_lines(example)))
            for statement in typed.statements:
                self._follow(typed, statement, EVERYTHING)
        while self._pending:
            path, name = self._pending.pop()
            file = self._files[path]
            for statement in file.defining(name):
                self._follow(file, statement, name)
                for used in names_used(statement):
                    self._want(path, used)

    def files(self) -> dict[str, bytes]:
        found = {
            path: inside(self._root, path).read_bytes() for path in {*self._files, *self._data}
        }
        if not self._is_whole:
            for path, file in self._files.items():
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
        """A published class, without those of its members that are withheld."""
        file = PythonFile("", code.source)
        return file.without_members(self._members_to_cut(file, code.path))

    def _members_to_cut(self, file: PythonFile, path: str) -> set[str]:
        named = {symbol for symbol in self._withheld[path] if "." in symbol}
        classes = {symbol.partition(".")[0] for symbol in named}
        private = {each for name in classes for each in file.methods_of(name) if "._" in each}
        return {
            symbol
            for symbol in named | private
            if not symbol.endswith("__") and symbol.rpartition(".")[2] not in self._spared_members
        }

    def _want(self, path: str, name: str) -> None:
        if not path:
            return
        if path not in self._files:
            self._take_in(path)
        if name not in self._wanted[path]:
            self._wanted[path].add(name)
            self._pending.append((path, name))

    def _take_in(self, path: str) -> None:
        try:
            source = decode(inside(self._root, path).read_bytes())
        except BadInput:
            source = ""
        whole = PythonFile(path, source)
        members = self._members_to_cut(whole, path)
        self._cut_members |= {symbol.rpartition(".")[2] for symbol in members}
        self._files[path] = PythonFile(path, whole.without_members(members), self._withheld[path])
        for package in PurePosixPath(path).parents[:-1]:
            self._want(self._existing(f"{package}/__init__.py"), ON_IMPORT)
        self._want(path, EVERYTHING if self._is_whole else ON_IMPORT)

    def _follow(self, file: PythonFile, statement: ast.stmt, name: str) -> None:
        """Note the modules, methods and data that a statement uses. It is kept for `name`."""
        # Of an import within another statement, no name can be left out.
        wanted = name if isinstance(statement, ast.Import | ast.ImportFrom) else EVERYTHING
        for node in ast.walk(statement):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for each in file.imported(node):
                    if wanted in (each.bound, EVERYTHING, ON_IMPORT) or each.member == "*":
                        self._follow_import(file, each, wanted)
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

    def _follow_import(self, file: PythonFile, imported: Imported, wanted: str) -> None:
        bound, module, member = imported
        stem, package = module.replace(".", "/"), module.partition(".")[0]
        submodule = self._module(f"{stem}/{member}".strip("/")) if member else ""
        path = submodule or self._module(stem)
        if submodule:
            names = file.attributes_of(bound)
        elif not member:
            names = file.attributes_of(module if bound == package else bound)
        elif member == "*":
            is_example = not file.path
            names = file.all_names_used() if is_example else {wanted}
        else:
            names = {member}
        for name in names:
            self._want(path, name)
        if module and not path and not (self._root / stem).is_dir():
            self.packages.add(package)

    def _note_data(self, path: str, text: str) -> None:
        """A string may name a data file, from the top or from beside the code at `path`."""
        if "." not in text or len(text) >= _LONGEST_PATH or "\n" in text or text.endswith(".py"):
            return
        for name in (text, f"{PurePosixPath(path).parent}/{text}"):
            found = self._existing(name)
            if found and may_be_published(Path(found)) and not is_in_private_folder(Path(found)):
                self._data.add(found)

    def _module(self, stem: str) -> str:
        return self._existing(f"{stem}/__init__.py".lstrip("/")) or self._existing(f"{stem}.py")

    def _existing(self, path: str) -> str:
        """The file's plain path from the top; empty if the glossary has no such file."""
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


def _typed_lines(example: str) -> Iterator[str]:
    import doctest

    with contextlib.suppress(ValueError):  # `verify` reports it.
        for each in doctest.DocTestParser().get_examples(example):
            with contextlib.suppress(SyntaxError):  # An example may be there to show the error.
                ast.parse(each.source)
                yield each.source

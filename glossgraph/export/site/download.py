"""The reference code as a zip: what the published entries name or import, and nothing else."""

import ast
import contextlib
import io
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from glossgraph.errors import GlossgraphError
from glossgraph.source.files import inside

_README = """The code that the glossary's entries use.

Unpack this folder, and start Python in it. Then type any entry's example, without its >>> marks.
If Python says that a module is missing, such as numpy, install it:

    python -m pip install numpy
"""


def example_modules(root: Path, example: str) -> list[str]:
    import doctest

    try:
        statements = doctest.DocTestParser().get_examples(example)
    except ValueError:  # `verify` reports it.
        return []
    return [path for each in statements for path in _imported(root, each.source.encode(), "")]


def archive(root: Path, paths: Iterable[str]) -> bytes:
    files: dict[str, bytes] = {}
    pending = list(paths)
    while pending:
        path = pending.pop()
        if path not in files:
            files[path] = inside(root, path).read_bytes()
            pending += _imported(root, files[path], path)
            pending += _existing(
                root, (f"{each}/__init__.py" for each in PurePosixPath(path).parents[:-1])
            )
    files.setdefault("README.txt", _README.encode())
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as zipped:
        for path in sorted(files):
            info = zipfile.ZipInfo(path)  # With a fixed date, the same code gives the same bytes.
            info.external_attr = 0o644 << 16
            zipped.writestr(info, files[path], zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _imported(root: Path, source: bytes, path: str) -> Iterator[str]:
    with contextlib.suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                modules = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                package = path.split("/")[: -node.level] if node.level else []
                module = ".".join([*package, *filter(None, [node.module])])
                modules = [module, *(f"{module}.{alias.name}" for alias in node.names)]
            else:
                continue
            stems = [module.replace(".", "/").strip("/") for module in modules]
            yield from _existing(
                root, (stem + end for stem in stems for end in (".py", "/__init__.py"))
            )


def _existing(root: Path, paths: Iterable[str]) -> Iterator[str]:
    for path in paths:
        with contextlib.suppress(GlossgraphError):
            if (root / path).is_file() and inside(root, path):
                yield path

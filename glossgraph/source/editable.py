"""An entry's example and figure, as plain Python for a student to change."""

import ast
import doctest
from pathlib import Path

from glossgraph.markup.tree import printable
from glossgraph.source.code import defined_by, find_code, read_module


def example_script(example: str) -> str:
    """Without its prompts and output. What is skipped or meant to fail becomes a comment."""
    try:
        steps = doctest.DocTestParser().get_examples(example)
    except ValueError:  # `verify` reports it.
        return ""

    def as_typed(step: doctest.Example) -> str:
        lines = step.source.splitlines(keepends=True)
        is_run = not step.options.get(doctest.SKIP) and step.exc_msg is None
        return "".join(line if is_run else f"# {line}" for line in lines)

    return "".join(map(as_typed, steps))


def figure_script(root: Path, pointer: str) -> str:
    """The figure's function, with the data and the helpers that it takes from its own file."""
    code = find_code(root, pointer)
    module = code.path.removesuffix(".py").replace("/", ".")
    if "." in code.symbol:
        return f"import {module}\n\n{module}.{code.symbol}()\n"
    lines, tree = read_module(root, code.path)
    wanted, shown = {code.symbol}, []
    # A helper may stand below what uses it, so go round until nothing is added.
    while more := [s for s in tree.body if s not in shown and wanted.intersection(defined_by(s))]:
        shown += more
        wanted |= {node.id for s in more for node in ast.walk(s) if isinstance(node, ast.Name)}
    imports = (each for each in tree.body if isinstance(each, ast.Import | ast.ImportFrom))
    imported = {(a.asname or a.name).partition(".")[0] for each in imports for a in each.names}
    names = ", ".join(sorted(wanted & imported))
    parts = [f"from {module} import {names}\n"] if names else []
    for statement in sorted(shown, key=lambda each: each.lineno):
        first = min(each.lineno for each in [statement, *getattr(statement, "decorator_list", [])])
        text = "\n".join(lines[first - 1 : statement.end_lineno])
        parts.append(f"\n{text}" if isinstance(statement, ast.FunctionDef) else text)
    return printable("\n".join([*parts, f"\n{code.symbol}()\n"]).replace("\n\n\n", "\n\n"))

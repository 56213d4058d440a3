"""An entry's example and figure, as plain Python for a student to change."""

import ast
import doctest
from pathlib import Path

from glossgraph.source.code import find_code, module_names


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
    """The figure's own function, after an import of all that it uses from its file."""
    code = find_code(root, pointer)
    module = code.path.removesuffix(".py").replace("/", ".")
    if "." in code.symbol:
        return f"import {module}\n\n{module}.{code.symbol}()\n"
    used = {node.id for node in ast.walk(ast.parse(code.source)) if isinstance(node, ast.Name)}
    wanted = sorted((used & module_names(root, code.path)) - {code.symbol})
    imports = f"from {module} import {', '.join(wanted)}\n\n" if wanted else ""
    return f"{imports}{code.source}\n\n{code.symbol}()\n"

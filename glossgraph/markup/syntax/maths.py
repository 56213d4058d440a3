"""Formulas: between dollars, between escaped brackets, or as a bare environment."""

import re

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from glossgraph.markup.syntax.lines import start_of
from glossgraph.markup.tree import DOLLAR_MATH

ROUND_MATH = r"\\\((?P<round>(?:[^\\]|\\[^()])+)\\\)"

_ENVIRONMENT = r"(?:equation|align|alignat|gather|multline|eqnarray)\*?"
_INLINE = re.compile(
    rf"\$\$(?P<dollars>(?:[^$\\]|\\.)+)\$\$|{DOLLAR_MATH}|{ROUND_MATH}"
    r"|\\\[(?P<square>(?:[^\\]|\\[^\[\]])+)\\\]"
    rf"|(?P<environment>\\begin\{{(?P<name>{_ENVIRONMENT})\}}.{{1,4000}}?\\end\{{(?P=name)\}})",
    re.S,
)
_DISPLAY_START = re.compile(rf"\$\$|\\\[|\\begin\{{(?P<name>{_ENVIRONMENT})\}}")
_CLOSERS = {"$$": "$$", "\\[": "\\]"}
# Quarto and MyST name a formula after its closing dollars.
_LABEL = re.compile(r"\s*(?:\{#[\w:.-]+\}|\([A-Za-z][\w:.-]*\))?\s*")
_LONGEST_DISPLAY_LINES = 200


def inline_maths(state: StateInline, silent: bool) -> bool:
    match = _INLINE.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    state.pos = match.end()
    if not silent:
        within_line = match["tex"] or match["round"]
        token = state.push("math" if within_line else "display", "", 0)
        token.content = within_line or match["dollars"] or match["square"] or match["environment"]
        token.meta["span"] = match.span()
    return True


def display_maths(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Display maths from the start of a line, whatever its lines hold."""
    opening = _DISPLAY_START.match(state.src, start_of(state, first))
    if not opening or state.is_code_block(first):
        return False
    name = opening["name"]
    closer = f"\\end{{{name}}}" if name else _CLOSERS[opening[0]]
    lines = []
    for line in range(first, min(end, first + _LONGEST_DISPLAY_LINES)):
        start = opening.end() if line == first else start_of(state, line)
        tex, closed, rest = state.src[start : state.eMarks[line]].partition(closer)
        lines.append(tex)
        if closed:
            break
    else:
        return False
    if not _LABEL.fullmatch(rest) or not "".join(lines).strip():
        return False
    if not silent:
        token = state.push("display", "", 0)
        token.content = opening[0] + "\n".join(lines) + closer if name else "\n".join(lines)
        token.map = [first, line + 1]
        state.line = line + 1
    return True

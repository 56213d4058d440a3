"""Blocks that hold other blocks: Pandoc's divs, MyST's directives and MkDocs' admonitions."""

import re

from markdown_it.rules_block import StateBlock

from glossgraph.markup.syntax.lines import push_inline, read_within, start_of, text_of
from glossgraph.markup.syntax.private import PRIVATE_NAMES, hides, hides_cell

CALLOUTS = frozenset(
    """admonition attention caution danger error hint important info note seealso tip warning
    definition theorem lemma corollary proposition proof example exercise solution remark""".split()  # noqa: SIM905
)
_CONTAINERS = CALLOUTS.union(
    """aside card comment container deprecated div dropdown epigraph figure glossary grid
    ifconfig image include index margin math only raw rubric sidebar table toctree todo toggle
    topic versionadded versionchanged""".split()  # noqa: SIM905
)
_CODE = {"code", "code-block", "code-cell", "sourcecode", "doctest", "mermaid", "eval-rst"}
_DIRECTIVE = re.compile(
    r"(?P<fence>`{3,}|~{3,}|:{3,}) ?\{(?P<name>[A-Za-z][\w:-]*)\} *(?P<rest>.*)"
)
_RST_COMMENT = re.compile(r"^ *\.\.(?: (?![\w:-]+::)|$| (?:todo|only)::)", re.M)
_OPTION = re.compile(r":[\w-]+:(?: |$)")
_ADMONITION = re.compile(r"""(?:(?:!!!|\?\?\?\+?) +(?P<kind>[\w-]+)[\w -]*|===[+!]? +(?=["']))""")
_PRIVATE = re.compile(PRIVATE_NAMES, re.I)


def is_private_box(kind: str) -> bool:
    return bool(_PRIVATE.fullmatch(kind))


def shown_in_html(condition: str) -> bool:
    """For Sphinx's `only`: whether an HTML build with no tags of its own meets the condition."""
    if not re.fullmatch(r"[\w -]+", condition):
        return False

    def holds(term: str) -> bool:
        *negations, tag = term.split() or [""]
        return (tag in ("html", "builder_html", "format_html")) != (negations == ["not"])

    return any(all(map(holds, each.split(" and "))) for each in condition.split(" or "))


def div(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    """A line of colons or slashes. They are paired later, so that those in code pair with none."""
    if not state.src.startswith((":::", "///"), start_of(state, line)) or state.is_code_block(line):
        return False
    if not silent:
        attributes = text_of(state, line).strip(":/ ").replace(" | ", " ", 1)
        token = state.push("div_start" if attributes else "div_end", "", 0)
        token.info, token.map, token.hidden = attributes, [line, line + 1], hides(attributes)
        state.line = line + 1
    return True


def directive(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    if not state.src.startswith(("```", "~~~", ":::"), start_of(state, first)):
        return False
    opening = _DIRECTIVE.fullmatch(text_of(state, first))
    if not opening or state.is_code_block(first):
        return False
    fence, name, argument = opening["fence"], opening["name"].lower(), opening["rest"]
    is_container = name in _CONTAINERS or is_private_box(name) or re.search("[:-]", fence + name)
    if not is_container and name not in _CODE:
        return False  # Quarto's {python} and the like are plain fences.
    if silent:
        return True
    last, is_closed = _closing_line(state, first, end, fence)
    inside = _after_options(state, first + 1, last)
    indent = state.sCount[first]
    options = state.getLines(first + 1, inside, indent, True)
    is_verbatim = name in _CODE or name in ("math", "raw", "toctree", "index", "include")
    token = state.push("directive" if is_verbatim else "box_open", "", 0 if is_verbatim else 1)
    token.tag, token.info, token.map = name, argument, [first, last + is_closed]
    token.content = state.getLines(inside, last, indent, True)
    token.meta = {"is_code": name in _CODE, "inside": inside, "is_closed": is_closed}
    token.hidden = (
        name in ("todo", "ifconfig")
        or (name == "eval-rst" and bool(_RST_COMMENT.search(token.content)))
        or is_private_box(name)
        or (name in ("only", "raw") and not shown_in_html(argument))
        or hides_cell("{}", options + token.content if is_verbatim else options)
        or any(map(hides, re.findall(r"^:class:(.*)", options, re.M)))
    )
    if not is_verbatim:
        _caption(state, "" if name in ("only", "image", "figure", "grid") else argument, first)
        read_within(state, inside, last, state.blkIndent)
        state.push("box_close", "", -1)
    state.line = last + is_closed
    return True


def _closing_line(state: StateBlock, first: int, end: int, fence: str) -> tuple[int, bool]:
    for line in range(first + 1, end):
        text = text_of(state, line)
        if text and state.sCount[line] < state.blkIndent:
            return line, False
        is_outer = state.sCount[line] < state.sCount[first] + 4
        if text.startswith(fence) and not text.strip(fence[0]) and is_outer:
            return line, True
    return end, False


def _after_options(state: StateBlock, line: int, end: int) -> int:
    """Options are `:key: value` lines, or YAML between lines of dashes."""
    if line < end and text_of(state, line) == "---":
        closings = (each for each in range(line + 1, end) if text_of(state, each) == "---")
        return next(closings, line - 1) + 1
    while line < end and _OPTION.match(text_of(state, line)):
        line += 1
    return line


def admonition(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """MkDocs' `!!! note "Title"` and its tabs, over an indented block."""
    opening = _ADMONITION.match(state.src, start_of(state, first), state.eMarks[first])
    if not opening or state.is_code_block(first):
        return False
    if silent:
        return True
    last = first + 1
    while last < end and (state.isEmpty(last) or state.sCount[last] > state.sCount[first]):
        last += 1
    indents = (state.sCount[line] for line in range(first + 1, last) if not state.isEmpty(line))
    token = state.push("box_open", "", 1)
    token.tag, token.map = (opening["kind"] or "tab").lower(), [first, last]
    token.hidden = is_private_box(token.tag)
    _caption(state, state.src[opening.end() : state.eMarks[first]].strip().strip("\"'"), first)
    read_within(state, first + 1, last, min(state.sCount[first] + 4, min(indents, default=0)))
    state.push("box_close", "", -1)
    state.line = last
    return True


def _caption(state: StateBlock, title: str, line: int) -> None:
    if title:
        state.push("caption_open", "", 1)
        push_inline(state, title, line)
        state.push("caption_close", "", -1)

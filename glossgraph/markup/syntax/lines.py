"""What every block rule needs."""

from markdown_it.ruler import RuleOptionsType
from markdown_it.rules_block import StateBlock

# A rule with these options may start right under a line of text.
INTERRUPTS: RuleOptionsType = {"alt": ["paragraph", "reference", "blockquote", "list"]}


def start_of(state: StateBlock, line: int) -> int:
    """Where a line's own text starts, after any indentation and marks of quotation."""
    return state.bMarks[line] + state.tShift[line]


def text_of(state: StateBlock, line: int) -> str:
    return state.src[start_of(state, line) : state.eMarks[line]].rstrip()


def push_inline(state: StateBlock, content: str, line: int) -> None:
    token = state.push("inline", "", 0)
    token.content, token.map, token.children = content, [line, line + 1], []


def read_within(state: StateBlock, first: int, end: int, indent: int) -> None:
    """Parse some lines as the blocks of a container, which are indented this far."""
    outer = state.blkIndent, state.lineMax
    state.blkIndent, state.lineMax = indent, end
    state.md.block.tokenize(state, first, end)
    state.blkIndent, state.lineMax = outer

"""The small marks of Obsidian, MyST and Pandoc: wikilinks, highlights, roles and properties."""

import re

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from glossgraph.markup.syntax.lines import push_inline, start_of

# A link may be wrapped onto a second line, as any other words may.
WIKILINK = r"\[\[(?P<inner>[^\[\]]{1,999})\]\]"
_ONE_ATTRIBUTE = r"""(?:[#.][\w:.-]+|[\w-]+=(?:"[^"\n]*"|'[^'\n]*'|[^\s{}"']+))"""
ATTRIBUTES = rf"\{{(?::[ \w.#=:;\"'-]*|(?: *+{_ONE_ATTRIBUTE}){{1,20}} *)\}}"

_WIKILINK = re.compile(rf"(?P<embed>!)?{WIKILINK}(?!\()")
_HIGHLIGHT = re.compile(r"(?<![=A-Za-z\d])==(?=[^\s=])(?:[^=]|=(?!=))+(?<!\s)==(?![=A-Za-z\d])")
_BLOCK_ID = re.compile(r"(?:^|(?<=[\s\]]))\^(?P<id>[A-Za-z\d-]{2,}) *$")
_SPAN = re.compile(rf"\[(?P<inner>(?:[^\[\]]|\[[^\[\]]*\]){{0,999}}+)\]{ATTRIBUTES}")
_UNSPACED_BOLD = re.compile(r"\*\*[^*\s][^*\n]{0,200}(?<=[^\w\s])\*\*(?=[\u3041-\ud7a3])")
_SCRIPT = re.compile(
    r"(?<=[A-Za-z)])~[a-z\d]{1,8}~(?![~\d])|(?<=[\w)])\^-?[a-z\d]{1,8}\^(?![\w({-])"
)
_ROLE = re.compile(r"\{(?P<role>[A-Za-z][\w:-]*)\}(?P<ticks>`+)(?P<content>[^`]+)(?P=ticks)")
# After a link, code or formula; or with a class or id, at the end of a line.
_ATTRIBUTES = re.compile(rf"(?<=[)\]`$]){ATTRIBUTES}|(?=\{{[:#.]){ATTRIBUTES}(?= *$)", re.M)
_PROPERTY = re.compile(r"(?:[-*] )?\**(?P<key>[^\W\d][\w-]*(?: [\w-]+){0,2})\**::\**(?: +|$)")
# MyST's targets and breaks, kramdown's abbreviations and contents, and
# the id that Obsidian puts under a quotation or table.
_UNSEEN_LINE = re.compile(
    r"(?:\([\w:.-]+\)=|\*\[[^\]]+\]: .*|[*-] (?i:toc|table of contents)|\{:toc\}"
    r"|\+\+\+(?: \{.*)?|\^(?P<id>[A-Za-z\d-]{2,})) *"
)


def wikilink(state: StateInline, silent: bool) -> bool:
    link = _WIKILINK.match(state.src, state.pos, state.posMax)
    if not link:
        return False
    if not silent:
        state.push("embed" if link["embed"] else "wikilink", "", 0).content = link["inner"]
    state.pos = link.end()
    return True


def highlight(state: StateInline, silent: bool) -> bool:
    marked = _HIGHLIGHT.match(state.src, state.pos, state.posMax)
    if not marked:
        return False
    if not silent:
        state.push("mark_open", "mark", 1)
        _read_between(state, marked.start() + 2, marked.end() - 2)
        state.push("mark_close", "mark", -1)
    state.pos = marked.end()
    return True


def unspaced_bold(state: StateInline, silent: bool) -> bool:
    """CommonMark wants a space beside the stars of `**分散（ぶんさん）**は`, which has none."""
    bold = None if silent else _UNSPACED_BOLD.match(state.src, state.pos, state.posMax)
    # After an odd number of others, these two stars close something.
    if not bold or state.src.count("**", max(state.pos - 2000, 0), state.pos) % 2:
        return False
    state.push("strong_open", "strong", 1)
    _read_between(state, bold.start() + 2, bold.end() - 2)
    state.push("strong_close", "strong", -1)
    state.pos = bold.end()
    return True


def script(state: StateInline, silent: bool) -> bool:
    """Pandoc's H~2~O and x^2^."""
    found = _SCRIPT.match(state.src, state.pos, state.posMax)
    if found and not silent:
        state.push("role", "sub" if found[0][0] == "~" else "sup", 0).content = found[0][1:-1]
    state.pos = found.end() if found else state.pos
    return found is not None


def span(state: StateInline, silent: bool) -> bool:
    """Pandoc's `[words]{.class}`."""
    found = None if silent else _SPAN.match(state.src, state.pos, state.posMax)
    if not found or state.level > 10:
        return False
    state.push("span_open", "", 1)
    _read_between(state, *found.span("inner"))
    state.push("span_close", "", -1)
    state.pos = found.end()
    return True


def _read_between(state: StateInline, start: int, end: int) -> None:
    outer_end = state.posMax
    state.pos, state.posMax = start, end
    state.md.inline.tokenize(state)
    state.posMax = outer_end


def block_id(state: StateInline, silent: bool) -> bool:
    found = _BLOCK_ID.match(state.src, state.pos)
    if not found or found.end() > state.posMax:
        return False
    if not silent:
        state.pending = state.pending.rstrip()
        state.push("anchor", "", 0).content = found["id"]
    state.pos = found.end()
    return True


def role_or_attributes(state: StateInline, silent: bool) -> bool:
    role = _ROLE.match(state.src, state.pos, state.posMax)
    found = role or _ATTRIBUTES.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if role and not silent:
        token = state.push("role", role["role"].rpartition(":")[2], 0)
        token.content, token.meta["span"] = role["content"], (role.start("ticks"), role.end())
    elif not silent and found.end() == state.posMax:
        state.pending = state.pending.rstrip()
    state.pos = found.end()
    return True


def property_line(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    """Dataview's and Logseq's `key:: value`."""
    start, end = start_of(state, line), state.eMarks[line]
    if state.src.find("::", start, min(end, start + 80)) < 0 or state.is_code_block(line):
        return False
    found = _PROPERTY.match(state.src, start, end)
    # With no value, a line such as “For example::” may be an ordinary one.
    if not found or (found.end() == end and " " in found["key"]):
        return False
    if not silent:
        token = state.push("property_open", "", 1)
        token.info, token.content = found["key"], state.src[found.end() : end].strip()
        token.map = [line, line + 1]
        push_inline(state, token.content, line)
        state.push("property_close", "", -1)
        state.line = line + 1
    return True


def unseen_line(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    found = _UNSEEN_LINE.fullmatch(state.src, start_of(state, line), state.eMarks[line])
    if not found or state.is_code_block(line):
        return False
    if not silent:
        if found["id"]:
            token = state.push("anchor", "", 0)
            token.content, token.map = found["id"], [line, line + 1]
        state.line = line + 1
    return True

"""HTML within markdown. Tags that only shape text are read; any other shows as it was typed."""

import re
from html.parser import HTMLParser
from typing import NamedTuple

from markdown_it.common.html_re import HTML_OPEN_CLOSE_TAG_STR
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from glossgraph.markup.syntax.lines import start_of

# The node that each pair of tags becomes; nothing, for one that only styles its text.
PAIRED = {"b": "strong", "i": "em", "del": "s", "strike": "s", "tt": "code", "a": "a"}
PAIRED |= {
    name: name
    for name in ("strong", "em", "s", "u", "mark", "sub", "sup", "kbd", "code", "ruby", "rt", "rp")
}
PAIRED |= dict.fromkeys(("span", "font", "small", "big", "abbr", "cite", "ins"), "")
PAIRED |= {"summary": "strong", "figcaption": "em", "dfn": "em", "var": "em"}
# These lay out a page, and often open in one paragraph and close in another.
WRAPPERS = ("div", "center", "details", "section", "figure", "p")
MEDIA = ("iframe", "video", "audio", "source")
ALONE = ("br", "img", *MEDIA)

_TAG = re.compile(HTML_OPEN_CLOSE_TAG_STR.replace("^", "", 1))
_STRUCTURE = re.compile(r"<(table|ul|ol|dl|h[1-6]|blockquote|pre)[\s>]", re.I)
_LONGEST_STRUCTURE_LINES = 500


class Tag(NamedTuple):
    name: str
    attributes: dict[str, str]
    closes: bool


class _TagReader(HTMLParser):
    tag: Tag | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tag = Tag(tag, {key: value or "" for key, value in attrs}, closes=False)

    def handle_endtag(self, tag: str) -> None:
        self.tag = self.tag or Tag(tag, {}, closes=True)


def html_tag(state: StateInline, silent: bool) -> bool:
    written = _TAG.match(state.src, state.pos, min(state.posMax, state.pos + 2000))
    if not written:
        return False
    reader = _TagReader()
    reader.feed(written[0])
    tag = reader.tag
    if tag is None or tag.name not in (*PAIRED, *WRAPPERS, *ALONE):
        return False
    if any(key.startswith("on") and key != "open" for key in tag.attributes):
        return False  # It is a script, or an example of one.
    if not silent:
        token = state.push("tag", tag.name, 0)
        token.content, token.meta["tag"] = written[0], tag
    state.pos = written.end()
    return True


def html_structure(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """A table, list or heading that is written in HTML."""
    opening = _STRUCTURE.match(state.src, start_of(state, first))
    if not opening or state.is_code_block(first):
        return False
    name, depth = opening[1].lower(), 0
    for last in range(first, min(end, first + _LONGEST_STRUCTURE_LINES)):
        line = state.src[start_of(state, last) : state.eMarks[last]].lower()
        depth += line.count(f"<{name}") - line.count(f"</{name}>")
        if depth <= 0:
            break
    else:
        return False
    if not silent:
        token = state.push("html", "", 0)
        token.map = [first, last + 1]
        token.content = state.getLines(first, last + 1, state.blkIndent, False)
        state.line = last + 1
    return True

"""Markdown to a tree of nodes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from markdown_it.token import Token

from glossgraph.markup import callouts
from glossgraph.markup.comments import Doubt, without_private
from glossgraph.markup.inlines import Inlines, Mark, content_of
from glossgraph.markup.maths.tex import NO_MACROS, Macros, TexReader
from glossgraph.markup.syntax.markdown import tokenize
from glossgraph.markup.tree import is_blank, paragraph, printable, text
from glossgraph.model import Node, Nodes

_BLOCK_KINDS = {
    "paragraph_open": "paragraph",
    "heading_open": "heading",
    "blockquote_open": "quote",
    "bullet_list_open": "list",
    "ordered_list_open": "list",
    "footnote_block_open": "footnotes",
    "list_item_open": "item",
    "footnote_open": "item",
    "table_open": "table",
    "tr_open": "row",
    "th_open": "cell",
    "td_open": "cell",
    "dl_open": "definitions",
    "dt_open": "term",
    "dd_open": "meaning",
    "caption_open": "caption",
    "property_open": "property",
    "box_open": "box",
}
_TASK = re.compile(r"\[([ xX]?)\](?:\s+|$)")
_DEEPEST = 40


class Property(NamedTuple):
    """A `key:: value` line, with its value both as typed and as parsed."""

    key: str
    value: str
    nodes: Nodes
    line: int


class Document(NamedTuple):
    """`source` is the markdown without what is private."""

    source: str
    blocks: list[Node]
    block_lines: list[int]
    footnotes: Nodes
    marks: list[Mark]
    properties: list[Property]
    doubt: Doubt | None
    percent_lines: list[int]


def parse(source: str, first_line: int = 1, macros: Macros = NO_MACROS) -> Document:
    clean = without_private(printable(source))
    tex = TexReader(macros)
    builder = _Builder(Inlines(tex))
    builder.add(tokenize(clean.text))

    def in_file(line: int) -> int:
        return first_line + clean.source_line(line)

    blocks, doubt = builder.blocks, clean.doubt
    footnotes = [blocks.pop()] if blocks and blocks[-1][0] == "footnotes" else []
    return Document(
        source=tex.uncommented(clean.text),
        blocks=blocks,
        block_lines=list(map(in_file, builder.block_lines[: len(blocks)])),
        footnotes=footnotes,
        marks=[Mark(kind, value, in_file(line)) for kind, value, line in builder.inlines.marks],
        properties=[each._replace(line=in_file(each.line)) for each in builder.properties],
        doubt=doubt._replace(line=first_line + doubt.line) if doubt else None,
        percent_lines=[first_line + line for line in clean.percent_lines],
    )


class _Open(NamedTuple):
    """A block that is still taking children."""

    token: Token
    children: list[Node]
    line: int


class _Builder:
    def __init__(self, inlines: Inlines, is_from_html: bool = False) -> None:
        self.inlines, self._is_from_html = inlines, is_from_html
        self.blocks: list[Node] = []
        self.block_lines: list[int] = []
        self.properties: list[Property] = []
        self._open: list[_Open] = []

    def add(self, tokens: Sequence[Token]) -> None:
        for token in tokens:
            if token.map and not self._is_from_html:
                self.inlines.line = token.map[0]
            if token.nesting == 1 or (token.type == "div_start" and len(self._open) < _DEEPEST):
                self._open.append(_Open(token, [], self.inlines.line))
            elif token.nesting == -1:
                self._close_divs()
                self._close()
            elif token.type != "div_end":
                self._place(self._leaf(token), self.inlines.line)
            elif self._open and self._open[-1].token.type == "div_start":
                self._close()
        self._close_divs()

    def _close_divs(self) -> None:
        while self._open and self._open[-1].token.type == "div_start":
            self._close()

    def _close(self) -> None:
        token, children, line = self._open.pop()
        self._place(self._finished(token, children, line), line)

    def _place(self, nodes: Nodes, line: int) -> None:
        if self._open:
            self._open[-1].children.extend(nodes)
        else:
            self.blocks += nodes
            self.block_lines += [line] * len(nodes)

    def _finished(self, token: Token, children: list[Node], line: int) -> Nodes:
        match kind := _BLOCK_KINDS.get(token.type):
            case "paragraph":
                return _split_paragraph(_without_caption_mark(children))
            case "heading":
                return [(kind, token.tag[1], children)]
            case "list" if token.type == "ordered_list_open":
                return [(kind, str(token.attrs.get("start", 1)), children)]
            case "item":
                return [(kind, "", _with_task(children))]
            case "cell":
                alignment = str(token.attrs.get("style", "")).removeprefix("text-align:")
                return [(kind, alignment, children)]
            case "quote":
                return [callouts.from_quotation(children)]
            case "box" if token.tag in ("image", "figure"):
                return [paragraph(self.inlines.image(token.info, "")), *children]
            case "box":
                return callouts.from_box(token.tag, children)
            case "property":
                self.properties.append(Property(token.info, content_of(token), children, line))
                return []
            case None if token.type == "div_start":
                return callouts.from_div(token.info, children)
            case None:
                return children  # A table's head and body add no level of their own.
        return [(kind, "", children)]

    def _leaf(self, token: Token) -> Nodes:
        content = content_of(token)
        match token.type:
            case "inline":
                return self.inlines.read(token.children or ())
            case "display":
                formula = self.inlines.marked("display", content)
                return [formula] if formula[1] else []  # It may have held only macros.
            case "fence" | "code_block":
                language = re.match(r"[\s{.]*([^\s,{}]*)", token.info)
                if token.info.startswith("{"):
                    content = re.sub(r"\A(?:(?:#|//)\|.*\n)+", "", content)  # A cell's options.
                return [self._code(language[1].lower() if language else "", content)]
            case "directive":
                return self._directive(token.tag, token.info, content)
            case "html" if not self._is_from_html:
                return self._html(content)
            case "html":
                return [paragraph(text(content))]
            case "anchor":
                return [("anchor", content, ())]
            case "hr":
                return [("rule", "", ())]
        return []

    def _code(self, language: str, content: str) -> Node:
        if language == "math":
            return self.inlines.marked("display", content)
        if language in ("pycon", "mermaid"):
            self.inlines.marked(language, content)
        return ("fence", language, [text(content.rstrip("\n"))])

    def _directive(self, name: str, argument: str, content: str) -> Nodes:
        match name:
            case "math":
                return [self._code(name, f"{argument}\n{content}")]
            case "raw":
                return self._html(content)
            case "include":
                self.inlines.marked("template", f"{{include}} {argument}")
                return []
            case "toctree" | "index":
                return []
        return [self._code(name if name == "mermaid" else argument.lower(), content)]

    def _html(self, html: str) -> Nodes:
        from glossgraph.markup.html_source import to_markdown

        inner = _Builder(self.inlines, is_from_html=True)
        inner.add(tokenize(printable(to_markdown(html))))
        return inner.blocks


def _split_paragraph(inlines: list[Node]) -> list[Node]:
    """Display maths, and an embedded note on a line of its own, are blocks."""
    blocks: list[Node] = []
    start = 0
    for index, (kind, _, _) in enumerate(inlines):
        if kind == "display" or (kind == "embed" and _is_alone_on_line(inlines, index)):
            alone = inlines[index] if kind == "display" else paragraph(inlines[index])
            blocks += [paragraph(*inlines[start:index]), alone]
            start = index + 1
    blocks.append(("paragraph", "", inlines[start:]))
    return [
        block for block in blocks if (block[0] == "display" and block[1]) or not is_blank(block[2])
    ]


def _without_caption_mark(inlines: list[Node]) -> list[Node]:
    """Pandoc starts a table's caption with a colon."""
    if inlines and inlines[0][0] == "text" and inlines[0][1].startswith(": "):
        return [("em", "", [text(inlines[0][1][2:]), *inlines[1:]])]
    return inlines


def _is_alone_on_line(inlines: Nodes, index: int) -> bool:
    before = inlines[index - 1] if index else text("\n")
    after = inlines[index + 1] if index + 1 < len(inlines) else text("\n")
    return before[1].endswith("\n") and after[1].startswith("\n")


def _with_task(blocks: list[Node]) -> list[Node]:
    """A list item that starts with `[ ]` or `[x]` starts with a box to tick."""
    if blocks and blocks[0][0] == "paragraph":
        (kind, words, _), *rest = blocks[0][2]
        if kind == "text" and (box := _TASK.match(words)):
            task = ("task", box[1].strip().lower(), ())
            return [paragraph(task, text(words[box.end() :]), *rest), *blocks[1:]]
    return blocks

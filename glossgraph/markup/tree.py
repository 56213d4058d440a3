"""Parsed text, and the light markup of titles, reasons and summaries.

A node is `(kind, value, children)`, which survives a trip through JSON, so that reading an
indexed entry needs no parser.

Inline kinds: text, code, math, break, em, strong, s, u, mark, sub, sup, kbd, ruby, rt, rp,
url (value: the address), ref and embed (value: the target as written), image (value: its path;
children: its description, and perhaps a width), footnote (value: its number), task (value: x, if
ticked), and anchor (value: the id by which its block is embedded).

Block kinds: paragraph, heading (value: the level), display (value: TeX), fence (value: the
language; child: the text), quote, callout (value: its kind; first child: a caption), list (value:
the first number, or nothing), footnotes, item, rule, table, row, cell (value: the alignment),
definitions, term, meaning, and anchor (for the block before it).
"""

import re
from collections.abc import Iterator

from glossgraph.markup.maths import symbols
from glossgraph.model import Node, Nodes

# Pandoc's rule, which leaves prices alone: no space inside the dollars, and no digit after them.
# In Chinese, Japanese and Korean no space follows a price, so that is ruled out by itself.
_UNSPACED_PRICE = r"[\d.,]+[\u3000-\ud7a3，]"
DOLLAR_MATH = rf"\$(?![\s$]|{_UNSPACED_PRICE})(?P<tex>(?:[^$\\`]|\\.)+)(?<!\s)\$(?!\d)"
# The level of a block that is no heading: below them all.
BODY_LEVEL = 7
_PHRASE = re.compile(rf"(?<![\\$]){DOLLAR_MATH}|`(?P<code>[^`]+)`", re.S)
IMAGE_NAME = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|avif|bmp|ico)(?:#.*)?$", re.I)
_CONTROLS = "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"
_WEB_ADDRESS = re.compile(r"(https?://|mailto:)\S+$", re.I)
_BLOCKS = {"paragraph", "heading", "display", "fence", "quote", "list", "item", "table", "row"}
_BLOCKS |= {"callout", "caption", "footnotes", "definitions", "term", "meaning"}


def text(value: str) -> Node:
    return ("text", value, ())


def paragraph(*children: Node) -> Node:
    return ("paragraph", "", children)


def strong(source: str) -> Node:
    return ("strong", "", phrase(source))


def phrase(source: str) -> list[Node]:
    """Text that stands as typed, apart from `$maths$` and `` `code` ``."""
    if "$" not in source and "`" not in source:
        return [text(source)]
    nodes: list[Node] = []
    end = 0
    for match in _PHRASE.finditer(source):
        nodes.append(text(source[end : match.start()]))
        nodes.append(("math", match["tex"], ()) if match["tex"] else ("code", match["code"], ()))
        end = match.end()
    return [*nodes, text(source[end:])]


def plain(nodes: Nodes) -> str:
    """The words of some nodes, with maths in dollars. This is to be read, never parsed again."""
    parts = []
    for kind, value, children in nodes:
        if kind == "text":
            parts.append(value)
        elif kind == "math":
            parts.append(f"${value}$")
        elif kind == "code":
            parts.append(f"`{value}`")
        elif kind == "display":
            parts.append(f"$${value}$$\n\n")
        elif kind == "break":
            parts.append(" ")
        elif kind in ("sub", "sup"):
            parts.append(symbols.raised_or_lowered(kind, plain(children)))
        elif kind == "cell":
            parts.append(plain(children) + "\t")
        elif kind in _BLOCKS:
            parts.append(plain(children).strip() + "\n\n")
        elif kind not in ("image", "rt", "rp"):
            parts.append(plain(children))
    return "".join(parts)


def levels_of(blocks: Nodes) -> list[int]:
    return [int(value) if kind == "heading" else BODY_LEVEL for kind, value, _ in blocks]


def is_blank(nodes: Nodes) -> bool:
    return all(kind == "text" and not value.strip() for kind, value, _ in nodes)


def walk(nodes: Nodes) -> Iterator[Node]:
    for node in nodes:
        yield node
        if node[2]:
            yield from walk(node[2])


def printable(source: str) -> str:
    """Replace control characters, so that no text can act as an escape code."""
    return source if source.isprintable() else re.sub(_CONTROLS, "\ufffd", source)


def option_text(inlines: Nodes) -> str:
    """An option in words, even if it is only a picture."""
    pictures = (
        plain(node[2]) or file_name(node[1]) for node in walk(inlines) if node[0] == "image"
    )
    return " ".join(plain(inlines).split()) or " ".join(f"[image: {each}]" for each in pictures)


def file_name(path: str) -> str:
    return re.split(r"[/\\\n]", path)[-1].partition("#")[0]


def heading_id(words: str) -> str:
    """The same for a heading and for a link to it, however either spells its punctuation."""
    return "-".join(re.findall(r"[^\W_]+", words.casefold()))


def is_web_address(target: str) -> bool:
    return _WEB_ADDRESS.match(target) is not None

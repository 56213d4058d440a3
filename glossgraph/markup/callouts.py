"""One node for the titled boxes of every dialect."""

import re

from glossgraph.markup.syntax.boxes import CALLOUTS
from glossgraph.markup.tree import is_blank, paragraph, phrase, text
from glossgraph.model import Node, Nodes

_OBSIDIAN = re.compile(r"\[!([^\]|\n]+)(?:\|[^\]\n]*)?\][+-]? *")
# Quarto marks a theorem or definition by the start of its id.
_BY_ID = {"def": "definition", "thm": "theorem", "lem": "lemma", "cor": "corollary"}
_BY_ID |= {"prp": "proposition", "exm": "example", "exr": "exercise"}
_TITLES = {"seealso": "See also", "tldr": "In short", "faq": "FAQ"}
# In MyST these have no title: what follows their name starts their text.
_UNTITLED = ("note", "tip", "hint", "warning", "caution", "attention", "danger", "important")


def _callout(kind: str, title: Nodes, blocks: Nodes) -> Node:
    if is_blank(title):
        title = [text(_TITLES.get(kind) or kind.replace("-", " ").capitalize())]
    return ("callout", kind, [("caption", "", title), *blocks])


def from_quotation(blocks: list[Node]) -> Node:
    """Obsidian's and GitHub's `> [!note] Title`; any other quotation stays one."""
    inlines = blocks[0][2] if blocks and blocks[0][0] == "paragraph" else ()
    opening = _OBSIDIAN.match(inlines[0][1]) if inlines and inlines[0][0] == "text" else None
    if not opening:
        return ("quote", "", blocks)
    title, rest = _first_line([text(inlines[0][1][opening.end() :]), *inlines[1:]])
    first = [] if is_blank(rest) else [paragraph(*rest)]
    return _callout(opening[1].strip().lower(), title, [*first, *blocks[1:]])


def _first_line(inlines: Nodes) -> tuple[Nodes, Nodes]:
    for index, (kind, value, _) in enumerate(inlines):
        if kind == "break" or (kind == "text" and "\n" in value):
            before, _, after = value.partition("\n")
            return [*inlines[:index], text(before)], [text(after), *inlines[index + 1 :]]
    return inlines, []


def from_box(name: str, blocks: list[Node]) -> Nodes:
    """A MyST directive or a MkDocs admonition. One that only lays out its blocks gives way."""
    kind = name.removeprefix("prf:")
    has_title = bool(blocks) and blocks[0][0] == "caption"
    if has_title and (kind not in _UNTITLED or len(blocks) > 1):
        return [_callout(kind, blocks[0][2], blocks[1:])]
    if has_title:
        return [_callout(kind, [], [paragraph(*blocks[0][2])])]
    is_layout = re.match(r"only|div|container|glossary|grid|tab-set|table|list-table|card", kind)
    return blocks if is_layout else [_callout(kind, [], blocks)]


def from_div(attributes: str, blocks: list[Node]) -> Nodes:
    """Pandoc's `::: {.callout-note title="…"}`, or the `:::note Title` of Docusaurus."""
    quarto = re.search(r"\.callout(?:-(\w+))?|#(\w{3})-", attributes)
    bare = re.match(r"\{?\.?(\w+)\}?\[?([^\[\]{}=]*)\]?$", attributes)
    if quarto and (not quarto[2] or quarto[2] in _BY_ID):
        kind, title = _BY_ID.get(quarto[2]) or quarto[1] or "note", ""
    elif bare and bare[1].lower() in CALLOUTS:
        kind, title = bare[1].lower(), bare[2].strip()
    else:
        return blocks
    if given := re.search(r"""\b(?:title|name)=(?:"([^"]*)"|'([^']*)')""", attributes):
        title = given[1] or given[2] or ""
    if not title and blocks and blocks[0][0] == "heading":
        return [_callout(kind, blocks[0][2], blocks[1:])]
    return [_callout(kind, phrase(title), blocks)]

"""Take the Exam questions out of an entry's text, before anything else is made from it."""

import re
from typing import NamedTuple

from glossgraph.markup.comments import Doubt
from glossgraph.markup.inlines import Mark
from glossgraph.markup.parser import Document
from glossgraph.markup.tree import BODY_LEVEL, levels_of, plain, text, walk
from glossgraph.model import Node

MENTIONED = re.compile(r"(?<![a-z])exam(?:ination)?[\s_*-]*question", re.I)
# A footnote or a link's address, with the indented lines on which it goes on.
DEFINITION = re.compile(r"^ {0,3}(?P<label>\[[^\]\n]+\]):.*(?:\n+(?: {2,}|\t).*)*", re.M)
_AS_A_HEADING = re.compile(r"^#{1,6} .*" + MENTIONED.pattern, re.I | re.M)
_FENCE = re.compile(r"^\s*(?:```|~~~)", re.M)
_LONGEST_TITLE = 60
_ADVICE = "write “## Exam questions” as a heading, and each question as a ### heading under it"


class Section(NamedTuple):
    """It is headed Questions, and so is read as those are."""

    blocks: list[Node]
    lines: list[int]
    marks: list[Mark]


class Parted(NamedTuple):
    # Every line keeps its place; those of the sections are empty.
    public: str
    sections: list[Section]
    # Something is meant to be secret, and we cannot tell where it ends.
    doubt: Doubt | None


def parted(body: str, document: Document, first_line: int) -> Parted:
    """`document` is the whole of `body`, parsed."""
    blocks, public = document.blocks, body.split("\n")
    lines = [*document.block_lines, first_line + len(public)]
    levels = [*levels_of(blocks), 0]  # The end of the text closes every section.
    sections, doubt, end = [], None, 0
    for index, block in enumerate(blocks):
        if index < end or not any(map(_is_title, walk([block]))):
            continue
        end = next(at for at in range(index + 1, len(levels)) if levels[at] <= levels[index])
        has_subheading = any(level < BODY_LEVEL for level in levels[index + 1 : end])
        if block[0] != "heading" or not has_subheading:
            doubt = Doubt(lines[index], _ADVICE)
        heading: Node = ("heading", block[1], [text("Questions")])
        marks = [mark for mark in document.marks if lines[index] <= mark.line < lines[end]]
        if not doubt:
            sections.append(Section([heading, *blocks[index + 1 : end]], lines[index:end], marks))
        for line in range(lines[index], lines[end]):
            public[line - first_line] = ""
    left = "\n".join(public)
    if (swallowed := _AS_A_HEADING.search(left)) and len(_FENCE.findall(left)) % 2:
        line = first_line + left.count("\n", 0, swallowed.start())
        doubt = Doubt(line, "a block of code above these exam questions is never closed")
    return Parted(_with_shared_definitions(public, body), sections, doubt)


def _is_title(node: Node) -> bool:
    """A heading that is not itself a question, or a short line that stands for one."""
    kind, _, inlines = node
    words = plain(inlines).strip() if kind in ("heading", "paragraph", "caption") else ""
    if not MENTIONED.search(words) or words.endswith("?"):
        return False
    return kind == "heading" or (len(words) < _LONGEST_TITLE and not words.endswith("."))


def is_used(label: str, prose: str) -> bool:
    """In `x[1]`, the brackets are taken for an index."""
    before = "" if label.startswith("[^") else r"(?<!\w)"
    return bool(re.search(rf"{before}{re.escape(label)}(?!:)", prose, re.I))


def _with_shared_definitions(public: list[str], body: str) -> str:
    """Footnotes and link addresses often stand at the very end, whichever part uses them."""
    prose, kept = "\n".join(public), list(public)
    for definition in DEFINITION.finditer(body):
        if is_used(definition["label"], prose):
            first, own = body.count("\n", 0, definition.start()), definition[0].split("\n")
            kept[first : first + len(own)] = own
    return "\n".join(kept)

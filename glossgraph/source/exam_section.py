"""Take the Exam questions out of an entry's text, before anything else is made from it."""

import re
from typing import NamedTuple

from glossgraph.markup.comments import Doubt
from glossgraph.markup.parser import Document
from glossgraph.markup.tree import plain, walk
from glossgraph.model import Nodes

MENTIONED = re.compile(r"exam[\s_*-]*question", re.I)
_TITLE = re.compile(r"\W*(?:\d+\W+)?exam[\s-]*questions?\b(?!\s+\w)", re.I)
_DEFINES_LABEL = re.compile(r" {0,3}(\[[^\]]+\]):")
_ADVICE = "write “## Exam questions” as a heading, and each question as a ### heading under it"


class Parted(NamedTuple):
    """Both texts keep every line in its place; the other's lines are empty."""

    public: str
    sections: list[str]
    doubt: Doubt | None


def parted(body: str, document: Document, first_line: int) -> Parted:
    """`document` is the whole of `body`, parsed."""
    lines = body.split("\n")
    public, sections, doubt = list(lines), [], None
    starts = [line - first_line for line in document.block_lines] + [len(lines)]
    levels = [int(value) if kind == "heading" else 7 for kind, value, _ in document.blocks] + [0]
    end = 0
    for index, block in enumerate(document.blocks):
        if index < end or not any(_is_title(node[0], node[2]) for node in walk([block])):
            continue
        end = next(
            later for later in range(index + 1, len(levels)) if levels[later] <= levels[index]
        )
        if block[0] != "heading" or end == index + 1:
            # What follows is meant to be secret, and we cannot tell where it ends.
            doubt = Doubt(document.block_lines[index], _ADVICE)
            continue
        first, last = starts[index], starts[end]
        heading = f"{'#' * levels[index]} Questions"
        under = starts[index + 1]
        sections.append(
            "\n" * first + heading + "\n" * (under - first) + "\n".join(lines[under:last])
        )
        public[first:last] = [""] * (last - first)
    return Parted("\n".join(_with_shared_labels(public, lines)), sections, doubt)


def _is_title(kind: str, inlines: Nodes) -> bool:
    words = plain(inlines).strip() if kind in ("heading", "paragraph", "caption") else ""
    return bool(_TITLE.match(words)) and (kind == "heading" or len(words) < 20)


def _with_shared_labels(public: list[str], lines: list[str]) -> list[str]:
    """Footnotes and link addresses often stand at the very end, whichever part uses them."""
    text = "\n".join(public)
    labels = (_DEFINES_LABEL.match(line) for line in lines)
    return [
        line if label and label[1] in text else kept
        for kept, line, label in zip(public, lines, labels, strict=True)
    ]

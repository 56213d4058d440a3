"""The columns of the index of words, and what goes into each."""

import re

from glossgraph.markup.tree import plain, walk
from glossgraph.model import Nodes
from glossgraph.source.scripts import searchable

# Each column, and how much a match in it counts. `defines` has the phrases that an entry puts in
# bold, and the symbols on the left of its formulas.
WEIGHTS = {"names": 0.5, "summary": 0.7, "defines": 0.3, "body": 0.2}
COLUMNS = tuple(WEIGHTS)

_TYPEFACE = re.compile(
    r"\\(?:math[a-z]+|boldsymbol|bm|operatorname|text|left|right|[bB]ig+|hat)\b|\\var(?=[a-z])"
)
_LEFT_SIDE = re.compile(r"[^=]{1,60}(?==)")


def indexed(source: str) -> str:
    """A text without the TeX that would part the γ and the h of γ(h)."""
    return searchable(_TYPEFACE.sub(" ", source) if "\\" in source else source)


def defined_in(blocks: Nodes) -> str:
    phrases = []
    for kind, value, children in walk(blocks):
        if kind in ("strong", "term"):
            phrases.append(plain(children))
        elif kind == "display" and (left_side := _LEFT_SIDE.match(value)):
            phrases.append(left_side[0])
    return " ; ".join(phrases)


def word_count(sizes: bytes) -> int:
    """The sum of the columns' sizes, which FTS5 keeps as integers of seven bits to a byte."""
    total = size = 0
    for byte in sizes:
        size = size << 7 | byte & 0x7F
        if byte < 0x80:
            total, size = total + size, 0
    return total

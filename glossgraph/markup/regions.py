"""Where in a text the parser finds code, maths and what is private."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from markdown_it.token import Token

from glossgraph.markup.syntax.boxes import is_private_box
from glossgraph.markup.syntax.markdown import hide_pipes, tokenize_with_comments
from glossgraph.markup.syntax.private import hides_cell

# “hidden” is whole lines that the parser is sure of; “unclosed” starts some, but never ends.
Kind = Literal["code", "maths", "comment", "line_comment", "hidden", "unclosed"]

_INLINE_KINDS: dict[str, Kind] = {
    "code_inline": "code",
    "role": "code",
    "math": "maths",
    "display": "maths",
    "comment": "comment",
}
_CALLOUT = re.compile(r"\[!([\w-]+)")


class Region(NamedTuple):
    start: int
    end: int
    kind: Kind


def lines_of(source: str) -> list[str]:
    """The lines with their own endings; unlike `splitlines`, only where markdown sees one."""
    return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", source)


def regions(source: str) -> list[Region]:
    """In order of their starts. One may lie within another."""
    tokens = tokenize_with_comments(source)
    line_starts = [0, *accumulate(map(len, lines_of(source)))]
    line_starts += line_starts[-1:]
    found = [
        Region(line_starts[first], line_starts[end], kind)
        for first, end, kind in _block_regions(tokens)
    ]
    found += _inline_regions(tokens, hide_pipes(source), line_starts)
    return sorted(found)


def _block_regions(tokens: Sequence[Token]) -> Iterator[tuple[int, int, Kind]]:
    open_divs: list[tuple[int, bool]] = []
    for index, token in enumerate(tokens):
        if not token.map or token.type in ("inline", "paragraph_open"):
            continue
        first, end = token.map
        if token.type == "div_start":
            open_divs.append((first, token.hidden))
        elif token.type == "div_end":
            opened, is_hidden = open_divs.pop() if open_divs else (first, False)
            if is_hidden:
                yield opened, end, "hidden"
        elif _is_hidden(token, tokens[index + 1 : index + 3]):
            yield first, end, "hidden" if token.meta.get("is_closed", True) else "unclosed"
        elif token.type in ("fence", "code_block") or token.meta.get("is_code"):
            yield first, end, "maths" if token.info.strip() == "math" else "code"
        elif token.type == "display" or token.tag == "math":
            yield first, end, "maths"
        elif token.type == "comment":
            yield first, end, "comment"
        elif token.type == "line_comment":
            yield first, end, "line_comment"
    yield from ((first, first + 1, "unclosed") for first, is_hidden in open_divs if is_hidden)


def _is_hidden(token: Token, following: Sequence[Token]) -> bool:
    if token.type == "fence":
        return hides_cell(token.info.strip(), token.content)
    if token.type == "blockquote_open":
        callout = _CALLOUT.match(following[-1].content)
        return bool(callout and is_private_box(callout[1]))
    return token.hidden


def _inline_regions(
    tokens: Sequence[Token], source: str, line_starts: Sequence[int]
) -> Iterator[Region]:
    cursor, lines = 0, None
    for token in tokens:
        if token.type != "inline" or not token.map:
            continue
        if token.map != lines:  # The cells of a row share their line.
            cursor, lines = line_starts[token.map[0]], token.map
        places, cursor = _places(token.content, source, cursor, line_starts[token.map[1] + 1])
        for child in token.children or ():
            if span := child.meta.get("span"):
                yield Region(places[span[0]], places[span[1] - 1] + 1, _INLINE_KINDS[child.type])


def _places(content: str, source: str, cursor: int, limit: int) -> tuple[list[int], int]:
    """Where each character of a block's text is in the source, and where the last one ends.

    The parser takes away only the starts of lines and the backslash before a pipe, so the pieces
    between those are found in order.
    """
    places: list[int] = []
    for piece in re.finditer(r"[^\s|][^\n|]*", content):
        start = max(source.find(piece[0], cursor, limit), cursor)
        places += [cursor] * (piece.start() - len(places))
        cursor = start + len(piece[0])
        places += range(start, cursor)
    return places + [cursor] * (len(content) - len(places)), cursor

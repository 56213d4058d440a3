"""A page that lists its terms: as a definition list, in bold, or in a table."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it.token import Token

from glossgraph.authoring.importers.closing_lines import is_closing_label
from glossgraph.authoring.importers.found import Row
from glossgraph.markup.inlines import content_of

_BOLD = re.compile(
    r"(?:[-*+] +|\d+[.)] +)?(?P<mark>\*\*|__)(?P<term>\S.{0,120}?)[:：.]?(?P=mark)"
    r"(?P<aside> +\([^()]*\)(?= *[:–—-]))?"
    r"(?: *[:：.]| +[–—-]+ |[–—]|<br ?/?>| |$|(?<=：..)) *(?P<text>.*)"
)


class Listed(NamedTuple):
    """Lines count from 0, and are those of the text that was tokenized."""

    line: int
    name: str
    text: str
    topic: str


def listed_terms(tokens: Sequence[Token], lines: Sequence[str]) -> dict[str, list[Listed]]:
    """The terms that each way of reading the page finds, by what that way is called."""
    return {
        "a definition list": list(_definition_lists(tokens, lines)),
        "a page with terms in bold": list(_bold_terms(tokens, lines)),
    }


def _with_topics(tokens: Sequence[Token]) -> Iterator[tuple[int, Token, str]]:
    topic = ""
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            topic = content_of(tokens[index + 1])
        yield index, token, topic


def _definition_lists(tokens: Sequence[Token], lines: Sequence[str]) -> Iterator[Listed]:
    """To the parser, several names over one definition are a paragraph."""
    starts = [
        (token.map[0], token.type in ("dt_open", "paragraph_open"), topic)
        for _, token, topic in _with_topics(tokens)
        if token.map and (token.level == 0 or (token.type == "dt_open" and token.level == 1))
    ]
    ends = [line for line, *_ in starts[1:]] + [len(lines)]
    for (line, may_be_term, topic), end in zip(starts, ends, strict=False):
        names, *meanings = re.split(r"(?m)^ {0,2}[:~][ \t]+", "\n".join(lines[line:end]))
        if may_be_term and meanings and names.strip():
            yield Listed(line, names.strip(), "\n\n".join(map(_unindented, meanings)), topic)


def _bold_terms(tokens: Sequence[Token], lines: Sequence[str]) -> Iterator[Listed]:
    """A term's text runs to the next term, heading or rule."""
    starts: dict[int, tuple[re.Match[str] | None, str]] = {}
    in_term = list_is_within = False
    for index, token, topic in _with_topics(tokens):
        if token.map and token.type in ("heading_open", "hr"):
            starts[token.map[0]], in_term = (None, topic), False
        elif token.type.endswith("list_open") and token.level == 0:
            # A list that a colon leads into belongs to the term above it.
            list_is_within = in_term and tokens[index - 2].content.endswith(":")
        elif token.map and token.type == "paragraph_open" and token.level in (0, 2):
            is_listed = token.level == 2 and tokens[index - 1].type == "list_item_open"
            if token.level and (not is_listed or list_is_within):
                continue
            for line in range(*token.map):
                bold = _BOLD.fullmatch(lines[line].rstrip())
                if bold and not is_closing_label(bold["term"]):
                    starts[line], in_term = (bold, topic), True
                elif line == token.map[0]:
                    break
    ends = [*list(starts)[1:], len(lines)]
    for (line, (bold, topic)), end in zip(starts.items(), ends, strict=False):
        if bold:
            text = _unindented("\n".join([bold["text"], *lines[line + 1 : end]]))
            yield Listed(line, bold["term"] + (bold["aside"] or ""), text, topic)


def table_rows(tokens: Sequence[Token]) -> list[Row]:
    """The rows of the longest table, and of any others with the same header."""
    tables: dict[tuple[str, ...], list[Row]] = {}
    rows: list[Row] = []
    for token in tokens:
        if token.type == "table_open":
            rows = []
        elif token.type == "tr_open" and token.map:
            rows.append(Row(token.map[0] + 1, []))
        elif token.type == "inline" and rows and token.map and token.map[0] + 1 == rows[-1].line:
            rows[-1].cells.append(content_of(token))
        elif token.type == "table_close":
            tables.setdefault(tuple(rows[0].cells), rows[:1]).extend(rows[1:])
    return max((each for header, each in tables.items() if len(header) > 1), key=len, default=[])


def _unindented(text: str) -> str:
    first, _, rest = text.partition("\n")
    return f"{first}\n{textwrap.dedent(rest)}".strip()

"""What Sphinx's glossary directive holds, in reStructuredText and in MyST alike."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from glossgraph.authoring.importers.closing_lines import take_links
from glossgraph.authoring.importers.found import Found, Reading, as_title, public_part
from glossgraph.markup.inlines import role_parts
from glossgraph.markup.prose import substitute
from glossgraph.markup.syntax.markdown import tokenize

_TERM_ROLE = re.compile(r"\{(?:std:)?term\}`([^`]+)`")
_SEE_ALSO = re.compile(r"^(`{3,}|:{3,}) *\{seealso\} *(.*)\n((?s:.*?))^\1 *$", re.M)
_NAME = re.compile(r"(?!:[\w-]+:(?: |$)|\([\w-]+\)=$|\.\.(?: |$)|%)\S")


class Definition(NamedTuple):
    """Lines count from the start of the directive's content."""

    line: int
    names: list[str]
    first_line: int
    lines: list[str]


def definitions(lines: Sequence[str]) -> Iterator[Definition]:
    """One or more names, each on its own line, then their indented definition."""
    visible = _without_comments(lines)
    names = [index for index, line in enumerate(visible) if line is not None and _NAME.match(line)]
    starts = [
        index
        for before, index in pairwise([-1, *names])
        if before < 0 or any(line is not None for line in visible[before + 1 : index])
    ]
    for start, end in pairwise([*starts, len(lines)]):
        own = [index for index in range(start, end) if _NAME.match(visible[index] or "")]
        text = [line if line and not line[0].strip() else "" for line in visible[own[-1] + 1 : end]]
        written = [lines[index].partition(" : ")[0].strip() for index in own]
        yield Definition(start, written, own[-1] + 1, textwrap.dedent("\n".join(text)).split("\n"))


def _without_comments(lines: Sequence[str]) -> list[str | None]:
    """None for a comment among the names, and for whatever is indented below it."""
    visible: list[str | None] = []
    in_comment = False
    for line in lines:
        if line[:1].strip():
            in_comment = bool(re.match(r"\.\.(?: |$)|%", line))
        visible.append(None if in_comment and line.strip() else line)
    return visible


def read_myst(source: str) -> Reading | None:
    """None if the page has no glossary block."""
    if "{glossary}" not in source:
        return None
    reading = Reading("MyST glossary blocks")
    public = public_part(source)
    blocks = [token for token in tokenize(public.text) if token.tag == "glossary"]
    for block in blocks:
        content = textwrap.dedent(re.sub(r"(?m)^:[ \t]", "  ", block.content))
        for line, names, _, text in definitions(content.split("\n")):
            title, *aliases = map(as_title, names)
            body = _SEE_ALSO.sub(r"Also see: \2\n\3", "\n".join(text))
            body, links = take_links(substitute(_TERM_ROLE, _as_wikilink, body).strip("\n"))
            place = public.source_line(block.meta["inside"] + line) + 1
            reading.terms.append(Found(place, title, body, aliases, links=links))
    reading.withhold_from(public.doubt)
    within = sum(block.content.count("\n") for block in blocks)
    if public.text.strip().count("\n") > within + 3 * len(blocks) + 2:
        reading.notes.append((1, "skipped the text outside the glossary blocks"))
    return reading if blocks else None


def _as_wikilink(role: re.Match[str]) -> str:
    label, target = role_parts(role[1])
    return f"[[{target}|{label}]]"

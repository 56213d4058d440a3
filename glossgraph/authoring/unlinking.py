"""Take links out of an entry's text. What a link said stays, as plain words."""

import re
from collections.abc import Container, Sequence
from urllib.parse import unquote

from glossgraph.markup.parser import parse
from glossgraph.markup.prose import substitute
from glossgraph.markup.tree import plain
from glossgraph.model import WrittenLink
from glossgraph.source.header_text import QUOTED
from glossgraph.source.names import composed

# Whatever may be a link. The parser says whether it is one, and where it leads.
_LINK = re.compile(
    r"!?\[\[[^\[\]|\r\n]+(?:\|(?P<shown>[^\[\]]*))?\]\]"
    r"|!?\[(?P<label>(?:[^\[\]]|\[[^\[\]]*\])*)\]\((?:[^()\r\n]|\([^()\r\n]*\))*\)"
    r"|\{[\w:]+\}`[^`]+`|<a\s[^<>]*>(?P<inner>.*?)</a>|\{\{.*?\}\}|\{%.*?%\}",
    re.I,
)
_DEFINITION = re.compile(r"^ {0,3}\[(?P<label>[^\]^]+)\]: *<?(?P<target>[^\s<>]+).*\n?", re.M)
_LINKS = ("ref", "embed", "tag_ref")


def body_without(body: str, targets: Container[str]) -> str:
    """`targets` are as they were written."""

    def as_words(found: re.Match[str]) -> str:
        read = parse(f"x {found[0]}")
        if not any(mark.value in targets for mark in read.marks if mark.kind in _LINKS):
            return found[0]
        given = found["shown"] or found["label"] or found["inner"]
        return given or plain(read.blocks).strip().removeprefix("x").strip()

    labels = []

    def as_nothing(found: re.Match[str]) -> str:
        if composed(unquote(found["target"])) not in targets:
            return found[0]
        labels.append(re.escape(found["label"]))
        return ""

    body = substitute(_DEFINITION, as_nothing, substitute(_LINK, as_words, body))
    for label in labels:
        uses = re.compile(rf"\[([^\[\]]+)\]\[{label}\]|\[({label})\](?:\[\])?(?![(\[\]])", re.I)
        body = substitute(uses, lambda found: found[1] or found[2], body)
    return body


def header_without(lines: Sequence[str], links: Sequence[WrittenLink]) -> list[str]:
    """Front matter is written in many ways, so the caller must check how the result reads."""
    lines = list(lines)
    for link in sorted(links, key=lambda each: -each.line):
        name = re.escape(link.written)
        target = rf"""(["']?)(?:\[\[{name}(?:\|[^\]]*)?\]\]|\[[^\]]*\]\({name}\)|{name})\1"""
        # In TOML and JSON, only the line of the key is known.
        for number in range(link.line - 1, len(lines)):
            if _take_item(lines, number, target) or _take_from_line(lines, number, target):
                break
    return lines


def _take_item(lines: list[str], number: int, target: str) -> bool:
    """`- target: reason` or `key: target: reason`, with the lines on which the reason goes on."""
    found = re.match(rf"(?:\s*- +|\s+|[\w -]+: +){target} *(?::(?:\s.*)?|#.*)?\s*$", lines[number])
    if found:
        end = number + 1
        while end < len(lines) and _indent(lines[end]) > _indent(lines[number]):
            end += 1
        del lines[number:end]
    return bool(found)


def _take_from_line(lines: list[str], number: int, target: str) -> bool:
    """One of a list on a line, with the comma after it or else the one before."""
    item = rf"(?:\{{ *)?{target}(?: *[:=] *(?:{QUOTED}|[^,\]}}\r\n]*)(?: *\}})?)?"
    for pattern in (
        rf"(?<=[\[,: ])(?<!\w ){item} *,[ \t]*",
        rf", *{item}(?= *(?:[\]}}#]|\r?$))",
        rf"(?<=[\[ ])(?<!\w ){item}(?= *(?:\]|\r?$))",
    ):
        lines[number], count = re.subn(pattern, "", lines[number], count=1)
        if count:
            return True
    return False


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))

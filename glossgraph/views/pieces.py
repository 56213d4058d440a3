"""Small parts that many pages share."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from glossgraph.markup.terminal import Line, Span, Terminal, indent, pad, styled, width_of, wrap
from glossgraph.markup.tree import is_web_address, phrase
from glossgraph.model import KNOWN, WEAK, Link, Nodes

# The chance of a right answer on each entry that the student has practised.
Mastery = Mapping[str, float]

_TERMINAL = Terminal()
# In columns: the most for a meter's name, what is left for its remark, and the range of its bar.
_NAME_WIDTH, _REMARK_WIDTH = 24, 32
_SHORTEST_BAR, _LONGEST_BAR = 6, 30


class Meter(NamedTuple):
    name: str
    share: float
    remark: str


def said(source: str, *styles: str, target: str = "") -> Line:
    return shown(phrase(source), *styles, target=target)


def shown(inlines: Nodes, *styles: str, target: str = "") -> Line:
    return _TERMINAL.spans(inlines, styles, target)


def saying(words: str, style: str = "muted") -> Callable[[int], list[Line]]:
    """A page of only these words, for any width."""
    return lambda width: wrap([styled(words, style)], width)


def mark(recall: float | None) -> Span:
    """Shape as well as colour, for terminals without any."""
    if recall is None:
        return styled("·", "muted")
    style = _grade(recall)
    return styled({"good": "●", "fair": "◐", "bad": "○"}[style], style)


def _grade(chance: float) -> str:
    if chance >= KNOWN:
        return "good"
    return "fair" if chance >= WEAK else "bad"


def linked(title: str, target: str, mastery: Mastery | None = None) -> Line:
    """A title that leads to its entry, marked if the student has practised it."""
    line = said(title, "link", target=target)
    if mastery and target in mastery:
        line += [Span("\xa0"), mark(mastery[target])]
    return line


def section(title: str, lines: Sequence[Line]) -> list[Line]:
    return [[], [styled(title, "heading")], *lines] if lines else []


def link_list(links: Sequence[Link], width: int, mastery: Mastery | None = None) -> list[Line]:
    """Links with something to add get a line each; the rest run on."""
    lines: list[Line] = []
    run: Line = []
    for link in links:
        is_file = link.external and not is_web_address(link.target)
        line = said(link.title) if is_file else linked(link.title, link.target, mastery)
        if link.external and link.title != link.target:
            line.append(styled(f" {link.target}", "muted"))
        if link.reason:
            line += [styled(": ", "muted"), *said(link.reason, "muted")]
        if link.reason or link.external:
            lines += indent(wrap(line, width - 2), styled("• ", "muted"))
        else:
            run += [styled(", ", "muted"), *line]
    return lines + (indent(wrap(run[1:], width - 2), styled("• ", "muted")) if run else [])


def own_note(note: str, width: int) -> list[Line]:
    return [[], *wrap([styled("Your note: ", "fair"), *said(note)], width)] if note else []


def meters(rows: Sequence[Meter], width: int) -> list[Line]:
    names = [wrap([Span(row.name)], _NAME_WIDTH)[0] for row in rows]
    longest = max(map(width_of, names), default=0)
    room = max(min(width - longest - _REMARK_WIDTH, _LONGEST_BAR), _SHORTEST_BAR)
    return [
        [*pad(name, longest + 2), *_bar(row.share, room), Span(f" {row.remark}")]
        for name, row in zip(names, rows, strict=True)
    ]


def _bar(share: float, width: int) -> Line:
    filled = round(share * width)
    return [styled("█" * filled, _grade(share)), styled("░" * (width - filled), "muted")]

"""The graph in a terminal: a map round an entry, its prerequisites, and a path."""

from collections.abc import Sequence
from typing import NamedTuple

from glossgraph.glossary import Glossary
from glossgraph.markup.terminal import Line, Span, chop, indent, pad, styled, width_of, wrap
from glossgraph.model import LINK_LABELS, UPSTREAM, Link, Step, by_kind, counted
from glossgraph.views.pieces import Mastery, link_list, linked, said, section

_MOST_OF_A_KIND = 12
_DEEPEST_TREE = 20
# A box-drawing character for each set of arms: up counts 8, down 4, west 2 and east 1.
_JOINTS = " ╶╴─╷╭╮┬╵╰╯┴│├┤┼"


class _Row(NamedTuple):
    """Of one side of the map."""

    text: Line
    joins_trunk: bool = False


def neighbourhood_map(
    glossary: Glossary, entry_id: str, width: int, mastery: Mastery
) -> list[Line]:
    term = glossary.term(entry_id)
    groups = by_kind([link for link in glossary.links(entry_id) if not link.external])
    longest_word = max(map(len, term.title.split()), default=0)
    name = wrap(said(term.title, "title"), max(width // 6, 12, min(longest_word, width // 3)))
    inner = max(map(width_of, name))
    side = max((width - inner - 10) // 2, 8)
    upstream = {kind: links for kind, links in groups.items() if kind in UPSTREAM}
    others = {kind: links for kind, links in groups.items() if kind not in UPSTREAM}
    left = _branch(upstream, side, mastery, is_left=True)
    right = _branch(others, side, mastery, is_left=False)
    box = [
        [styled(f" ╭{'─' * (inner + 2)}╮ ", "muted")],
        *([styled(" │ ", "muted"), *pad(line, inner), styled(" │ ", "muted")] for line in name),
        [styled(f" ╰{'─' * (inner + 2)}╯ ", "muted")],
    ]
    # The trunks meet the box at the first line of the name, which is the map's centre.
    box[1][0] = styled("─┤ " if left else " │ ", "muted")
    box[1][-1] = styled(" ├─" if right else " │ ", "muted")
    height = max(len(left), len(right), 2 * len(box) - 2)
    middle = height // 2
    lines = []
    for offset in range(-middle, height - middle):
        left_text, left_joint = _joined(left, offset, is_left=True)
        right_text, right_joint = _joined(right, offset, is_left=False)
        box_row = offset + 1
        centre = box[box_row] if 0 <= box_row < len(box) else [Span(" " * (inner + 6))]
        margin = Span(" " * (side - width_of(left_text)))
        lines.append([margin, *left_text, left_joint, *centre, right_joint, *right_text])
    return lines


def _branch(
    groups: dict[str, list[Link]], width: int, mastery: Mastery, is_left: bool
) -> list[_Row]:
    rows: list[_Row] = []
    for kind, links in groups.items():
        if rows:
            rows.append(_Row([]))
        rows.append(_Row([styled(LINK_LABELS[kind].upper(), kind, "strong")]))
        twig = styled(" ─" if is_left else "─ ", kind)
        for link in links[:_MOST_OF_A_KIND]:
            title = wrap(linked(link.title, link.target, mastery), width - 2)
            for number, line in enumerate(title):
                is_first = number == 0
                edge = twig if is_first else styled("  ", kind)
                rows.append(_Row([*line, edge] if is_left else [edge, *line], is_first))
        if more := len(links[_MOST_OF_A_KIND:]):
            rows.append(_Row([styled(f"and {more:,} more", "muted")]))
    return rows


def _joined(branch: list[_Row], offset: int, is_left: bool) -> tuple[Line, Span]:
    """The row of a branch that lies `offset` below the centre, and its piece of the trunk."""
    centre = len(branch) // 2
    row = centre + offset
    if not 0 <= row < len(branch):
        return [], Span("  ")
    joins = [centre, *(number for number, each in enumerate(branch) if each.joins_trunk)]
    text, joined = branch[row]
    up, down = min(joins) < row <= max(joins), min(joins) <= row < max(joins)
    west, east = (joined, offset == 0) if is_left else (offset == 0, joined)
    joint = _JOINTS[8 * up + 4 * down + 2 * west + east]
    arm = "─" if joined else " "
    return text, styled(arm + joint if is_left else joint + arm, "muted")


def prerequisite_tree(
    glossary: Glossary, entry_id: str, width: int, mastery: Mastery
) -> list[Line]:
    """Each prerequisite under what needs it; one met again is named but not opened."""
    lines: list[Line] = []
    seen = set()
    # Each entry, with what is drawn before its first line and before the lines below that.
    stack = [(entry_id, "", "")]
    while stack:
        current, lead, below = stack.pop()
        needs = glossary.place(current).requires
        is_cut = current in seen or len(lead) > min(2 * _DEEPEST_TREE, width - 24)
        note = [styled(" ↑" if current in seen else " …", "muted")] if needs and is_cut else []
        title = wrap(
            [*linked(glossary.term(current).title, current, mastery), *note], width - len(lead)
        )
        lines += indent(title, styled(lead, "muted"), styled(below, "muted"))
        seen.add(current)
        if is_cut:
            continue
        # The last goes on the stack first, and so is drawn last, where the line ends.
        for from_last, needed in enumerate(reversed(needs)):
            fork, onward = ("╰ ", "  ") if from_last == 0 else ("├ ", "│ ")
            stack.append((needed, below + fork, below + onward))
    return lines


def lesson_plan(
    glossary: Glossary, entry_id: str, width: int, mastery: Mastery | None = None
) -> list[Line]:
    terms = glossary.prereqs(entry_id)
    if not terms:
        return wrap(said(f"{glossary.term(entry_id).title} has no prerequisites.", "muted"), width)
    digits = len(str(len(terms)))
    return [
        line
        for number, term in enumerate(terms, 1)
        for line in indent(
            wrap(linked(term.title, term.id, mastery), width - digits - 2),
            styled(f"{number:>{digits}}. ", "muted"),
        )
    ]


def path(
    glossary: Glossary,
    start: str,
    steps: Sequence[Step],
    width: int,
    mastery: Mastery | None = None,
) -> list[Line]:
    first = glossary.term(start)
    lines = wrap(linked(first.title, first.id, mastery), width)
    for _, link, _ in steps:
        why = [styled(LINK_LABELS[link.kind].lower(), link.kind)]
        why += said(f": {link.reason}", "muted") if link.reason else []
        lines += indent(wrap(why, width - 4), styled("  ↓ ", "muted"))
        lines += wrap(linked(link.title, link.target, mastery), width)
    return lines


def related(glossary: Glossary, entry_id: str, steps: Sequence[Step], width: int) -> list[Line]:
    lines = wrap(said(glossary.term(entry_id).title, "title"), width)
    for kind, links in by_kind([step.link for step in steps if step.depth == 1]).items():
        lines += section(LINK_LABELS[kind], link_list(links, width))
    rings: dict[int, list[Line]] = {}
    for source, link, depth in steps:
        if depth > 1:
            route = f"  via {glossary.term(source).title}, {LINK_LABELS[link.kind].lower()}"
            rings.setdefault(depth, []).extend(
                chop([*linked(link.title, link.target), *said(route, "muted")], width)
            )
    for depth, ring in rings.items():
        lines += section(f"{counted(depth, 'link')} away", ring)
    return lines if steps else [*lines, [styled("No links.", "muted")]]

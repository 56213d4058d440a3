"""The shape of a whole glossary."""

from collections.abc import Sequence

from glossgraph.glossary import Glossary
from glossgraph.graph.shape import Shape
from glossgraph.markup.terminal import Line, indent, styled, wrap
from glossgraph.model import counted
from glossgraph.views.pieces import linked, section

_MOST_GROUPS, _MOST_NAMES, _LONGEST_CHAIN = 12, 5, 30


def shape(glossary: Glossary, found: Shape, width: int) -> list[Line]:
    def names(ids: Sequence[str], most: int, between: str = ", ") -> Line:
        line: Line = []
        for entry_id in ids[:most]:
            line += [styled(between, "muted"), *linked(glossary.term(entry_id).title, entry_id)]
        more = [styled(f" and {len(ids) - most:,} more", "muted")] if len(ids) > most else []
        return line[1:] + more

    def counted_row(count: int, ids: Sequence[str]) -> list[Line]:
        return indent(wrap(names(ids, _MOST_NAMES), width - 8), styled(f"{count:6,}  ", "muted"))

    def groups(all_groups: Sequence[Sequence[str]]) -> list[Line]:
        lines = [line for ids in all_groups[:_MOST_GROUPS] for line in counted_row(len(ids), ids)]
        more = len(all_groups) - _MOST_GROUPS
        return lines + ([[styled(f"{'':8}and {more:,} more", "muted")]] if more > 0 else [])

    def running(ids: Sequence[str], between: str) -> list[Line]:
        return wrap(names(ids, _LONGEST_CHAIN, between), width) if ids else []

    totals = f"{counted(found.entries, 'entry', 'entries')}, {counted(found.links, 'link')}"
    resting = [
        line for each in found.foundations for line in counted_row(each.dependants, [each.id])
    ]
    return [
        [styled(totals, "title")],
        *section("Foundations, with how many entries build on each", resting),
        *section("Bridges between its fields", running(found.bridges, ", ")),
        *section("Clusters, by size", groups(found.clusters)),
        *section("Cut off from the rest", groups(found.islands) or [[styled("Nothing.", "muted")]]),
        *section("The longest chain of prerequisites", running(found.longest_chain, " → ")),
    ]

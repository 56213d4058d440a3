"""The report on a class."""

from collections.abc import Sequence

from glossgraph.markup.terminal import Line, indent, styled, wrap
from glossgraph.teaching.tables import Table
from glossgraph.views.pieces import said, section

_FIGURE_WIDTH = 14


def class_report(summary: str, tables: Sequence[Table], width: int) -> list[Line]:
    lines = wrap([styled(summary, "title")], width)
    room = width - _FIGURE_WIDTH
    for table in tables:
        rows = wrap([styled(table.method, "muted")], width)
        for row in table.rows:
            words = wrap(said(row.subject), room)
            words += wrap(said(row.detail, "muted"), room) if row.detail else []
            rows += indent(words, styled(f"{row.figure:>{_FIGURE_WIDTH - 2}}  ", "strong"))
        lines += section(table.title, rows)
    return lines

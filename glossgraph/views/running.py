"""What an entry's code gives: its figure, and the output of its example."""

from collections.abc import Sequence

from glossgraph.errors import GlossgraphError
from glossgraph.glossary import UNTRUSTED, Glossary
from glossgraph.markup.plots.characters import USUAL_HEIGHT, draw
from glossgraph.markup.terminal import Line, Span, chop, styled, wrap
from glossgraph.markup.tree import printable
from glossgraph.model import Entry, Plot
from glossgraph.runner.jobs import Output
from glossgraph.views.pieces import saying

TALLEST_PLOT = 34
_MOST_LINES, _LONGEST_LINE = 2000, 2000


def panels(plots: Sequence[Plot], width: int, height: int = USUAL_HEIGHT) -> list[Line]:
    return [line for plot in plots for line in [[], *draw(plot, width, height)]][1:]


def why_no_figure(entry: Entry) -> str:
    return UNTRUSTED if entry.figure else f"{entry.title} has no figure."


def figure_of(glossary: Glossary, entry: Entry, width: int) -> list[Line]:
    try:
        return panels(glossary.figure(entry), width) or wrap(
            [styled(why_no_figure(entry), "muted")], width
        )
    except GlossgraphError as error:
        return wrap([styled(str(error), "bad")], width)


def scratch_outputs(outputs: Sequence[Output], source: str, width: int, height: int) -> list[Line]:
    lines: list[Line] = []
    for output in outputs:
        rows = output.text.splitlines()[:_MOST_LINES]
        lines += [
            part for row in rows for part in chop([Span(row[:_LONGEST_LINE].expandtabs())], width)
        ]
        lines += panels(output.plots, width, min(height, TALLEST_PLOT))
        if output.line:
            typed = "".join(source.split("\n")[output.line - 1 : output.line]).strip()
            lines += wrap([styled(f"Line {output.line}: ", "bad"), Span(printable(typed))], width)
        lines += wrap([styled(output.error, "bad")], width) if output.error else []
    return lines or saying("It ran, and printed nothing.")(width)

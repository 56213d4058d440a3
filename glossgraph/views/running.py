"""What an entry's code gives: its figure, and the output of its example."""

from glossgraph.errors import GlossgraphError
from glossgraph.glossary import UNTRUSTED, Glossary
from glossgraph.markup.plots.characters import USUAL_HEIGHT, draw
from glossgraph.markup.terminal import Line, Terminal, styled, wrap
from glossgraph.model import Entry, Plot
from glossgraph.runner.jobs import Run

_MOST_LINES = 2000


def panels(plots: list[Plot], width: int, height: int = USUAL_HEIGHT) -> list[Line]:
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


def outcome(run: Run, width: int) -> list[Line]:
    rows = run.transcript.split("\n")
    lines = Terminal().code("\n".join(row[:2000] for row in rows[:_MOST_LINES]), "pycon", width)
    if run.error:
        verdict = styled(f"✗ The example failed: {run.error}", "bad")
    elif run.difference:
        verdict = styled("✗ This is not the output that the entry shows.", "bad")
    else:
        verdict = styled("✓ The output is as the entry shows it.", "good")
    return [*lines, [], *wrap([verdict], width)]

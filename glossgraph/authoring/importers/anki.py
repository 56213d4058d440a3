"""Anki's fields: HTML, with Anki's own marks for maths and for the gaps of a cloze."""

import re

from glossgraph.authoring.importers.found import as_title
from glossgraph.markup.html_source import to_markdown

CLOZE = re.compile(r"\{\{c\d+::((?:(?!\{\{c\d+::).)*?)\}\}")


def from_field(field: str) -> str:
    field = re.sub(r"\[/?(\$\$?)\]", r"\1", field)
    # A card's lines are its paragraphs.
    markdown = to_markdown(field).replace("  \n", "\n\n") if re.search("[<&]", field) else field
    return re.sub(r"\n{3,}", "\n\n", markdown).strip()


def from_note(cells: list[str], columns: dict[str, int]) -> list[str]:
    """A cloze's first gap becomes the term, and its whole sentence the definition."""
    cells = [*cells, *[""] * (max(columns.values()) + 1 - len(cells))]
    term, definition = columns["term"], columns.get("definition", columns["term"])
    if gap := CLOZE.search(cells[term]):
        sentence = CLOZE.sub(_unhinted, cells[term])
        cells[definition] = f"{sentence}\n\n{cells[definition]}".strip()
        cells[term] = _unhinted(gap)
    cells[term] = as_title(cells[term])
    return cells


def _unhinted(gap: re.Match[str]) -> str:
    return gap[1].partition("::")[0]

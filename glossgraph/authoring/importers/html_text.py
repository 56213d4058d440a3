"""Anki's fields, which are all HTML apart from Anki's own marks for maths."""

import re

from glossgraph.markup.html_source import to_markdown


def from_field(field: str) -> str:
    field = re.sub(r"\[/?(\$\$?)\]", r"\1", field)
    # A card's lines are its paragraphs.
    markdown = to_markdown(field).replace("  \n", "\n\n") if re.search("[<&]", field) else field
    return re.sub(r"\n{3,}", "\n\n", markdown).strip()

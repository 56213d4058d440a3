"""A plot's words, which may hold maths. The site's own Python has a stand-in for this module."""

from rich.cells import cell_len as width

from glossgraph.markup.html import phrase_html as html
from glossgraph.markup.terminal import Terminal
from glossgraph.markup.tree import phrase

__all__ = ["html", "runs", "width"]


def runs(words: str) -> list[tuple[str, bool]]:
    """Its characters in pieces, each with whether it is maths."""
    if "$" not in words and "`" not in words:
        return [(words, False)]
    return [(span.text, "math" in span.styles) for span in Terminal().spans(phrase(words))]

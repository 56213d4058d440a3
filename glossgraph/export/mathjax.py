"""HTML for programs that typeset TeX themselves, as Anki and Moodle do."""

import re
from collections.abc import Callable
from html import escape
from pathlib import Path

from glossgraph.export.edition import Edition
from glossgraph.markup.html import Html
from glossgraph.markup.maths.dialects import BEYOND_MATHJAX, COMMAND, standard
from glossgraph.markup.maths.layout import one_line
from glossgraph.model import Entry


def as_tex(tex: str, display: bool) -> str:
    opening, closing = ("\\[", "\\]") if display else ("\\(", "\\)")
    return f"{opening}{escape(COMMAND.sub(_known, standard(tex, display)))}{closing}"


def _known(command: re.Match[str]) -> str:
    return f" {one_line(command[0])} " if command[1] in BEYOND_MATHJAX else command[0]


def portable_html(
    edition: Edition,
    entry: Entry,
    address: Callable[[Path], str],
    maths: Callable[[str, bool], str] = as_tex,
) -> Html:
    """`address` takes an image into the export, and says where it is."""

    def image(written: str) -> str | None:
        file = edition.attachments.find(entry.path, written)
        return address(file) if file else None

    return Html(image=image, maths=maths)

"""In the page, this stands in for `markup/plots/words.py`, whose maths needs compiled code.

The export has set the words of each figure. A student's new ones stand as they were typed.
"""

from html import escape
from typing import Any

# For some words: their HTML, and their runs.
TYPESET: dict[str, Any] = {}

width = len


def html(words: str) -> str:
    return str(TYPESET[words][0]) if words in TYPESET else escape(words)


def runs(words: str) -> list[tuple[str, bool]]:
    return list(TYPESET[words][1]) if words in TYPESET else [(words, False)]

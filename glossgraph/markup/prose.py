"""Edit markdown's prose in place, leaving its code, maths and comments byte for byte."""

import re
from collections.abc import Callable

from glossgraph.markup.regions import regions


def substitute(
    pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str], source: str
) -> str:
    """`pattern.sub`, for the matches that begin in prose."""
    if not pattern.search(source):
        return source
    verbatim = bytearray(len(source) + 1)
    for start, end, kind in regions(source):
        if kind in ("code", "maths", "comment"):
            verbatim[start:end] = b"\1" * (end - start)

    def replace_prose(match: re.Match[str]) -> str:
        is_escaped = source[match.start() - 1 : match.start()] == "\\"
        return match[0] if verbatim[match.start()] or is_escaped else replace(match)

    return pattern.sub(replace_prose, source)

"""A book's glossary opens each definition with its chapter: `[Sampling](sampling): the first…`."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from glossgraph.authoring.importers.found import Found, as_title

_LINK = r"\[([^\[\]]+)\]\(<?([^()\s<>]+)>?\)"
_OPENING = re.compile(rf"[*_]*{_LINK}(?:(?:,| and|, and) +{_LINK})*[*_]* *[:–—-][*_]*\s+")


def take_chapters(terms: Sequence[Found], is_term: Callable[[str], bool], are_linked: bool) -> None:
    """Make each such chapter its term's topic; and, if their addresses are known, a link."""
    openings = [(term, found) for term in terms if (found := _OPENING.match(term.body))]
    uses = Counter(found[2] for _, found in openings)
    # One link among many terms, or to another term, is part of what a definition says.
    is_habit = 2 * len(openings) > len(terms) or max(uses.values(), default=0) > 2
    for term, opening in openings if is_habit else ():
        chapters = re.findall(_LINK, opening[0])
        if any(target.startswith("#") and is_term(target) for _, target in chapters):
            continue
        text = term.body[opening.end() :]
        # A word such as “k-means” or “pH” keeps its small letter.
        term.body = text[0].upper() + text[1:] if re.match(r"[a-z]+[ ,]", text) else text
        term.tags = [*(as_title(label) for label, _ in chapters), *term.tags]
        term.chapters = [
            (as_title(label), target) for label, target in chapters if are_linked or "://" in target
        ]

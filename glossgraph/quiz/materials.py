"""What the makers of questions share: blanked definitions and wrong options."""

import re
from collections.abc import Container, Sequence
from functools import lru_cache

from glossgraph.markup.tree import plain
from glossgraph.model import Nodes, Term
from glossgraph.quiz.distractors import Distractors, Pool, Rivals
from glossgraph.quiz.masking import BLANK, Mask, content_words
from glossgraph.quiz.question import Catalogue

_POINTER = re.compile(r"(?:see|todo|tbd|redirects? to)\b", re.I)
# A definition is a riddle with more blanks than this, and one more for every so many characters.
_MOST_BLANKS, _CHARACTERS_FOR_A_BLANK = 3, 150
_SHORT_DEFINITION = 60

_mask = lru_cache(maxsize=4096)(Mask)


class Materials:
    """An entry is contrasted with one `in_scope`, if it can be."""

    def __init__(
        self, catalogue: Catalogue, rivals: Rivals | None = None, in_scope: Container[str] = ()
    ) -> None:
        self.catalogue, self.in_scope = catalogue, in_scope
        self.distractors = Distractors(catalogue, rivals or Pool(catalogue))
        # Before any other, it is contrasted with these, whether or not a link joins them.
        self.confused_with: Sequence[str] = ()
        self._clues: dict[str, Nodes] = {}

    def mask(self, term: Term) -> Mask:
        return _mask(term.title, tuple(term.aliases))

    def clue(self, term: Term) -> Nodes:
        """The definition without the concept's names; nothing, if that leaves nothing to go on."""
        if term.id not in self._clues:
            clue = self.mask(term).clue(term.definition)
            words = plain(clue)
            is_bare = len(words) < _SHORT_DEFINITION and not content_words(words.replace(BLANK, ""))
            is_riddle = words.count(BLANK) > _MOST_BLANKS + len(words) // _CHARACTERS_FOR_A_BLANK
            self._clues[term.id] = [] if _POINTER.match(words) or is_bare or is_riddle else clue
        return self._clues[term.id]

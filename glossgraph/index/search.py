"""Search: exact names, then names that start or sound so, then the text."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from glossgraph import limits
from glossgraph.index.database import Database
from glossgraph.index.snapshot import names_under
from glossgraph.index.words import WEIGHTS, indexed
from glossgraph.model import Term
from glossgraph.source.names import STOP_WORDS, Rank, by_closeness, composed, fold
from glossgraph.source.scripts import UNSPACED_RUN, symbols_spelled, words_of
from glossgraph.source.words import CASE_ENDING

# Cut off before a word is matched as a prefix: inflections, and where UK and US spellings part.
ENDING = (
    r"(?<=\w{3})(?:(?<=\w{3}i)[sz](?:ations?|e[drs]?|ing)|(?<=\wo)u?rs?|ings?|ies|e[ds]|y|s)$"
    r"|(?<=\w{5})(?:ions?|ly|e)$|" + CASE_ENDING
)
# What a question puts before a name.
ASKING = r"^(?:(?:what (?:is|are)|whats|define|explain|(?:meaning|definition) of) )?(?:an? |the )?"
_RANKING = f"bm25(words, {', '.join(map(str, WEIGHTS.values()))})"
_SENTENCE_END = re.compile(r"(?<=[.!?。])\s+|\n\n")


class Passage(NamedTuple):
    text: str
    # The share of the query's words that the entry has.
    coverage: float


def stems_of(words: Sequence[str]) -> list[str]:
    return [re.sub(ENDING, "", word) for word in words if word not in STOP_WORDS]


def passage_for(query: str, term: Term, body: Callable[[], str]) -> Passage:
    """The sentence that has most of the query's words; the definition, unless one has more."""
    stems = set(stems_of(words_of(symbols_spelled(fold(query[: limits.QUERY_CHARACTERS])))))
    if not stems:
        return Passage(term.summary, 1.0)
    starts = "|".join(re.escape(stem) + r"\b" * (len(stem) < 3) for stem in sorted(stems)[::-1])
    pattern = re.compile(rf"(?<![^\W_])(?:{starts})")

    def found(text: str) -> set[str]:
        return set(pattern.findall(indexed(text if text.isascii() else fold(text)).lower()))

    in_names = found(" ".join(term.names))
    best, in_best = term.summary, found(term.summary)
    everywhere = in_names | in_best
    for sentence in _SENTENCE_END.split(body()) if everywhere != stems else ():
        everywhere |= (here := found(sentence))
        if len(here - in_names) > len(in_best - in_names):
            best, in_best = " ".join(sentence.split()), here
    return Passage(best, len(everywhere) / len(stems))


class Search:
    def __init__(self, index: Database) -> None:
        self._index = index
        self._last_mended = ("", "")

    def best(self, query: str, limit: int) -> list[int]:
        """The numbers of the best matches, the best first."""
        found: dict[int, None] = {}
        for number in self._matches(composed(query.strip()[: limits.QUERY_CHARACTERS]), limit):
            found[number] = None
            if len(found) >= limit:
                break
        return list(found)

    def nearest(self, typed: str, limit: int) -> list[int]:
        """The entries whose names look most like a name that is not there."""
        from rapidfuzz import fuzz, process

        keys, numbers = self._keys
        key = fold(typed[: limits.QUERY_CHARACTERS])
        matches = process.extract(key, keys, scorer=fuzz.ratio, limit=4 * limit, score_cutoff=65)
        return list(dict.fromkeys(numbers[index] for _, _, index in matches))[:limit]

    def mended(self, query: str) -> str:
        """The query as it is searched for, with its slips put right."""
        if self._last_mended[0] != query:
            key = re.sub(ASKING, "", fold(query[: limits.QUERY_CHARACTERS]))
            self._last_mended = query, " ".join(map(self._mended, words_of(symbols_spelled(key))))
        return self._last_mended[1]

    def _matches(self, query: str, limit: int) -> Iterator[int]:
        key = fold(query)
        if not key:
            return
        named = self._named(query, key, limit)
        if not named and (asked := re.sub(ASKING, "", key)):
            named = self._named(asked, asked, limit) if asked != key else []
        yield from named
        words = words_of(symbols_spelled(key))
        if phrase := " ".join(words):
            yield from self._full_text(f'defines : "{phrase}"', limit)
        if len(words) > 1 and " " not in query:  # Joined by hyphens, as p-value is, or by nothing.
            yield from self._full_text(f'"{phrase}"', limit)
        if not named and (mended := list(map(self._mended, words))) != words:
            yield from self._named(query, " ".join(mended), limit)
            words = mended + words
        singles = list(map(_prefix, stems_of(list(dict.fromkeys(words)))))
        side_by_side = [f"{one} + {other}" for one, other in pairwise(singles)]
        yield from self._full_text(" OR ".join(singles + side_by_side), limit)

    def _named(self, query: str, key: str, limit: int) -> list[int]:
        keys = list(dict.fromkeys([key, key.replace(" ", "")]))
        exact = by_closeness(
            query, [name for each in keys for name in names_under(self._index, each)]
        )
        numbers = [name.entry for name in exact if name.rank < Rank.ACRONYM]
        # Two letters are more often the start of a word than the initials of two.
        initials = sorted(name.entry for name in exact if name.rank == Rank.ACRONYM)
        if len(key) > 2 or query.isupper():
            numbers += initials
        for each in keys:
            numbers += self._index.column(
                "SELECT entry FROM name WHERE key > ?1 AND key < ?1 || char(1114111) "
                "AND rank NOT IN (?2, ?3) GROUP BY entry ORDER BY min(length(key)), min(key) "
                "LIMIT ?4",
                *(each, Rank.FILE, Rank.ACRONYM, limit),
            )
        if stems := [re.sub(ENDING, "", word) for word in words_of(symbols_spelled(key))]:
            numbers += self._full_text(f"names : ({' AND '.join(map(_prefix, stems))})", limit)
        return numbers + initials

    def _full_text(self, expression: str, limit: int) -> list[int]:
        query = f"SELECT rowid FROM words WHERE words MATCH ? ORDER BY {_RANKING} LIMIT ?"
        return self._index.column(query, expression, limit) if expression else []

    def _mended(self, word: str) -> str:
        """A word that no entry uses is taken for a slip in typing a word of some name."""
        known = "SELECT 1 FROM words WHERE words MATCH ? LIMIT 1"
        if len(word) < 4 or self._index.rows(known, _prefix(word)):
            return word
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        slips = 1 if len(word) < 7 else 2
        match = process.extractOne(word, self._vocabulary, scorer=OSA.distance, score_cutoff=slips)
        return match[0] if match else word

    @cached_property
    def _keys(self) -> tuple[list[str], list[int]]:
        rows = self._index.rows(
            "SELECT key, entry FROM name JOIN entry ON number = entry WHERE rank <= ? "
            "ORDER BY key, id",
            Rank.ALIAS,
        )
        return [key for key, _ in rows], [number for _, number in rows]

    @cached_property
    def _vocabulary(self) -> list[str]:
        query = "SELECT group_concat(key, ' ') FROM name WHERE rank IN (?, ?)"
        [names] = self._index.column(query, Rank.TITLE, Rank.ALIAS)
        return list(dict.fromkeys((names or "").split()))


def _prefix(word: str) -> str:
    # Quoted, because AND, NEAR and the like are FTS5's own words.
    return f'"{word}"*' if len(word) > 2 or UNSPACED_RUN.match(word) else f'"{word}"'

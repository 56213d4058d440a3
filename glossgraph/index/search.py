"""Search: exact names, then names that start or sound so, then the text."""

import re
from collections.abc import Iterator
from functools import cached_property

from glossgraph import limits
from glossgraph.index.queries import Queries
from glossgraph.index.store import Store
from glossgraph.source.names import STOP_WORDS, Rank, by_closeness, composed, fold
from glossgraph.source.scripts import UNSPACED_RUN, words_of
from glossgraph.source.words import CASE_ENDING

# Cut off before a word is matched as a prefix: inflections, and where UK and US spellings part.
ENDING = r"(?<=\w{3})(?:(?<=\w{3}i)[sz](?:ations?|e[drs]?|ing)|(?<=\wo)u?rs?|ings?|ies|e[ds]|y|s)$"
ENDING += f"|{CASE_ENDING}"
# What a question puts before a name.
ASKING = r"^(?:(?:what (?:is|are)|whats|define|explain|(?:meaning|definition) of) )?(?:an? |the )?"
# How much a match counts in a name, in the definition and in the rest of the text.
WEIGHTS = (3.0, 5.0, 1.0)


class Search:
    def __init__(self, store: Store, queries: Queries) -> None:
        self._rows, self._queries = store.rows, queries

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

    def _matches(self, query: str, limit: int) -> Iterator[int]:
        key = fold(query)
        if not key:
            return
        named = self._named(query, key, limit)
        if not named and (asked := re.sub(ASKING, "", key)):
            named = self._named(asked, asked, limit) if asked != key else []
        yield from named
        words = words_of(key)
        if len(words) > 1 and " " not in query:  # Joined by hyphens, as p-value is, or by nothing.
            yield from self._full_text(f'"{" ".join(words)}"', limit)
        if not named:
            mended = [self._mended(word) for word in words]
            if mended != words:
                yield from self._named(query, " ".join(mended), limit)
                words = list(dict.fromkeys(mended + words))
        stems = [re.sub(ENDING, "", word) for word in words if word not in STOP_WORDS]
        yield from self._full_text(" OR ".join(map(_prefix, stems)), limit)

    def _named(self, query: str, key: str, limit: int) -> list[int]:
        keys = list(dict.fromkeys([key, key.replace(" ", "")]))
        exact = by_closeness(query, [name for each in keys for name in self._queries.names(each)])
        numbers = [name.entry for name in exact if name.rank < Rank.ACRONYM]
        # Two letters are more often the start of a word than the initials of two.
        initials = [name.entry for name in exact if name.rank == Rank.ACRONYM]
        if len(key) > 2 or query.isupper():
            numbers += initials
        for each in keys:
            starting = self._rows(
                "SELECT entry FROM name WHERE key > ?1 AND key < ?1 || char(1114111) "
                "AND rank NOT IN (?2, ?3) GROUP BY entry ORDER BY min(length(key)), min(key) "
                "LIMIT ?4",
                (each, Rank.FILE, Rank.ACRONYM, limit),
            )
            numbers += [number for (number,) in starting]
        if stems := [re.sub(ENDING, "", word) for word in words_of(key)]:
            numbers += self._full_text(f"names : ({' AND '.join(map(_prefix, stems))})", limit)
        return numbers + initials

    def _full_text(self, expression: str, limit: int) -> list[int]:
        if not expression:
            return []
        query = "SELECT rowid FROM words WHERE words MATCH ? ORDER BY bm25(words, ?, ?, ?) LIMIT ?"
        return [number for (number,) in self._rows(query, (expression, *WEIGHTS, limit))]

    def _mended(self, word: str) -> str:
        """A word that no entry uses is taken for a slip in typing a word of some name."""
        known = "SELECT 1 FROM words WHERE words MATCH ? LIMIT 1"
        if len(word) < 4 or self._rows(known, (_prefix(word),)):
            return word
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        slips = 1 if len(word) < 7 else 2
        match = process.extractOne(word, self._vocabulary, scorer=OSA.distance, score_cutoff=slips)
        return match[0] if match else word

    @cached_property
    def _keys(self) -> tuple[list[str], list[int]]:
        rows = self._rows(
            "SELECT key, entry FROM name JOIN entry ON number = entry WHERE rank <= ? "
            "ORDER BY key, id",
            (Rank.ALIAS,),
        )
        return [key for key, _ in rows], [number for _, number in rows]

    @cached_property
    def _vocabulary(self) -> list[str]:
        query = "SELECT group_concat(key, ' ') FROM name WHERE rank IN (?, ?)"
        return list(
            dict.fromkeys((self._rows(query, (Rank.TITLE, Rank.ALIAS))[0][0] or "").split())
        )


def _prefix(word: str) -> str:
    # Quoted, because AND, NEAR and the like are FTS5's own words.
    return f'"{word}"*' if len(word) > 2 or UNSPACED_RUN.match(word) else f'"{word}"'

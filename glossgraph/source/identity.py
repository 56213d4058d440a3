"""Which concept a record is about, when its entry may since have been renamed, moved or edited.

A record keeps the entry's id, title and *trace*: digests of its lineage and its path, and a
sketch of its definition. None of them decides alone, since another entry may take any one.
"""

import math
import re
import zlib
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from glossgraph.source.names import Naming, fold

_SKETCH_WORDS = 8
# What each kind of agreement counts for. A new file may well take an old one's id, path and
# title, so together those count for less than a definition or a stated former id.
_SAME_WORDS, _SAME_DEFINITION, _STATED_LINEAGE = 6.0, 4.0, 4.5
_SAME_TITLE, _SAME_PATH, _SAME_ID = 2.0, 1.0, 0.5
# Any two definitions share a few small words; two versions of one share most.
_ALIKE_BY_CHANCE, _ALIKE_IF_SAME = 0.25, 0.5
# In hexadecimal digits: a trace's digests of a lineage and a path, and a sketch's of the whole.
_DIGEST_DIGITS, _WHOLE_DIGITS = 8, 6


class Known(NamedTuple):
    """An entry as a record knew it. The oldest records have no trace."""

    id: str
    title: str
    trace: str = ""


class _Trace(NamedTuple):
    lineage: str
    path: str
    sketch: str


def _parts(trace: str) -> _Trace:
    path_starts, sketch_starts = _DIGEST_DIGITS, 2 * _DIGEST_DIGITS
    return _Trace(trace[:path_starts], trace[path_starts:sketch_starts], trace[sketch_starts:])


def sketch_of(definition: str) -> str:
    """The smallest digests of its words, most of which outlast a small edit."""
    words = set(re.findall(r"[a-z\d]+|[^\W_]{1,2}", definition.casefold()))
    digests = sorted(zlib.crc32(word.encode()) >> 8 for word in words)[:_SKETCH_WORDS]
    whole = f"{zlib.crc32(definition.encode()) >> 8:06x}" if definition else ""
    return whole + "".join(f"{each & 0xFFFF:04x}" for each in digests)


def _digest(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def _likeness(sketch: str, other: str) -> float:
    """From 0, for no word in common, to 1."""
    ours, theirs = (set(re.findall("....", each[_WHOLE_DIGITS:])) for each in (sketch, other))
    return len(ours & theirs) / max(len(ours), len(theirs), 1)


class Identities:
    def __init__(
        self, namings: Mapping[str, Naming], sketches: Mapping[str, str], root: Path
    ) -> None:
        self._namings, self._sketches, self._root = namings, sketches, root

    def lineage(self, entry_id: str) -> str:
        """The first id that an entry had. If that was another entry's first, it gets a number."""
        if former_ids := self._namings[entry_id].former_ids:
            return former_ids[0]
        lineage, number = entry_id, 1
        while lineage in self._stated_lineages:
            number += 1
            lineage = f"{entry_id}~{number}"
        return lineage

    def known_as(self, entry_id: str) -> Known:
        naming = self._namings[entry_id]
        trace = _digest(self.lineage(entry_id)) + _digest(naming.path) + self._sketches[entry_id]
        return Known(entry_id, naming.title, trace)

    def owner(self, known: Known) -> str | None:
        """The entry that a record is about today."""
        if known.id in self._namings and self.known_as(known.id) == known:
            return known.id
        scores = {each: self.agreement(known, each) for each in self.candidates(known)}
        best = max(scores.values(), default=0)
        tied = [each for each, score in scores.items() if score == best]
        # Of two that fit alike, the older file is the likelier to have been there then.
        return min(tied, key=self._written_at) if len(tied) > 1 else next(iter(tied), None)

    def candidates(self, known: Known) -> list[str]:
        """The entries that share a name with a record, or have its very definition."""
        sketch = _parts(known.trace).sketch
        clues = [known.id.rpartition("/")[2], fold(known.title), fold(known.id), sketch]
        return sorted({each for clue in clues if clue for each in self._by_clue.get(clue, ())})

    def recognises(self, known: Known) -> bool:
        """Whether this very concept is here, and not just something of the same name."""
        owner = self.owner(known)
        if owner is None:
            return False
        if sketch := _parts(known.trace).sketch:
            return _likeness(sketch, self._sketches[owner]) > _ALIKE_IF_SAME
        naming = self._namings[owner]
        return naming.title == known.title and known.id in (owner, *naming.former_ids)

    def agreement(self, known: Known, entry_id: str) -> float:
        naming, sketch = self._namings[entry_id], self._sketches[entry_id]
        score = 0.0
        if fold(naming.title) == fold(known.title):
            score += _SAME_TITLE
        if known.id == entry_id:
            score += _SAME_ID
        if not known.trace:
            # With nothing else to go on, a former id outweighs an id, but not a title.
            return score + 2 * _SAME_ID if known.id in naming.former_ids else score
        then = _parts(known.trace)
        beyond_chance = max(_likeness(then.sketch, sketch) - _ALIKE_BY_CHANCE, 0)
        score += _SAME_WORDS * (beyond_chance / (1 - _ALIKE_BY_CHANCE))
        if sketch and then.sketch == sketch:
            score += _SAME_DEFINITION
        if naming.former_ids and then.lineage == _digest(naming.former_ids[0]):
            score += _STATED_LINEAGE
        if then.path == _digest(naming.path):
            score += _SAME_PATH
        return score

    def _written_at(self, entry_id: str) -> float:
        try:
            return (self._root / self._namings[entry_id].path).stat().st_mtime
        except OSError:
            return math.inf

    @cached_property
    def _stated_lineages(self) -> set[str]:
        return {naming.former_ids[0] for naming in self._namings.values() if naming.former_ids}

    @cached_property
    def _by_clue(self) -> dict[str, list[str]]:
        entries = defaultdict(list)
        for entry_id, naming in self._namings.items():
            ids = [entry_id, *naming.former_ids]
            clues = {each.rpartition("/")[2] for each in ids} | {self._sketches[entry_id]}
            for clue in clues.union(map(fold, [naming.title, *naming.aliases, *ids])):
                entries[clue].append(entry_id)
        return entries

"""Is a typed name right?"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA, Postfix, Prefix

from glossgraph import limits
from glossgraph.source.names import STOP_WORDS, composed, fold, parts_of
from glossgraph.source.words import headword, said_words

# Words that a student may add to a name without changing it.
_FILLERS = {"method", "algorithm", "technique", "approach", "model", "function", "analysis"}
# No name is looked at that is more edits than this from the answer.
_MOST_EDITS = 3
# In letters: the shortest word that allows a slip, that may lose its last letter, and that
# allows two slips.
_SHORT_WORD, _MIDDLING_WORD, _LONG_WORD = 4, 6, 9
# Two changes within this many letters are another syllable: hypertonic and hypotonic.
_SYLLABLE = 3


class Grade(NamedTuple):
    """`named` is the id of another concept, if that is what the answer names."""

    correct: bool
    named: str | None = None
    # It is wrong, but is part of the name or shares most of it.
    is_near: bool = False


def _words(name: str) -> list[str]:
    return [headword(word) for word in said_words(name)]


def _content_words(name: str) -> list[str]:
    return [word for word in _words(name) if word not in STOP_WORDS]


def loose(name: str) -> str:
    """A name without its article, plurals, hyphens or national spelling."""
    return headword("".join(_words(name)))


class NameGrader:
    """Knows every name in the glossary, so as never to take one concept for another.

    `is_word` says whether the glossary's text has a word. If so, it is no slip for another word.
    """

    def __init__(self, names: Iterable[tuple[str, str]], is_word: Callable[[str], bool]) -> None:
        self._is_word = is_word
        self._owners: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for name, entry_id in names:
            self._owners[loose(name)].append((name, entry_id))
        self._keys = list(self._owners)

    def grade(self, entry_id: str, answer: str) -> Grade:
        answer = composed(answer.strip()[: limits.ANSWER_CHARACTERS])
        key = loose(answer)
        if not key:
            return Grade(False)
        # Two of its names, as in “principal component analysis (PCA)”.
        if key not in self._owners and answer.endswith(")") and parts_of(answer):
            halves = answer[:-1].rsplit("(", 1)
            if all("(" not in each and self.grade(entry_id, each).correct for each in halves):
                return Grade(True)
        ranked = [(_looseness(answer, name), owner) for name, owner in self._owners.get(key, ())]
        ranked = ranked or self._slipped_from(answer, key)
        least = min((rank for rank, _ in ranked), default=0)
        best = [owner for rank, owner in ranked if rank == least]
        # A slip that is as near to another concept is no answer; a name that two share is.
        if entry_id in best and (key in self._owners or len(set(best)) == 1):
            return Grade(True)
        if best:
            return Grade(False, next((owner for owner in best if owner != entry_id), None))
        return self._grade_in_part(entry_id, answer)

    def _slipped_from(self, answer: str, key: str) -> list[tuple[int, str]]:
        """Each entry with a name for which the answer is a slip, after its count of edits."""
        found = []
        near = process.extract(
            key, self._keys, scorer=OSA.distance, score_cutoff=_MOST_EDITS, limit=None
        )
        for other, distance, _ in near:
            # A name is listed run together too, but its short words allow no slip.
            spellings = (name for name, _ in self._owners[other])
            in_most_words = max(spellings, key=lambda each: len(_words(each)))
            if self._is_slip(answer, in_most_words, distance):
                found += [(distance, owner) for _, owner in self._owners[other]]
        return found

    def _grade_in_part(self, entry_id: str, answer: str) -> Grade:
        """For an answer that is no whole name: it is right if it can mean only this concept."""
        names = self._words_of[entry_id]
        own_words = {word for name in names for word in name}
        typed = {self._as_meant(word, own_words) for word in _content_words(answer)}
        typed -= _FILLERS - own_words
        if not typed:
            return Grade(False)
        rivals = set.intersection(*(self._users.get(word, set()) for word in typed)) - {entry_id}
        rivals = {
            each for each in rivals if any(typed.issubset(name) for name in self._words_of[each])
        }
        for name in names:
            # Its rarest word, or the first such: “Gibbs” names the sampler, and “sampler” not.
            telling = min(name, key=lambda word: len(self._users[word]))
            is_whole_and_more = typed == set(name) and len(_content_words(answer)) > len(name)
            is_telling = telling in typed and len(telling) > 2 and typed < set(name)
            if is_whole_and_more or (is_telling and not rivals):
                return Grade(True)
        shares = (len(typed.intersection(name)) / len(typed) for name in names)
        return Grade(False, is_near=max(shares, default=0) >= 0.5)

    def _as_meant(self, word: str, own_words: set[str]) -> str:
        """A word of the concept's own names, if this one is that or a slip for it."""
        if word in own_words or word in self._users or self._is_word(word):
            return word
        return min(
            (each for each in own_words if _is_misspelt(word, each) or _lacks_a_letter(word, each)),
            default=word,
        )

    @cached_property
    def _words_of(self) -> dict[str, list[list[str]]]:
        """The words of each name of each entry."""
        words: dict[str, list[list[str]]] = defaultdict(list)
        for owners in self._owners.values():
            for name, entry_id in owners:
                if content := _content_words(name):
                    words[entry_id].append(content)
        return words

    @cached_property
    def _users(self) -> dict[str, set[str]]:
        """For each word, the entries that have it in a name."""
        users: dict[str, set[str]] = defaultdict(set)
        for entry_id, names in self._words_of.items():
            for word in {word for name in names for word in name}:
                users[word].add(entry_id)
        return dict(users)

    def entry_called(self, name: str) -> str:
        """The id of the one entry with this name, but for its plurals and spelling; or nothing."""
        owners = {owner for _, owner in self._owners.get(loose(name), ())}
        return owners.pop() if len(owners) == 1 else ""

    def _is_slip(self, answer: str, name: str, distance: int) -> bool:
        typed, meant = _words(answer), _words(name)
        if re.findall(r"[\d+#*]", "".join(typed)) != re.findall(r"[\d+#*]", "".join(meant)):
            return False
        if len(typed) != len(meant):
            is_fragment = set(typed) < set(meant) or set(meant) < set(typed)
            if distance > 1 or is_fragment:
                return False
            typed, meant = ["".join(typed)], ["".join(meant)]

        def may_mean(word: str, right: str) -> bool:
            is_near = _is_misspelt(word, right) or (len(meant) > 1 and _lacks_a_letter(word, right))
            return is_near and not self._is_word(word)

        pairs = zip(typed, meant, strict=True)
        return all(word == right or may_mean(word, right) for word, right in pairs)


def _looseness(answer: str, name: str) -> int:
    if len(answer) > 2:  # Case tells σ from Σ and y from Y, but not one word from another.
        answer, name = answer.casefold(), name.casefold()
    return (answer != name) + (fold(answer) != fold(name))


def _is_misspelt(typed: str, meant: str) -> bool:
    # A changed start is seldom a slip, and often the opposite: unsupervised, asymmetric.
    starts_alike = typed[0] == meant[0] or typed[:2] == meant[:2][::-1]
    if len(meant) < _SHORT_WORD or not starts_alike:
        return False
    if meant.startswith(typed) and (len(meant) < _MIDDLING_WORD or len(meant) > len(typed) + 1):
        return False
    if len(meant) == _SHORT_WORD:
        return sorted(typed) == sorted(meant) and OSA.distance(typed, meant) == 1
    changed = len(meant) - Prefix.similarity(typed, meant) - Postfix.similarity(typed, meant)
    allowed = 2 if len(meant) >= _LONG_WORD and changed > _SYLLABLE else 1
    return OSA.distance(typed, meant) <= allowed


def _lacks_a_letter(typed: str, meant: str) -> bool:
    """As “Gibs” and “Bays” do. A short word allows no other slip."""
    is_shorter = len(meant) >= _SHORT_WORD and len(typed) == len(meant) - 1
    return is_shorter and typed[0] == meant[0] and OSA.distance(typed, meant) == 1

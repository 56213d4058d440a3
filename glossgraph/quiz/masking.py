"""Blank out a concept's names, so that a prompt does not hold its own answer."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from glossgraph.markup.tree import phrase, plain, text
from glossgraph.model import Node, Nodes, Term
from glossgraph.source.names import STOP_WORDS, acronym, fold, parts_of
from glossgraph.source.scripts import UNSPACED, UNSPACED_RUN, pairs
from glossgraph.source.words import root, said_words

BLANK = "_____"

_LONG_DEFINITION = 200
_STEM = 5
_FIRST, _SECOND = "‹A›", "‹B›"
_WORD = re.compile(rf"[^\W_{UNSPACED}](?:\u0301|[^\W_{UNSPACED}])*(?:['’]s\b)?[+#]*")
_SUBJECT = re.compile(r"(?:(?:The|An?|A\(n\)) )?([^,.;:$]{3,60}?),? (?:is|are|refers to|means)\b")
_JOINER = re.compile(r"[\s\-‐–/.'’&,()]{1,3}")
_TEX_NAME = re.compile(
    r"\\(?:text\w*|math(?:rm|it|sf|tt)|operatorname\*?)\s*\{([^{}]*)\}|(?<![\\\w])[A-Za-z]{3,}"
)


def all_names(term: Term) -> list[str]:
    return names_in(term.title, term.aliases)


def names_in(title: str, aliases: Sequence[str]) -> list[str]:
    return [title, *aliases, *parts_of(title)]


@lru_cache(maxsize=32768)
def stems(source: str) -> frozenset[str]:
    """How its words start: what a guesser sees in common between a prompt and an option."""
    return frozenset(word[:_STEM] for word in content_words(source))


def content_words(source: str) -> frozenset[str]:
    words = set(map(_content, _WORD.findall(source))) - {""}
    if not source.isascii():
        words.update(pair for run in UNSPACED_RUN.findall(source) for pair in pairs(run))
    return frozenset(words)


@lru_cache(maxsize=65536)
def _content(word: str) -> str:
    return "" if fold(word) in STOP_WORDS else root(fold(word))


def without_echo(clue: Nodes, title: str, rivals: Sequence[str]) -> Nodes:
    """Blank the words of a name that would single it out among the options.

    Only a long definition that uses its own name is so treated. There such words repeat the name;
    in a short one they may be all that defines it, as “absolute” is for mean absolute error.
    """
    words = plain(clue)
    if BLANK not in words or len(words) < _LONG_DEFINITION:
        return clue
    telling = content_words(_without_field(title)).difference(*map(content_words, rivals))

    def blanked(prose: str) -> str:
        prose = _WORD.sub(lambda word: BLANK if _content(word[0]) in telling else word[0], prose)
        return re.sub(f"{BLANK}(?:[ -]{BLANK})+", BLANK, prose)

    return [text(blanked(node[1])) if node[0] == "text" else node for node in clue]


def _without_field(title: str) -> str:
    """What a title has in brackets is its field, and no secret."""
    parts = parts_of(title)
    return parts[0] if parts else title


def _edgeless_pattern(names: Sequence[str]) -> str:
    """For names with no edges of words to be found by, which are blanked wherever they stand."""
    edgeless = [name for name in names if not _WORD.search(name) or UNSPACED_RUN.search(name)]
    if not edgeless:
        return ""
    spelled = (
        r"[\s・=＝·-]?".join(map(re.escape, name.replace(" ", "")))
        for name in sorted(edgeless, key=len, reverse=True)
    )
    # A bracket straight after the name gives its reading or its English.
    return f"(?i:{'|'.join(spelled)})(?: ?[(（][^()（）]{{1,40}}[)）])?"


class Mask:
    """Finds a concept's names in text, however they are inflected, spelled or hyphenated."""

    def __init__(self, title: str, aliases: Sequence[str]) -> None:
        names = names_in(title, aliases)
        folded = [fold(name).split() for name in names]
        folded += [words for words in map(said_words, names) if words not in folded]
        self._whole = {root("".join(words)) for words in folded}
        self._by_word = {"".join(map(root, words)) for words in folded}
        # The letters that every form of a name starts with.
        self._starts = tuple(
            {
                first[: min(Prefix.similarity(first, root(first)), 3)]
                for first, *_ in filter(None, folded)
            }
        )
        self._title_words = content_words(_without_field(title))
        self._longest = max(map(len, folded)) + 1
        self._initials = {acronym(name).upper() for name in names} - {""}
        self._formulas = {name.replace(" ", "") for name in names if "$" in name}
        self._edgeless = _edgeless_pattern(names)

    def clue(self, definition: Nodes) -> Nodes:
        """Also blanks a subject that restates the name: “Cloud native applications are…”."""
        masked = self.nodes(definition)
        opening = masked[0][1] if masked and masked[0][0] == "text" else ""
        subject = _SUBJECT.match(opening)
        words = content_words(subject[1]) if subject else frozenset()
        if subject and words and 2 * len(words & self._title_words) > len(words):
            masked[0] = text(opening[: subject.start(1)] + BLANK + opening[subject.end(1) :])
        return masked

    def nodes(self, inlines: Nodes, blank: str = BLANK) -> list[Node]:
        masked: list[Node] = []
        for kind, value, children in inlines:
            if kind == "math" and f"${value}$".replace(" ", "") in self._formulas:
                kind, value = "text", blank
            elif kind == "math":
                value = self.tex(value)
            elif value:
                value = self._prose(value, blank)
            if kind == "text" and masked and masked[-1][0] == "text":
                value = masked.pop()[1] + value
            if blank in value:
                value = re.sub(rf"{re.escape(blank)} ?[(（]{re.escape(blank)}[)）]", blank, value)
                # “An” would give away the first letter.
                value = re.sub(rf"\b([Aa])n? (?={re.escape(blank)})", r"\1 ", value)
            masked.append((kind, value, self.nodes(children, blank) if children else ()))
        return masked

    def tex(self, source: str) -> str:
        def hide(match: re.Match[str]) -> str:
            words = match[1] or match[0]
            return r"\square " if self._prose(words, BLANK) != words else match[0]

        for formula in self._formulas:
            if formula.count("$") == 2 and formula[0] == formula[-1] == "$":
                left_side = rf"^\s*{re.escape(formula[1:-1])}(?=\s*&?=)"
                source = re.sub(left_side, r"\\square ", source)
        return _TEX_NAME.sub(hide, source)

    def _prose(self, source: str, blank: str) -> str:
        if self._edgeless:
            source = re.sub(self._edgeless, blank, source)
        bare = source.lower() if source.isascii() else fold(source)
        if not any(start in bare for start in self._starts) and not any(
            each in source for each in self._initials
        ):
            return source
        words = list(_WORD.finditer(source))
        kept = []
        position = 0
        for index, word in enumerate(words):
            if word.start() < position:
                continue
            end = word.end() if word[0].removesuffix("s") in self._initials else 0
            if fold(word[0]).startswith(self._starts):
                end = self._name_end(source, words[index : index + self._longest]) or end
            if end:
                name = source[word.start() : end]
                before = source[position : word.start()]
                # A bracket that the name opens or closes goes with it.
                left_open = name.count("(") - name.count(")")
                if left_open > 0 and source.startswith(")", end):
                    end += 1
                elif left_open < 0:
                    before = before.removesuffix("(")
                kept += [before, blank]
                position = end
        return "".join(kept) + source[position:]

    def _name_end(self, source: str, words: list[re.Match[str]]) -> int:
        """Where the longest name that starts at the first word ends, or 0."""
        joined = rooted = ""
        end = previous = 0
        for word in words:
            if previous and not _JOINER.fullmatch(source, previous, word.start()):
                break
            previous = word.end()
            joined += fold(word[0])
            rooted += root(fold(word[0]))
            whole = root(joined)
            # The last word must be more than an ending that `root` has taken off.
            is_whole = whole in self._whole and len(whole) > len(joined) - len(word[0])
            if rooted in self._by_word or is_whole:
                end = previous
        return end


class Lettered(NamedTuple):
    reason: str
    own_letter: str


def blank_both(reason: str, own: Mask, other: Mask) -> Lettered | None:
    """A reason with letters for the names of both concepts; None unless it names each once."""
    own_mark, other_mark = "\x02", "\x03"
    own_first = own.nodes(phrase(reason), own_mark)
    if own_mark not in plain(own_first):
        return None
    # Where one name lies within the other (kriging, kriging variance), only one order finds both.
    other_first = other.nodes(phrase(reason), other_mark)
    attempts = other.nodes(own_first, other_mark), own.nodes(other_first, own_mark)
    reason = min(map(plain, attempts), key=len)
    if reason.count(own_mark) != 1 or reason.count(other_mark) != 1:
        return None
    reason = re.sub(f"\\b[Aa] (?=[{own_mark}{other_mark}])", "", reason)
    # The letters follow the sentence, so that they say nothing of which is asked for.
    is_first = reason.index(own_mark) < reason.index(other_mark)
    own_letter, other_letter = (_FIRST, _SECOND) if is_first else (_SECOND, _FIRST)
    lettered = reason.replace(own_mark, own_letter).replace(other_mark, other_letter)
    return Lettered(lettered, own_letter)

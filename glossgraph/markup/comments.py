"""Cut out of a text whatever is not for its readers.

The parser says what is code. Anywhere else, even within a formula or a link, a private mark is
one; and if its marks do not pair up, nothing is guessed.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from glossgraph.markup.regions import Region, regions
from glossgraph.markup.syntax.notes import ATTRIBUTES
from glossgraph.markup.syntax.private import OPENING, PRIVATE_NAMES, Endings, hides

_TOP_FOLDERS = "Users|home|root|Volumes|mnt|tmp|private|var|run"
# After ](, ](<, [[, ]: or an attribute's opening quote.
_AT_A_TARGET = r"""(?:(?<=\]\()|(?<=\]\(<)|(?<=\[\[)|(?<=\]: )|(?<==["']))"""
# A home, a drive, a network share, or a folder at the top of a disk.
_DISK_ROOT = rf"(?:~|[A-Z]:|\\\\[\w.-]+|/(?:{_TOP_FOLDERS}))(?=[\\/])"
_FILE_SCHEME = r"\bfile:(?=[\\/])"
_USER_FOLDER = r"(?:(?:[\\/]+(?:[A-Z]:|Users|home))*[\\/]+[^\\/\n)\]>\"]*)"
_OTHER_FOLDERS = r"(?:[^\n)\]>\"]*[\\/])?"
# The folders in the address of a file on the author's own disk. The file's name may stay.
_ON_DISK = re.compile(
    f"(?:{_AT_A_TARGET}{_DISK_ROOT}|{_FILE_SCHEME}){_USER_FOLDER}{_OTHER_FOLDERS}"
)
_ATTRIBUTES = re.compile(ATTRIBUTES)
_MAY_BE_PRIVATE = re.compile(
    rf"{OPENING.pattern}|^[\s>*+\d.-]{{0,40}}%|:::|///|(?:```|~~~) ?\{{"
    rf"|(?:\[!|!!! +|\?\?\?\+? +)(?:{PRIVATE_NAMES})",
    re.I | re.M,
)
# Those two patterns are slow, so each is tried only on a text that has one of its clues.
_DISK_CLUE = re.compile(rf"/(?:{_TOP_FOLDERS})|[~:][\\/]|\\\\[\w.-]")
_CLUE = re.compile(r"<|%|\{[{:#/>]|[`~] ?\{|:::|///|\[!|!!!|\?\?\?|\]:|\+\+\+")
_ONLY_WORDS = re.compile(r"[\w ,.;'()-]*")
# R's remainder, as in n%%2 or n %% 2, which might be taken for Obsidian's comment.
_OPERATOR = re.compile(r"(?:[\d)]|\b[a-z])%% ?[\d(]|(?:\d|\b[b-z]) %% (?:\d+|[b-z])\b(?! [a-z]{3})")
# In characters: how far back the [words] before some {.classes} may start.
_LONGEST_SPAN = 5000
# Each reading settles one comment that changes what is code after it.
_MOST_READINGS = 25

_UNPAIRED = "this {} never ends, so it is not clear what is private; close it"


class Doubt(NamedTuple):
    line: int
    message: str


class Cleaned(NamedTuple):
    """Lines count from 0. With a `doubt`, the text stops where that starts."""

    text: str
    # The line of the source on which each line of `text` began; empty if none has moved.
    origins: Sequence[int] = ()
    doubt: Doubt | None = None
    # The lines that started with a lone %, which only MyST takes for comments.
    percent_lines: Sequence[int] = ()

    def source_line(self, line: int) -> int:
        return self.origins[min(line, len(self.origins) - 1)] if self.origins else line


class _Cut(NamedTuple):
    start: int
    end: int
    doubt: str = ""
    is_percent_line: bool = False


def without_private(source: str) -> Cleaned:
    cleaned = Cleaned(source)
    for _ in range(_MOST_READINGS):
        cuts = list(_cuts(cleaned.text)) if _may_be_private(cleaned.text) else []
        if not cuts:
            return cleaned
        cleaned = _without(cleaned, cuts)
    tangle = "too many comments here end within code; start each on a line of its own"
    return Cleaned("", doubt=Doubt(0, tangle))


def phrase_without_private(words: str) -> Cleaned:
    """For a value in front matter, where nothing starts a block."""
    if _ONLY_WORDS.fullmatch(words):
        return Cleaned(words)
    cleaned = without_private(f"x {words}")
    return cleaned._replace(text=cleaned.text[2:])


def without_folders(target: str) -> str:
    """A link's target, without the folders that lead to it on its author's disk."""
    return _ON_DISK.sub("", f"[[{target}")[2:] if "/" in target or "\\" in target else target


def _may_be_private(source: str) -> bool:
    return bool(
        (_CLUE.search(source) and _MAY_BE_PRIVATE.search(source))
        or (_DISK_CLUE.search(source) and _ON_DISK.search(source))
        or _hiding_attributes(source)
    )


def _hiding_attributes(source: str) -> list[re.Match[str]]:
    return [
        found
        for found in _ATTRIBUTES.finditer(source)
        if re.search(r"\.|display|class", found[0]) and hides(found[0])
    ]


def _cuts(source: str) -> Iterator[_Cut]:
    """From the start of the text, for as long as this reading of it can be relied on."""
    found = regions(source)
    kinds: list[str] = [""] * (len(source) + 1)
    for start, end, kind in found:
        if kind in ("code", "maths", "comment"):
            kinds[start:end] = [kind] * (end - start)
    position = 0
    endings = Endings(source)
    for start, end, what in sorted(_candidates(source, found)):
        in_maths = kinds[start] == "maths" and what != "comment"
        if start < position or kinds[start] == "code" or in_maths:
            continue
        cut = (
            _comment(source, start, endings)
            if what == "comment"
            else _cut(source, start, end, what)
        )
        yield cut
        position = cut.end
        # The parser saw only part of this comment, and may have taken the rest to open code.
        is_unseen = what == "comment" and kinds[start] != "comment"
        if cut.doubt or (is_unseen and re.search("`|~~~", source[start:position])):
            return


def _candidates(source: str, found: Sequence[Region]) -> Iterator[tuple[int, int, str]]:
    yield from (each for each in found if each.kind in ("hidden", "unclosed", "line_comment"))
    yield from ((*mark.span(), "comment") for mark in OPENING.finditer(source))
    yield from ((*folders.span(), "folders") for folders in _ON_DISK.finditer(source))
    for classes in _hiding_attributes(source):
        start = _span_start(source, classes.start())
        yield start, classes.end(), "hidden" if start < classes.start() else "stray"


def _cut(source: str, start: int, end: int, what: str) -> _Cut:
    if what == "unclosed":
        return _Cut(start, len(source), _UNPAIRED.format("hidden block"))
    if what == "stray":
        doubt = (
            "it is not clear what this class hides; put that between lines of ::: or in <!-- -->"
        )
        return _Cut(start, len(source), doubt)
    return _Cut(start, end, is_percent_line=what == "line_comment")


def _comment(source: str, start: int, endings: Endings) -> _Cut:
    end = endings.after(start)
    if source.startswith("%%", start) and (
        end is None or _OPERATOR.search(source, max(start - 3, 0), start + 12)
    ):
        doubt = "this %% has no clear partner; close the comment, or put an operator in `backticks`"
        return _Cut(start, len(source), doubt)
    if end is None or (source.startswith("<!", start) and "<!--" in source[start + 2 : end]):
        return _Cut(start, len(source), _UNPAIRED.format("comment"))
    # A comment on lines of its own takes them along, lest it split a paragraph.
    line_start = source.rfind("\n", 0, start) + 1
    if source[end : end + 1] == "\n" and not source[line_start:start].strip("> \t"):
        return _Cut(line_start, end + 1)
    return _Cut(start, end)


def _span_start(source: str, end: int) -> int:
    """Where the `[words]` that end at `end` start; `end` itself, if there are none."""
    depth = 0
    for position in range(end - 1, max(end - _LONGEST_SPAN, -1), -1):
        depth += (source[position] == "]") - (source[position] == "[")
        if not depth:
            return position if source[position] == "[" else end
    return end


def _without(cleaned: Cleaned, cuts: Sequence[_Cut]) -> Cleaned:
    source, doubt, percent_lines = cleaned.text, cleaned.doubt, list(cleaned.percent_lines)
    kept: list[str] = []
    lines = [0]
    position = line = 0
    for cut in [*cuts, _Cut(len(source), len(source))]:
        start = max(cut.start, position)
        kept.append(source[position:start])
        passed = kept[-1].count("\n")
        lines += range(line + 1, line + passed + 1)
        line += passed
        if cut.doubt:
            doubt = Doubt(cleaned.source_line(line), cut.doubt)
        if cut.is_percent_line:
            percent_lines.append(cleaned.source_line(line))
        line += source.count("\n", start, cut.end)
        if start == 0 or source[start - 1] == "\n":
            lines[-1] = line
        position = cut.end
    return Cleaned("".join(kept), list(map(cleaned.source_line, lines)), doubt, percent_lines)

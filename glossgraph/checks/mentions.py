"""Terms that an entry uses without linking to them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from glossgraph.index.snapshot import Snapshot
from glossgraph.markup.regions import regions
from glossgraph.model import Mention, Term
from glossgraph.source.files import decode, read_bytes
from glossgraph.source.front_matter import locate
from glossgraph.source.names import fold
from glossgraph.source.words import headword

_SHORTEST_NAME = 3
# A one-word name that this share of the entries use is being used as an ordinary word.
_ORDINARY_SHARE, _ORDINARY_COUNT = 0.06, 6
# These are as often meant in their everyday sense as in any course's own.
_EVERYDAY = """accuracy action agent application argument attribute average base case cell change
check class client code component condition context control data default design distance element
energy environment error estimate event example experiment factor feature field file fit fitted
fitting force form frame function group index input instance item key label layer level limit
line list loss map mean measure memory method mode model name node normal number object operation
order output pair parameter part path pattern point policy population power predict prediction
problem process product property range rank rate record result rule sample scale scenario score
series service set shape signal size source space split state step structure system table tag
target task term test time transform type unit value variable view weight work"""
_EVERYDAY_WORDS = frozenset(_EVERYDAY.split())

_WORD = re.compile(r"[^\W_](?:[\w+#\u0300-\u036f]|['’](?=\w))*")
_NOT_PROSE = re.compile(
    r"^[ >]*#{1,6} .*|^.+\n {0,3}(?:=+|-+) *$|^ {0,3}\[[^\]\n]+\]:.*|^.*::.*"  # Whole lines.
    r"|!?\[\[.*?\]\]|!?\[[^\[\]]*\](?:\([^()]*\)|\[[^\[\]]*\])?"  # Links.
    r"|<[^<>]*>|\{[^{}]*\}|\S*(?://|@|\w\.\w|\\|#\w)\S*",  # Tags, addresses and paths.
    re.M,
)
_QUESTIONS = re.compile(r"^#{1,5} +(?:exam +)?questions?\W*$", re.M | re.I)
_BLANKED = "\0"


class _Name(NamedTuple):
    entry: str
    written: str


class _Names(NamedTuple):
    # Each name, by its words; and every run of words that begins one.
    whole: Mapping[tuple[str, ...], _Name]
    starts: set[tuple[str, ...]]


def unlinked_mentions(root: Path, index: Snapshot) -> list[Mention]:
    """Where each entry first names another, unless they are linked or the word is common."""
    terms, links = index.terms(), index.links.of_all()
    names = _names_of(list(terms.values()))
    found = {term.id: list(_mentions_in(root, term, names)) for term in terms.values()}
    users = Counter(key for each in found.values() for key in {_key(m.words) for m in each})
    too_many = max(_ORDINARY_SHARE * len(terms), _ORDINARY_COUNT)
    wanted = []
    for entry_id, mentions in found.items():
        linked = {entry_id, *(link.target for link in links.get(entry_id, ()))}
        for mention in mentions:
            key = _key(mention.words)
            is_ordinary = len(key) == 1 and (key[0] in _EVERYDAY_WORDS or users[key] > too_many)
            if mention.target not in linked and (not is_ordinary or mention.words.isupper()):
                linked.add(mention.target)
                wanted.append(mention)
    return wanted


def _key(words: str) -> tuple[str, ...]:
    return tuple(map(headword, fold(words).split()))


def _names_of(terms: Sequence[Term]) -> _Names:
    pairs = [(_key(name), term.id, name) for term in terms for name in term.names]
    owners = Counter(key for key, _ in {(key, entry_id) for key, entry_id, _ in pairs})
    whole = {
        key: _Name(entry_id, name)
        for key, entry_id, name in pairs
        if len(name) >= _SHORTEST_NAME and owners[key] == 1
    }
    return _Names(whole, {key[:length] for key in whole for length in range(1, len(key) + 1)})


def _prose_of(source: str) -> str:
    """The same text, with all that is not plain prose blanked out, character for character."""
    start = locate(source).body_start
    body = list(source[start:])
    spans = [(region.start, region.end) for region in regions(source[start:])]
    spans += [found.span() for found in _NOT_PROSE.finditer(source[start:])]
    if questions := _QUESTIONS.search(source[start:]):
        spans.append((questions.start(), len(body)))
    for first, end in spans:
        body[first:end] = _BLANKED * (end - first)
    return _BLANKED * start + "".join(body)


def _mentions_in(root: Path, term: Term, names: _Names) -> Iterator[Mention]:
    source = decode(read_bytes(root, term.path))
    prose = _prose_of(source)
    words = list(_WORD.finditer(prose))
    first = 0
    while first < len(words):
        last = _longest_name(prose, words, first, names)
        if last is None:
            first += 1
            continue
        start, end = words[first].start(), words[last].end()
        written = source[start:end]
        name = names.whole[_key(written)]
        is_in_a_compound = "-" in prose[start - 1 : start] + prose[end : end + 1]
        # An acronym is one only in capitals: MAP, but not map.
        is_as_written = not name.written.isupper() or written.startswith(name.written)
        if is_as_written and not is_in_a_compound and "\n" not in written:
            line = source.count("\n", 0, start) + 1
            line_start = source.rfind("\n", 0, start) + 1
            yield Mention(term.path, line, start - line_start, written, name.entry)
        first = last + 1


def _longest_name(prose: str, words: list[re.Match[str]], first: int, names: _Names) -> int | None:
    """The place of its last word."""
    longest, key = None, tuple[str, ...]()
    for place in range(first, len(words)):
        gap = prose[words[place - 1].end() : words[place].start()] if place > first else " "
        key += _key(words[place][0])
        if gap not in (" ", "-", "–", "\n") or key not in names.starts:
            break
        longest = place if key in names.whole else longest
    return longest

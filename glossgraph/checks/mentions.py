"""Terms that an entry uses without linking to them."""

import re
from collections.abc import Iterator
from pathlib import Path

from glossgraph.index.snapshot import Snapshot
from glossgraph.model import Nodes, Problem
from glossgraph.source.files import decode, read_bytes
from glossgraph.source.names import fold
from glossgraph.source.words import headword

_SHORTEST_NAME = 3


def unlinked_mentions(root: Path, index: Snapshot) -> Iterator[Problem]:
    terms = index.terms()
    names = {
        _words(name): term.id
        for term in terms.values()
        for name in term.names
        if len(name) >= _SHORTEST_NAME
    }
    starts = {name[:length] for name in names for length in range(1, len(name) + 1)}
    links = index.all_links()
    for term in terms.values():
        known = {term.id, *(link.target for link in links.get(term.id, ()))}
        document = index.document(term.id)
        for prose in _prose(document["blocks"]):
            words = _words(prose)
            start = 0
            while start < len(words):
                end = longest = start
                while end < len(words) and words[start : end + 1] in starts:
                    end += 1
                    longest = end if words[start:end] in names else longest
                target = names.get(words[start:longest])
                if target and target not in known:
                    known.add(target)
                    line = _line_of(root, term.path, document["body"], words[start:longest])
                    message = f"this mentions “{terms[target].title}”; link it as [[{target}]]"
                    yield Problem(term.path, line, "warning", message)
                start = max(longest, start + 1)


def _words(source: str) -> tuple[str, ...]:
    return tuple(map(headword, re.findall(r"[\w+#]+", fold(source))))


def _prose(nodes: Nodes) -> Iterator[str]:
    for kind, value, children in nodes:
        if kind == "text":
            yield from re.split(r"[.,;:!?] ", value)
        elif kind not in ("ref", "url", "embed", "fence", "image", "heading"):
            yield from _prose(children)


def _line_of(root: Path, path: str, body: str, name: tuple[str, ...]) -> int:
    """The first line of the body that holds the name, or the start of it if it is wrapped."""
    lines = decode(read_bytes(root, path)).split("\n")
    in_body = set(body.split("\n"))
    for wanted in (name, name[:1]):
        for number, line in enumerate(lines, 1):
            if line in in_body and f" {' '.join(wanted)} " in f" {' '.join(_words(line))} ":
                return number
    return 1

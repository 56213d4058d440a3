"""Which of an entry's words are its title and its definition."""

import re

from glossgraph.markup.tree import plain, text
from glossgraph.model import Node, Nodes
from glossgraph.source.names import fold

_DEFINING = {"definition", "def", "definicion", "definicao", "definizione", "definitie"}
_DEFINING |= {"определение", "定义", "定義", "정의"}
_SECTIONS = _DEFINING.union(
    """definitions summary overview description introduction intro abstract about meaning note notes
    background example examples usage contents metadata tldr idea questions references explanation
    概要 概述 简介 개요""".split(),  # noqa: SIM905
    ["what it is", "what is it", "tl dr", "in short", "key points", "table of contents"],
)
_DEFINING_CALLOUTS = ("definition", "def", "abstract", "summary", "tldr")
_KEPT_AS_THEY_ARE = ("text", "math", "code")
_FINISHED = re.compile(r"""[.!?。！？…]["”'’)\]]*$""")
# A list that takes a definition past this is the entry's content rather than its definition.
_LONGEST_RUN_ON = 700


def is_title(heading: Node, later_blocks: Nodes, file_name: str) -> bool:
    """Whether the heading that opens a note names it, rather than its first section."""
    _, level, children = heading
    written = plain(children).strip()
    words, named = set(fold(written).split()), set(fold(file_name).split())
    if words == named:
        return True
    if fold(written) in _SECTIONS or written.endswith((":", "：")) or not written:
        return False
    if not re.search(r"[^\W\d_]{2}", file_name):
        return True  # A file called 07.md has no better name.
    if level != "1":
        return named <= words
    others = (plain(block[2]) for block in later_blocks if block[:2] == ("heading", "1"))
    return bool(words & named) or all(fold(other) == "questions" for other in others)


def find_definition(blocks: Nodes) -> list[Node]:
    """The first paragraph that says something, as nodes without emphasis, links or footnotes."""
    return _tidied(_first(blocks[_defining_section(blocks) :]) or _first(blocks))


def as_definition(inlines: Nodes) -> list[Node]:
    return _tidied(_essence(inlines))


def _defining_section(blocks: Nodes) -> int:
    """Where a section called Definition starts, if only other sections come before it."""
    for index, (kind, _, children) in enumerate(blocks):
        if kind == "heading" and fold(plain(children)) in _DEFINING and blocks[0][0] == "heading":
            return index
    return 0


def _first(blocks: Nodes) -> list[Node]:
    for index, (kind, value, children) in enumerate(blocks):
        if kind == "paragraph" and _says_something(children):
            return _running_on(_essence(children), blocks[index + 1 :])
        if kind == "callout" and value in _DEFINING_CALLOUTS:
            caption = children[0][2]
            has_own_caption = fold(plain(caption)) not in (value, "in short")
            if said := _first(children) or (_essence(caption) if has_own_caption else []):
                return said
    holders = ("quote", "callout", "list", "item", "definitions", "meaning")
    nested = (_first(children) for kind, _, children in blocks if kind in holders)
    return next(filter(None, nested), [])


def _says_something(inlines: Nodes) -> bool:
    """A row of links, a picture or a bold label does not."""
    if len(inlines) == 1 and inlines[0][0] == "strong" and fold(plain(inlines)) in _SECTIONS:
        return False
    own = [node for node in inlines if node[0] not in ("ref", "url", "embed")]
    return any(map(str.isalnum, plain(own))) or (
        len(own) == len(inlines) and bool(plain(own).strip())
    )


def _running_on(said: list[Node], following: Nodes) -> list[Node]:
    """A sentence that a list or a formula completes includes it."""
    for index, (kind, value, children) in enumerate(following[:3]):
        words = plain(said).strip()
        if _FINISHED.search(words.rstrip("$ ")):
            break
        is_open = words.endswith((",", ":", "：", ";"))
        if kind == "display":
            more: list[Node] = [("math", value, ())]
        elif kind == "list" and is_open:
            items = [_first(item[2]) for item in children]
            more = [node for item in items if item for node in (*item, text(_joiner(item)))][:-1]
        elif (
            kind == "paragraph" and index and re.match(r"(?:where|with|for|and)\b", plain(children))
        ):
            more = _essence(children)
        else:
            break
        if len(words) + len(plain(more)) > _LONGEST_RUN_ON:
            break
        said = [*said, text(" "), *more]
    return said


def _joiner(item: Nodes) -> str:
    return " " if plain(item).rstrip().endswith((".", ",", ";", "。")) else "; "


def _essence(inlines: Nodes) -> list[Node]:
    kept: list[Node] = []
    for kind, value, children in inlines:
        if kind in _KEPT_AS_THEY_ARE:
            kept.append((kind, value, ()))
        elif kind in ("sub", "sup", "s"):
            kept.append((kind, value, _essence(children)))
        elif kind == "display":
            kept.append(("math", value, ()))
        elif kind == "break":
            kept.append(text(" "))
        elif kind not in ("image", "rt", "rp"):
            kept += _essence(children)
    return kept


def _tidied(inlines: Nodes) -> list[Node]:
    """With neighbouring texts joined, single spaces, and no label such as “Definition:”."""
    joined: list[Node] = [text("")]
    for node in [*inlines, text("")]:
        if node[0] == "text" == joined[-1][0]:
            joined[-1] = text(joined[-1][1] + node[1])
        else:
            joined.append(node)
    joined[0] = text(re.sub(r"^\s*(?:Definition\s*[:.]\s+)?", "", joined[0][1]))
    joined[-1] = text(joined[-1][1].rstrip())
    return [
        (kind, " ".join(value.split()) if kind == "math" else re.sub(r"\s+", " ", value), children)
        for kind, value, children in joined
        if value or children
    ]

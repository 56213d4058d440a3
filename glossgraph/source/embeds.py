"""`![[Note]]`, `![[Note#Section]]` and `![[Note#^block]]`: what each shows."""

from collections.abc import Callable

from glossgraph.markup.tree import heading_id, plain, walk
from glossgraph.model import Node, Nodes

# Parts an embedded link or image from the path of the entry in which it was written.
WRITTEN_IN = "\n"


def part_named(blocks: Nodes, fragment: str) -> Nodes:
    """The blocks of a section or with an id; none if there is no such part."""
    if fragment.startswith("^"):
        return _with_id(blocks, fragment[1:].lower())
    for heading in filter(None, fragment.split("#")):
        blocks = _section(blocks, heading_id(heading))
    return blocks


def _section(blocks: Nodes, wanted: str) -> Nodes:
    for start, (kind, level, children) in enumerate(blocks):
        if kind == "heading" and heading_id(plain(children)) == wanted:
            ends = (
                index
                for index in range(start + 1, len(blocks))
                if tuple(blocks[index][:2]) in (("footnotes", ""), ("definitions", "properties"))
                or (blocks[index][0] == "heading" and blocks[index][1] <= level)
            )
            return blocks[start + 1 : next(ends, len(blocks))]
    return []


def _with_id(blocks: Nodes, wanted: str) -> Nodes:
    for index, block in enumerate(blocks):
        if not any(node[0] == "anchor" and node[1].lower() == wanted for node in walk([block])):
            continue
        if block[0] == "anchor":
            return blocks[max(index - 1, 0) : index]
        if block[0] == "list":
            return [("list", block[1], _with_id(block[2], wanted))]
        return [block]
    return []


def lifted(blocks: Nodes, path: str) -> list[Node]:
    """Blocks of the entry at `path`, fit to be shown in another one."""
    moved: list[Node] = []
    for kind, value, children in blocks:
        if kind in ("ref", "embed", "image") and "://" not in value:
            value = f"{path}{WRITTEN_IN}{value}"
        if kind != "footnote":
            # An embed within an embed is a link, so that two notes may embed each other.
            moved.append(("ref" if kind == "embed" else kind, value, lifted(children, path)))
    return moved


def with_embeds(blocks: Nodes, shown: Callable[[Node], Node | None]) -> list[Node]:
    """Put what `shown` gives in the place of each embed that is on a line of its own."""
    result: list[Node] = []
    for block in blocks:
        kind, value, children = block
        if kind == "paragraph" and len(children) == 1 and children[0][0] == "embed":
            block = shown(children[0]) or block
        elif kind in ("quote", "callout", "list", "item", "definitions", "meaning"):
            block = (kind, value, with_embeds(children, shown))
        result.append(block)
    return result

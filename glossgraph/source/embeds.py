"""`![[Note]]`, `![[Note#Section]]` and `![[Note#^block]]`: what each shows."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from glossgraph.markup.tree import heading_id, paragraph, plain, text, walk
from glossgraph.model import Node, Nodes, Term, WrittenQuestion
from glossgraph.source.names import fragment_of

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


def _lifted(blocks: Nodes, path: str) -> list[Node]:
    """Blocks of the entry at `path`, fit to be shown in another one."""
    moved: list[Node] = []
    for kind, value, children in blocks:
        if kind in ("ref", "embed", "image") and "://" not in value:
            value = f"{path}{WRITTEN_IN}{value}"
        if kind != "footnote":
            # An embed within an embed is a link, so that two notes may embed each other.
            moved.append(("ref" if kind == "embed" else kind, value, _lifted(children, path)))
    return moved


class Source(NamedTuple):
    """An entry, as far as embedding goes. `targets` says where each of its links leads."""

    term: Term
    blocks: Nodes
    targets: Mapping[str, str]


class Embedding:
    """Fills in the embeds of one entry. `load` gives another entry by its id."""

    def __init__(self, own: Source, load: Callable[[str], Source]) -> None:
        self._own, self._load = own, load
        # Its own links, and those of the parts that it shows; and the entries that those are from.
        self.targets = dict(own.targets)
        self.embedded: list[str] = []

    def blocks(self, blocks: Nodes) -> list[Node]:
        result: list[Node] = []
        for block in blocks:
            kind, value, children = block
            if kind == "paragraph" and len(children) == 1 and children[0][0] == "embed":
                block = self._shown(children[0]) or block
            elif kind in ("quote", "callout", "list", "item", "definitions", "meaning"):
                block = (kind, value, self.blocks(children))
            result.append(block)
        return result

    def question(self, question: WrittenQuestion) -> WrittenQuestion:
        return question._replace(
            prompt=self.blocks(question.prompt), explanation=self.blocks(question.explanation)
        )

    def _shown(self, embed: Node) -> Node | None:
        """A whole note shows its definition, and a part of one shows that part."""
        written, other = embed[1], self._own
        if not written.startswith("#"):
            if written not in self.targets:
                return None
            other = self._load(self.targets[written])
            self.embedded.append(other.term.id)
        if other.term.draft and other.term.id != self._own.term.id:
            return None
        if not (fragment := fragment_of(written)):
            said = paragraph(embed, text(": "), *other.term.definition)
            return ("quote", "", [said]) if other.term.summary else None
        if not (part := part_named(other.blocks, fragment)):
            return None
        path = other.term.path
        self.targets |= {f"{path}{WRITTEN_IN}{link}": to for link, to in other.targets.items()}
        return ("callout", "embed", [("caption", "", [embed]), *_lifted(part, path)])

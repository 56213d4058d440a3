"""docutils' nodes as markdown."""

import re
import textwrap
from typing import Any

from docutils import nodes

from glossgraph.markup.html_source import to_markdown
from glossgraph.markup.inlines import role_parts, role_text

_AROUND = {
    "emphasis": ("*", "*"),
    "title_reference": ("*", "*"),
    "strong": ("**", "**"),
    "subscript": ("<sub>", "</sub>"),
    "superscript": ("<sup>", "</sup>"),
}
_UNSEEN = (
    "comment",
    "substitution_definition",
    "system_message",
    "target",
    "label",
    "footnote",
    "citation",
    "pending",
    "meta",
)
# What is plain text to docutils, but would be markup in an entry.
_MARKUP = re.compile(r"[\\`*$]|(?<!\w)_|_(?!\w)|<(?=[A-Za-z/!%])|%(?=%)|\{(?=[{%#/>:])|^[#>%]")
# A backslash before a bracket would start a formula.
_STARTS_LINK = re.compile(r"\[(?=[\[^!]|[^\[\]]*\][(:{])")


class Markdown:
    """Writes one definition, and gathers the footnotes that it uses."""

    def __init__(self, document: nodes.document) -> None:
        self._document = document
        self._notes: dict[str, None] = {}

    def footnotes(self) -> list[str]:
        return [
            f"[^{name}]: " + textwrap.indent(self.blocks(self._document.ids[name]), "    ").lstrip()
            for name in list(self._notes)
        ]

    def blocks(self, parent: Any) -> str:
        return "\n\n".join(filter(None, map(self._block, parent.children)))

    def inlines(self, parent: Any) -> str:
        return "".join(map(self._inline, parent.children))

    def _block(self, node: Any) -> str:
        match kind := node.tagname:
            case _ if kind in _UNSEEN:
                return ""
            case "paragraph" | "caption" | "line" | "attribution":
                return self.inlines(node)
            case "term" | "field_name" | "rubric" | "title":
                return f"**{self.inlines(node)}**"
            case "literal_block" | "doctest_block":
                language = "python" if kind == "doctest_block" else "".join(node["classes"][1:2])
                fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", node.astext())))
                return f"{fence}{language}\n{node.astext()}\n{fence}"
            case "math_block":
                return f"$$\n{node.astext()}\n$$"
            case "bullet_list" | "enumerated_list":
                mark = "- " if kind == "bullet_list" else "1. "
                items = (textwrap.indent(self.blocks(item), " " * len(mark)) for item in node)
                return "\n\n".join(mark + item.lstrip() for item in items)
            case "table":
                return self._table(node)
            case "image" | "raw" | "reference" | "#text":
                return self._inline(node)
            case "container" if node.get("directive") == "seealso":
                return f"Also see:\n{self.blocks(node)}"
        box = kind if isinstance(node, nodes.Admonition) else node.get("directive", "only")
        if box == "only":
            return self.blocks(node)
        return textwrap.indent(f"[!{box}]\n{self.blocks(node)}", "> ", lambda _: True)

    def _table(self, table: nodes.Element) -> str:
        rows = [
            [" ".join(self.blocks(cell).split()).replace("|", "\\|") for cell in row.children]
            for row in table.findall(nodes.row)
        ]
        width = max(map(len, rows), default=0)
        rows.insert(1, ["---"] * width)
        return "\n".join(f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in rows)

    def _inline(self, node: Any) -> str:
        kind, words = node.tagname, node.astext()
        if kind in _AROUND:
            return self.inlines(node).join(_AROUND[kind])
        match kind:
            case "#text" | "problematic":
                return _STARTS_LINK.sub("&#91;", _MARKUP.sub(r"\\\g<0>", words))
            case "literal":
                return _code(words)
            case "math":
                return f"${' '.join(words.split())}$"
            case "reference" if "refuri" in node:
                return f"[{' '.join(self.inlines(node).split())}](<{node['refuri']}>)"
            case "footnote_reference" | "citation_reference" if (
                node.get("refid") in self._document.ids
            ):
                self._notes[node["refid"]] = None
                return f"[^{node['refid']}]"
            case "image":
                return f"![{node.get('alt', '')}](<{node['uri']}>)"
            case "raw":
                return to_markdown(words) if "html" in node["format"].split() else ""
            case "inline" if node.get("role") == "term":
                label, target = role_parts(words)
                return f"[[{target}|{label}]]"
            case "inline" if "role" in node:
                shown_as, label, children = role_text(node["role"], words)
                return _code(label) if shown_as == "code" else label or children[0][1]
        return "" if kind == "system_message" else self.inlines(node)


def _code(words: str) -> str:
    words = " ".join(words.split())
    return f"`` {words} ``" if "`" in words else f"`{words}`"

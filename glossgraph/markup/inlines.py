"""The tokens within one block, as nodes."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it.token import Token

from glossgraph.markup.maths.tex import TexReader
from glossgraph.markup.syntax import tags, templates
from glossgraph.markup.syntax.markdown import PIPE
from glossgraph.markup.tree import IMAGE_NAME, is_web_address, phrase, plain, printable, text
from glossgraph.model import Node, Nodes

_SIZE = re.compile(r"(?:^|\|) *(\d+)(?:x\d+)? *$")
_BARE_ADDRESS = re.compile(
    r"""(?<![\w"'(=])(https?://[\w-](?:[^\s<>()"]|\(\S*?\))*(?<![.,;:!?']))"""
)
_NOT_A_PICTURE = re.compile(r"\.(?:md|pdf|mp[34]|webm|og[gv]|wav|m4a|mov|flac)(?:#.*)?$", re.I)
_CODE_ROLES = {"class", "func", "meth", "mod", "obj", "attr", "data", "exc", "code", "file", "samp"}
# Emphasis deeper than this shows nothing more.
_DEEPEST = 20


class Mark(NamedTuple):
    """What `check` or the index must know of, such as a ref or a formula; and its line."""

    kind: str
    value: str
    line: int


def content_of(token: Token) -> str:
    return token.content.replace(PIPE, "|")


def split_wikilink(inner: str) -> tuple[str, str]:
    """The target and label in `target|label`; tables make authors write `\\|`."""
    target, _, label = " ".join(inner.split()).partition("|")
    return target.removesuffix("\\").strip(), label.strip()


def role_parts(content: str) -> tuple[str, str]:
    """The label and target in Sphinx's `label <target>`."""
    content = " ".join(content.split())
    explicit = re.fullmatch(r"(.+?) *<([^<>]+)>", content)
    return (explicit[1], explicit[2]) if explicit else (content, content)


def role_text(role: str, content: str) -> Node:
    """What Sphinx shows for a role that is neither a formula nor a link to a term."""
    label = role_parts(content)[0]
    if role in _CODE_ROLES:
        return ("code", label.rpartition(".")[2] if label.startswith("~") else label, ())
    return (role, "", [text(label)]) if role in ("sub", "sup", "kbd") else text(label)


class Inlines:
    """Notes in `marks` the line of everything that can be wrong."""

    def __init__(self, tex: TexReader) -> None:
        self.marks: list[Mark] = []
        self.line = 0
        self._tex = tex

    def marked(self, kind: str, value: str, children: Nodes = ()) -> Node:
        if kind in ("math", "display"):
            value = self._tex.standing_alone(value.strip())
            if not value and kind == "math":
                return text("")  # It held only macros.
        self.marks.append(Mark(kind, value, self.line))
        return (kind, value, children)

    def read(self, tokens: Sequence[Token]) -> list[Node]:
        stack: list[list[Node]] = [[]]
        link_depth = 0
        for token in _with_tags_paired(tokens):
            if token.type in ("text", "softbreak"):
                self.line += token.type == "softbreak"
                _add_text(
                    stack[-1], content_of(token) if token.type == "text" else "\n", link_depth
                )
            elif token.nesting == 0:
                node = self._leaf(token)
                if node[0] == "text":
                    _add_text(stack[-1], node[1], link_depth)
                else:
                    stack[-1].append(node)
            elif token.nesting == -1:
                link_depth -= token.tag == "a"
                stack.pop()
                if token.tag == "code" and stack[-1] and stack[-1][-1][0] == "code":
                    stack[-1][-1] = ("code", plain(stack[-1][-1][2]) or stack[-1][-1][1], ())
            else:
                link_depth += token.tag == "a"
                stack.append(stack[-1] if len(stack) > _DEEPEST else self._open(token, stack[-1]))
        return stack[0]

    def _open(self, token: Token, siblings: list[Node]) -> list[Node]:
        """Returns the list that takes what the token holds."""
        if not token.tag:
            return siblings
        children: list[Node] = []
        is_link = token.tag == "a"
        href = str(token.attrs.get("href", ""))
        siblings.append(self.link(href, children) if is_link else (token.tag, "", children))
        return children

    def link(self, target: str, label: Nodes) -> Node:
        target = target.replace(PIPE, "|").strip()
        if is_web_address(target):
            return ("url", target, label)
        if not target or re.match(r"[a-z][a-z0-9+.-]*://|tel:|javascript:", target, re.I):
            return ("ref", "", label)
        target = printable(unquote(target))
        return ("ref", target, label) if target[0] == "#" else self.marked("ref", target, label)

    def image(self, source: str, description: str) -> Node:
        source = source.strip() if is_web_address(source) else printable(unquote(source))
        if _NOT_A_PICTURE.search(source) and not is_web_address(source):
            return self.marked("embed", source, [text(description or _spelled(source))])
        size = _SIZE.search(description)
        width: Nodes = [("width", size[1][:4], ())] if size else []
        return self.marked("image", source, [text(_SIZE.sub("", description)), *width])

    def _leaf(self, token: Token) -> Node:
        content = content_of(token)
        match token.type:
            case "math" | "display":
                node = self.marked(token.type, content)
            case "wikilink" | "embed":
                node = self._wikilink(content, token.type == "embed")
            case "image":
                words = plain(Inlines(self._tex).read(token.children or ()))
                node = self.image(str(token.attrs["src"]), words)
            case "code_inline":
                node = ("code", content, ())
            case "footnote_ref":
                node = ("footnote", str(token.meta["id"] + 1), ())
            case "anchor":
                node = ("anchor", content, ())
            case "role":
                node = self._role(token.tag, content)
            case "template":
                node = self._template(content)
            case "tag":
                node = self._lone_tag(token.meta["tag"], content)
            case _:
                node, content = ("break", "", ()), "\n"
        self.line += content.count("\n")
        return node

    def _wikilink(self, inner: str, embedded: bool) -> Node:
        target, label = split_wikilink(inner)
        if embedded and IMAGE_NAME.search(target):
            return self.image(target, label)
        is_size = embedded and _SIZE.fullmatch(label)
        shown = phrase(label if label and not is_size else _spelled(target))
        if embedded and target:
            return self.marked("embed", target, shown)
        return (
            ("ref", target, shown) if target[:1] in ("", "#") else self.marked("ref", target, shown)
        )

    def _role(self, role: str, content: str) -> Node:
        if role == "math":
            return self.marked("math", content)
        if role in ("term", "doc", "download"):
            label, target = role_parts(content)
            return self.link(target, phrase(label))
        return role_text(role, content)

    def _template(self, tag: str) -> Node:
        kind, words, target = templates.expand(tag)
        if kind == "ref":
            self.marked("tag_ref", target)
            return ("ref", target, [text(words)])
        if kind == "image":
            return self.image(target, words)
        if not kind:
            self.marked("template", " ".join(tag.split()))
        return (kind or "text", words, ())

    def _lone_tag(self, tag: tags.Tag, written: str) -> Node:
        source = tag.attributes.get("src", "")
        if tag.name == "br":
            return ("break", "", ())
        if tag.name == "img" and source:
            width = tag.attributes.get("width", "")
            size = f"|{width}" if width.isdecimal() else ""
            return self.image(source, tag.attributes.get("alt", "") + size)
        if tag.name in tags.ALONE and source:
            return self.link(source, [text(tag.attributes.get("title") or source)])
        is_layout = tag.name in tags.WRAPPERS or tag.name in tags.MEDIA
        is_target = tag.name in ("a", "span") and tag.attributes.keys() & {"id", "name"}
        return text("" if is_layout or is_target else written)


def _spelled(target: str) -> str:
    """A link's target as a label: `Note#Section` reads “Note › Section”."""
    page = re.sub(r"#\^.*|(?<=\.\w{3})#.*", "", target) or target
    return re.sub(r"#\^?(?=\w)", " › ", page).removeprefix(" › ")


def _add_text(siblings: list[Node], words: str, link_depth: int) -> None:
    if "://" in words and not link_depth:
        for index, piece in enumerate(_BARE_ADDRESS.split(words)):
            if index % 2:
                siblings.append(("url", piece, [text(piece)]))
            else:
                _add_text(siblings, piece, link_depth=1)
    elif siblings and siblings[-1][0] == "text":
        siblings[-1] = text(siblings[-1][1] + words)
    elif words:
        siblings.append(text(words))


def _with_tags_paired(tokens: Sequence[Token]) -> Sequence[Token]:
    """Make each pair of HTML tags open and close as markdown's own marks do.

    A tag with no partner is left to show as typed, since `a<b>c` may be an inequality.
    """
    opened: list[Token] = []
    for token in tokens:
        if token.nesting == 1:
            opened.append(token)
        elif token.nesting == -1:
            while opened and opened.pop().type == "tag":
                pass
        elif token.type == "tag" and token.tag in tags.PAIRED:
            tag = token.meta["tag"]
            if not tag.closes:
                opened.append(token)
            elif opened and opened[-1].type == "tag" and opened[-1].tag == tag.name:
                first = opened.pop()
                first.attrs["href"] = first.meta["tag"].attributes.get("href", "")
                first.tag = token.tag = tags.PAIRED[tag.name]
                first.nesting, token.nesting = 1, -1
    return tokens

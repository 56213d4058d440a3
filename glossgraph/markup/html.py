"""Nodes as HTML. Every piece of an author's text is escaped here."""

import re
from collections.abc import Callable
from functools import lru_cache
from html import escape

from glossgraph.markup.maths.mathml import BadFormula, to_mathml
from glossgraph.markup.tree import file_name, heading_id, is_web_address, phrase, plain
from glossgraph.model import Nodes

# Chromium drops a \big) that bears a script below the line, unless it has company.
_SIZED_BASE = re.compile(r"(<ms(?:ub|up|ubsup)>)(<mo [^>]*minsize[^>]*>[^<]*</mo>)")
# Chromium neither stretches nor shows the combining forms of a wide hat and tilde.
_WIDE_ACCENT = re.compile('(?<=<mo stretchy="true">)[\u0302\u0303](?=</mo>)')
_SPACING_ACCENTS = {"\u0302": "ˆ", "\u0303": "˜"}
_CLOSING = re.compile(r"[.,;:!?)\]]+")
# An inline formula of this many characters may be wider than a phone.
_LONG_INLINE_TEX = 40
_TAGS = {"paragraph": "p", "quote": "blockquote", "item": "li"}
_TAGS |= {"definitions": "dl", "term": "dt", "meaning": "dd"}
_TAGS |= {
    tag: tag for tag in ("em", "strong", "s", "u", "mark", "sub", "sup", "kbd", "ruby", "rt", "rp")
}
_WARNINGS = ("warning", "caution", "attention", "danger", "error", "failure", "bug", "important")


def mathml(tex: str, display: bool) -> str:
    try:
        formula = to_mathml(tex, display)
        if "\u0302" in formula or "\u0303" in formula:
            formula = _WIDE_ACCENT.sub(lambda found: _SPACING_ACCENTS[found[0]], formula)
        if "minsize" in formula:
            formula = _SIZED_BASE.sub(r"\1<mrow>\2<mi></mi></mrow>", formula)
    except BadFormula:
        formula = f'<code class="tex">{escape(tex)}</code>'
    return f'<div class="formula" tabindex="0">{formula}</div>' if display else formula


def _keep_together(parts: list[str], place: int, is_long: bool) -> None:
    """A browser would break the line between a formula and its full stop."""
    stop = _CLOSING.match(parts[place + 1]) if place + 1 < len(parts) else None
    if stop:
        parts[place] += stop[0]
        parts[place + 1] = parts[place + 1][stop.end() :]
    if stop or is_long:
        classes = "unbroken formula long-maths" if is_long else "unbroken"
        parts[place] = f'<span class="{classes}">{parts[place]}</span>'


def _nowhere(_target: str) -> None:
    return None


class Html:
    """`link` and `image` give the address of a target or a local image, if it has one.

    Only on an entry's own page, `whole_page`, is there anything for a footnote to lead to.
    """

    def __init__(
        self,
        link: Callable[[str], str | None] = _nowhere,
        image: Callable[[str], str | None] = _nowhere,
        maths: Callable[[str, bool], str] = mathml,
        whole_page: bool = False,
    ) -> None:
        self._link, self._image, self._maths = link, image, maths
        self._whole_page = whole_page
        self._ids: set[str] = set()

    def render(self, nodes: Nodes) -> str:
        parts = [
            escape(value) if kind == "text" else self._node(kind, value, children)
            for kind, value, children in nodes
        ]
        for place, (kind, value, _) in enumerate(nodes):
            if kind == "math" and self._maths is mathml:
                _keep_together(parts, place, is_long=len(value) > _LONG_INLINE_TEX)
        return "".join(parts)

    def _node(self, kind: str, value: str, children: Nodes) -> str:
        if tag := _TAGS.get(kind):
            return f"<{tag}>{self.render(children)}</{tag}>"
        match kind:
            case "math" | "display":
                return self._maths(value, kind == "display")
            case "ref" | "embed" | "url":
                address = value if kind == "url" else self._link(value)
                return anchor(address, self.render(children)) if address else self.render(children)
            case "code":
                return f"<code>{escape(value)}</code>"
            case "heading":
                level = max(2, int(value))  # The page's title is its only first-level heading.
                name = self._id(section_id(plain(children)))
                return f"<h{level}{name}>{self.render(children)}</h{level}>"
            case "callout":
                return self._callout(value, children)
            case "footnote" if self._whole_page:
                link = f'<a href="#note-{value}"{self._id(f"use-{value}")}>[{value}]</a>'
                return f'<sup class="footnote">{link}</sup>'
            case "footnotes":
                return self._footnotes(children)
            case "task":
                return "☑ " if value else "☐ "
            case "fence":
                return code_block(children[0][1], value)
            case "list" if value:
                return f'<ol start="{value}">{self.render(children)}</ol>'
            case "list":
                return f"<ul>{self.render(children)}</ul>"
            case "table":
                return self._table(children)
            case "image":
                return self._picture(value, children)
            case "break":
                return "<br>"
            case "rule":
                return "<hr>"
        return self.render(children)

    def _id(self, name: str) -> str:
        """An id attribute, for the first element that asks for it."""
        if not self._whole_page or name in self._ids:
            return ""
        self._ids.add(name)
        return f' id="{escape(name)}"'

    def _callout(self, kind: str, children: Nodes) -> str:
        caption = f"<p><strong>{self.render(children[0][2])}</strong></p>"
        classes = "callout warning" if kind in _WARNINGS else "callout"
        return f'<div class="{classes}" role="note">{caption}{self.render(children[1:])}</div>'

    def _footnotes(self, items: Nodes) -> str:
        notes = "".join(
            f'<li id="note-{number}">{self.render(blocks).removesuffix("</p>")} '
            f'<a href="#use-{number}" aria-label="Back to the text">↩</a></li>'
            for number, (_, _, blocks) in enumerate(items, 1)
        )
        return f'<ol class="footnotes">{notes}</ol>'

    def _table(self, rows: Nodes) -> str:
        lines = []
        for number, (_, _, cells) in enumerate(rows):
            row = ""
            for _, alignment, content in cells:
                tag = "th" if number == 0 and content else "td"
                style = f' style="text-align:{alignment}"' if alignment else ""
                row += f"<{tag}{style}>{self.render(content)}</{tag}>"
            lines.append(f"<tr>{row}</tr>")
        return f'<div class="table" tabindex="0"><table>{"".join(lines)}</table></div>'

    def _picture(self, source: str, details: Nodes) -> str:
        description = escape(plain(details))
        # Showing a remote image would make every reader's browser call another host.
        if is_web_address(source):
            return anchor(source, f"Image: {description or escape(source)}")
        if address := self._image(source):
            width = "".join(f' width="{value}"' for kind, value, _ in details if kind == "width")
            return f'<img src="{escape(address)}" alt="{description}"{width}>'
        return f"<em>[image: {description or escape(file_name(source))}]</em>"


_PLAIN = Html()


def section_id(heading: str) -> str:
    """With a prefix, so that a heading called Search is not taken for the search box."""
    return f"s-{heading_id(heading)}"


def anchor(address: str, label: str) -> str:
    # Inside a course system's frame, most other sites refuse to load.
    outside = ' target="_blank" rel="noopener"' if is_web_address(address) else ""
    return f'<a href="{escape(address)}"{outside}>{label or escape(address)}</a>'


def code_block(source: str, language: str) -> str:
    from glossgraph.markup.highlight import highlight

    code = "".join(
        f'<span class="{style}">{escape(piece)}</span>' if style else escape(piece)
        for piece, style in highlight(source, language)
    )
    kind = ' class="example"' if language == "pycon" else ""
    return f'<pre{kind} tabindex="0"><code>{code}</code></pre>'


@lru_cache(maxsize=32768)
def phrase_html(source: str) -> str:
    return _PLAIN.render(phrase(source))


def unlinked_html(nodes: Nodes) -> str:
    """For nodes that are shown away from their entry."""
    return _PLAIN.render(nodes)
